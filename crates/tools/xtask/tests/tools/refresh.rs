//! When `submit.rs` is written, and when it is not.

use crate::project::{Project, printed, repository};
use crate::solver_x::script;
use judge::compiler::{build_alone, command};
use std::fs;

const MAIN: &str = "crates/x/src/main.rs";
const SUBMIT: &str = "crates/x/submit.rs";
const GAP: &str = "Not checked: the judge's Rust version, which is unknown";
const SHORT: &str = "crates/x/short.rs";

/// A solver that prints 1, over a tiny library that stands in for io-fast. As in io-fast, the
/// default file lacks a feature that Cargo's build and a tuned file have.
fn project() -> Project {
    let project = Project::empty();
    let manifest = "[features]\ndefault = ['simd']\nsimd = []\n\
                    [package.metadata.bundle]\nfeatures = []\ntuned-features = ['simd']";
    let source = r#"pub fn one() -> u8 { if cfg!(feature = "simd") { 1 } else { 2 - 1 } }"#;
    project.library("io", manifest, source);
    project.solver(
        "x",
        "io = { path = '../io' }",
        "//! Doc.\nfn main() { print!(\"{}\", io::one()) }",
    );
    project.case("x/a", "", "1");
    project
}

fn last_line(project: &Project, arguments: &str) -> String {
    let stdout = project.tool(arguments).output().unwrap().stdout;
    String::from_utf8(stdout).unwrap().lines().last().unwrap().into()
}

fn compile_error(project: &Project, file: &str) -> String {
    let mut rustc = command("rustc", "--edition 2021 --emit metadata");
    build_alone(&mut rustc, &project.path("pasted.rs"), &project.read(file))
        .unwrap_err()
        .to_string()
}

