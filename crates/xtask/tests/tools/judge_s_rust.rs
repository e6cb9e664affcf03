//! The judge's own Rust, its own crates, and which judge that is.

use crate::project::Project;
use crate::solver_x::{script, solver_x};

#[test]
fn the_judge_s_own_compiler_builds_the_file_if_rustup_has_it() {
    let project = solver_x(
        "",
        "fn main() { let _ = option_env!(\"CARGO_TARGET_DIR\").map(|_| panic!()); }",
        &[],
    );
    project.case("x/a", "", "");
    project.set_link("x", "https://codeforces.com/1");
    script(&project, "pbcopy", "cat > clipboard");
    project.run("copy x").expect(0, &["To check all: rustup toolchain install 1.89\n"]);

    let theirs = project.path("crates/x/theirs");
    let rustup =
        format!("case $1 in toolchain) echo 'theirs (default)';; which) echo {theirs:?};; esac");
    script(&project, "rustup", &rustup);
    let refuse = "echo 'error: too new for me' >&2; exit 1";
    script(&project, "theirs", &format!("[ $1 = --version ] && exec echo rustc 1.89.0; {refuse}"));
    project.run("copy x").never("rustup").expect(1, &["on Codeforces: CE, too new for me"]);
    project.run("judges x --judge AtCoder").never("rustup").expect(1, &["too new for me"]);

    project.set_link("x", "https://open.kattis.com/problems/a");
    project.run("copy x").expect(0, &["the Rust version of Kattis is not known"]);
}

#[test]
fn the_version_that_was_built_must_be_the_judge_s() {
    let project = Project::empty();
    let mut dependencies = String::new();
    for (name, version) in [("petgraph", "0.8"), ("num", "0.4")] {
        project.library(name, "", "pub fn f() {}");
        let manifest = format!("crates/{name}/Cargo.toml");
        project.edit(&manifest, "edition", &format!("version = '{version}.9'\nedition"));
        dependencies += &format!("{name} = {{ version = '{version}', path = '../{name}' }}\n");
    }
    project.solver("x", &dependencies, "fn main() { petgraph::f() }");
    project.add_keys("x", "judge-crates = ['petgraph', 'num']");
    project.set_link("x", "https://atcoder.jp/1");
    project.case("x/a", "", "");
    let command = "cargo add -p x num@=0.4.3 petgraph@=0.8.2\n";
    project.run("fixtures x").expect(2, &["petgraph 0.8.2, not 0.8.9", command]);
    project.edit("crates/petgraph/Cargo.toml", "0.8.9", "0.8.2");
    project.edit("crates/num/Cargo.toml", "0.4.9", "0.4.3");
    project.run("fixtures x").expect(0, &["The file to paste is"]);
}

#[test]
fn a_key_or_a_remote_problem_s_link_names_the_judge() {
    let project = solver_x("", "fn main() { u8::try_from(1_u32).unwrap(); }", &[]);
    project.case("x/a", "", "");
    script(&project, "pbcopy", "cat > clipboard");
    project.set_link("x", "https://www.luogu.com.cn/problem/AT_abc100_a");
    project.run("copy x").expect(0, &["on AtCoder: 1 case passed"]);
    project.add_keys("x", "judge = 'domjudge'");
    project.run("copy x").expect(1, &["on DOMjudge: CE"]);
    project.edit("crates/x/Cargo.toml", "domjudge", "dom");
    project.run("copy x").expect(2, &["there is no judge \"dom\"; the judges are"]);
}
