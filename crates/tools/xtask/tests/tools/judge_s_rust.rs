//! The judge's own Rust, and which judge that is.

use crate::project::printed;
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
    let gap = ". Not checked: a build with Rust 1.89, which is not installed\n";
    project.run("copy x").expect(0, &[&format!("on Codeforces: 1 case passed{gap}")]);
    project.write("crates/x/src/main.rs", "fn main() {}");
    project.run("fixtures x").never("note").expect(0, &[&format!(" bytes){gap}")]);
    project.solver("y", "", "fn main() {}");
    project.case("y/a", "", "");
    let gaps = "2 passed, 0 failed. Not checked: a build with Rust 1.89, which is not installed; \
                the judge's Rust version, which is unknown\n";
    project.run("fixtures").expect(0, &[gaps]);

    let theirs = project.path("crates/x/theirs");
    let rustup =
        format!("case $1 in toolchain) echo 'theirs (default)';; which) echo {theirs:?};; esac");
    script(&project, "rustup", &rustup);
    let refuse = "echo 'error: too new for me' >&2; exit 1";
    script(&project, "theirs", &format!("[ $1 = --version ] && exec echo rustc 1.89.0; {refuse}"));
    project.run("copy x").never("ot checked").expect(1, &["on Codeforces: CE, too new for me"]);
    project.run("judges x --judge AtCoder").never("ot checked").expect(1, &["too new for me"]);

    project.set_link("x", "https://open.kattis.com/problems/a");
    project.run("copy x").expect(0, &["Not checked: the judge's Rust version, which is unknown"]);
}

#[test]
fn cses_and_aoj_have_an_older_rust_and_no_judge_has_a_nightly_one() {
    let project = solver_x("", "fn main() { 4_u8.isqrt(); }", &[]);
    project.case("x/a", "", "");
    project.set_link("x", "https://cses.fi/problemset/task/1");
    project.run("bundle x").expect(1, &["needs a later Rust, and CSES has 1.75"]);
    project.set_link("x", "https://onlinejudge.u-aizu.ac.jp/problems/1");
    project.run("bundle x").expect(0, &["The file to paste is"]);
    project.write("crates/x/src/main.rs", "fn main() { u8::try_from(1_u32).unwrap(); }");
    project.run("bundle x").expect(1, &["on AOJ: CE"]);

    project.write("crates/x/src/main.rs", "#![feature(never_type)]\nfn main() {}");
    let mut nightly = project.tool("fixtures x");
    printed(nightly.env("RUSTC_BOOTSTRAP", "1")).expect(1, &["1 passed", "on AOJ: CE"]);
}

#[test]
fn a_clippy_that_fails_is_no_pass_and_is_not_remembered() {
    let project = solver_x("", "fn main() { 4_u8.isqrt(); }", &[]);
    project.case("x/a", "", "");
    project.set_link("x", "https://cses.fi/problemset/task/1");
    let error = r#"{"message":"no std here","code":null,"level":"error","spans":[],"children":[]}"#;
    let version = "[ $1 = --version ] && exec $(dirname $REAL_RUSTC)/clippy-driver --version";
    script(&project, "clippy-driver", &format!("{version}\necho '{error}' >&2; exit 1"));
    let reason = "clippy failed on a file that rustc builds: no std here";
    project.run("fixtures x").never("The file to paste is").expect(2, &[reason]);
    std::fs::remove_file(project.path("crates/x/clippy-driver")).unwrap();
    project.run("fixtures x").expect(1, &["needs a later Rust"]);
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