/// The text of each copy that was kept aside.
fn kept_aside(project: &Project) -> Vec<String> {
    let files = project.path("crates/x").read_dir().unwrap().map(|file| file.unwrap().path());
    let copies = files.filter(|path| path.to_str().unwrap().contains(".edited-"));
    copies.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn judging_refreshes_what_has_changed_and_says_what_to_paste() {
    let project = project();
    project.run("fixtures").expect(0, &[&format!("refreshed {SUBMIT}\n")]);
    assert!(!project.path(SHORT).exists());
    let size = project.read(SUBMIT).len();
    assert_eq!(
        last_line(&project, "fixtures x"),
        format!("The file to paste is {SUBMIT} ({size} bytes). {GAP}")
    );

    // With no change, the file is not built again. Cargo is given the real compiler.
    let without_rustc = |arguments| {
        let tell_version = r#"[ "$1" = --version ] && exec echo "$RUSTC_VERSION""#;
        script(&project, "rustc", &format!("{tell_version}; echo compiled >&2; exit 1"));
        let run = project.run(arguments);
        fs::remove_file(project.path("crates/x/rustc")).unwrap();
        run
    };
    project.case("x/b", "", "2");
    without_rustc("bundle").expect(1, &["WA on x/b"]);
    project.case("x/b", "", "1");
    project.edit("crates/io/src/lib.rs", "2 - 1", "3 - 2");
    without_rustc("bundle").expect(1, &["CE, rustc", "compiled"]);

    // Nor is it for a solver that fails.
    project.edit(MAIN, "io::one()", "io::one() + 1");
    without_rustc("fixtures").never("file to paste").never("compiled").expect(1, &["WA "]);
    assert!(compile_error(&project, SUBMIT).contains("stale: the solver does not pass"));
}

#[test]
fn a_file_that_cannot_be_refreshed_or_behaves_otherwise_stops_compiling() {
    let project = project();
    project.run("bundle").expect(0, &[]);
    let sound = project.read(SUBMIT);
    project.edit(MAIN, "print!", "env!(\"CARGO_PKG_NAME\"); print!");
    let reason = format!("{MAIN}:2: env! needs more");
    project.run("fixtures").expect(2, &["1 passed", &format!("No file to paste: {reason}")]);
    project.run("bundle").expect(2, &[&reason]);
    assert!(compile_error(&project, SUBMIT).contains(&format!("This file is stale: {reason}")));
    assert_eq!(project.read(SUBMIT).strip_prefix(&sound).unwrap().trim().lines().count(), 1);
    project.edit(MAIN, "env!(\"CARGO_PKG_NAME\"); ", "");
    project.run("bundle").expect(0, &[]);
    assert_eq!(project.read(SUBMIT), sound);

    project.edit("crates/io/src/lib.rs", "2 - 1", "2");
    let difference = "No file to paste: crates/x/submit.rs on an unknown judge";
    project.run("fixtures").expect(1, &["1 passed", difference, "WA on x/a"]);
    assert!(project.is_stale(SUBMIT));
    project.add_keys("x", "tuned-io = true");
    project.run("fixtures").expect(0, &["The file to paste is"]);
    assert!(kept_aside(&project).is_empty());
}

#[test]
fn no_verdict_is_kept_so_a_checker_s_import_counts() {
    let project = project();
    project.edit("crates/io/src/lib.rs", "2 - 1", "2");
    project.add_keys("x", "checker = 'check.py'");
    let check = "import rule, sys\nsys.exit(int(open(sys.argv[2]).read()) > rule.MOST)";
    project.write("crates/x/check.py", check);
    project.write("crates/x/rule.py", "MOST = 2");
    project.run("fixtures").expect(0, &["The file to paste is"]);
    project.write("crates/x/rule.py", "MOST = 1");
    project.run("fixtures").expect(1, &["1 passed", "No file to paste", "WA on x/a"]);
}

#[test]
fn nothing_of_the_user_s_is_lost() {
    let project = project();
    project.write(SUBMIT, b"mine \xff");
    project.run("fixtures").expect(0, &["No file to paste: crates/x/submit.rs is your own"]);
    assert_eq!(fs::read(project.path(SUBMIT)).unwrap(), b"mine \xff");

    fs::remove_file(project.path(SUBMIT)).unwrap();
    project.run("bundle").expect(0, &[]);
    // A line above the heading is an edit like any other.
    let edited = format!("// Author: me\n{}", project.read(SUBMIT));
    project.write(SUBMIT, &edited);
    let notice = "submit.rs was edited: its text is kept in crates/x/submit.edited-";
    project.run("fixtures").expect(0, &[notice]);
    assert_eq!(kept_aside(&project), [edited]);

    let released = "// x <y> (@generated by `just bundle`: do not edit)\n\nfn main() {}\n";
    project.write(SUBMIT, released);
    project.write(SHORT, "fn main() { print!(\"2\") }");
    project.run("bundle").expect(0, &["may have been edited"]);
    project.run("judges --short --judge Hydro").expect(1, &["WA"]);
    assert!(project.read(SHORT).contains('2'));
    assert!(kept_aside(&project).contains(&released.into()));
}

#[test]
fn a_generated_short_rs_is_removed_and_an_edit_of_it_is_kept() {
    let project = project();
    project.add_keys("x", "paste = 'short'");
    project.run("bundle").expect(0, &[]);
    let generated = project.read(SUBMIT);
    project.write(SHORT, &generated);
    project
        .run("fixtures")
        .expect(0, &["removed crates/x/short.rs", "paste is crates/x/submit.rs"]);
    assert!(!project.path(SHORT).exists() && kept_aside(&project).is_empty());

    let edited = generated + "// Mine.\n";
    project.write(SHORT, &edited);
    project.edit(MAIN, "io::one()", "0");
    project.run("fixtures").expect(1, &["short.rs was edited: its text is kept in"]);
    assert!(!project.path(SHORT).exists());
    assert_eq!(kept_aside(&project), [edited]);
}

#[test]
fn a_run_on_many_solvers_has_a_line_for_each_that_passes_and_ends_in_a_count() {
    let project = project();
    project.case("x/b", "", "1");
    project.solver("y", "", "fn main() { env!(\"PATH\"); }");
    project.case("y/a", "", "");
    let report = project.run("fixtures").expect(2, &[]);
    let [x, y, counts] = report.lines().collect::<Vec<_>>()[..] else { panic!("{report}") };
    assert!(x.starts_with("AC ") && x.ends_with("  x: 2 cases passed"), "{x}");
    assert!(y.starts_with("No file to paste: crates/y/src/main.rs:1: env!"), "{y}");
    assert_eq!(
        counts,
        format!("3 passed, 0 failed, but not every solver has a file to paste. {GAP}")
    );
}

#[test]
fn a_key_makes_a_short_rs_of_the_author_s_own_the_file_to_paste() {
    let project = project();
    project.add_keys("x", "paste = 'short'");
    script(&project, "pbcopy", "cat > clipboard");
    project.run("copy x").expect(0, &["Copied crates/x/submit.rs"]);
    project.write(SHORT, "fn main() { print!(\"1\") }");
    project.run("copy x").expect(0, &["Copied crates/x/short.rs"]);
    assert_eq!(project.read("clipboard"), project.read(SHORT));
    project.run("fixtures x").expect(0, &["The file to paste is crates/x/short.rs"]);
    project.write(SHORT, "fn main() {}");
    project.run("fixtures x").expect(1, &["No file to paste: crates/x/short.rs on "]);
}

#[test]
fn generated_files_stay_out_of_the_way_in_git() {
    let project = project();
    project.write(".gitattributes", fs::read(repository().join(".gitattributes")).unwrap());
    project.write(".gitignore", "target");
    let git = |arguments: &str| {
        printed(&mut project.command(
            "git",
            &format!(
                "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false {arguments}"
            ),
        ))
    };
    let commit = |old: &str, new: &str| {
        project.edit(MAIN, old, new);
        project.run("bundle").expect(0, &[]);
        git("add .").expect(0, &[]);
        git("commit -m a").expect(0, &[]);
    };
    git("init -b one").expect(0, &[]);
    commit("Doc.", "Doc.\n\n\n");
    git("branch two").expect(0, &[]);
    commit("Doc.", "One.");
    git("show --numstat").expect(0, &["-\t-\tcrates/x/submit.rs"]);
    git("checkout two").expect(0, &[]);
    commit("fn main", "/* Two. */ fn main");
    git("merge one").expect(1, &[]);
    assert!(!project.read(SUBMIT).contains("<<<<<<<"));
    project.run("bundle").expect(0, &[]);
    assert!(project.read(SUBMIT).contains("One.\n\n\n\n/* Two. */"));
    assert!(kept_aside(&project).is_empty());
    git("check-attr diff crates/p3510-ones/short.rs").expect(0, &["unspecified"]);
}
