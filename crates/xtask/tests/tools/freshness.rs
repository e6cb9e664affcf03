//! What is judged is what is on the disk, whatever its date.

use crate::project::{Project, printed};
use crate::solver_x::script;
use std::fs::File;
use std::process::Command;
use std::time::{Duration, SystemTime};

fn backdate(project: &Project, path: &str) {
    let long_ago = SystemTime::now() - Duration::from_secs(86_400);
    File::open(project.path(path)).unwrap().set_modified(long_ago).unwrap();
}

#[test]
fn an_older_source_is_built_and_an_unchanged_one_is_not() {
    let project = Project::empty();
    let main = "crates/x/src/main.rs";
    let library = "crates/lib/src/lib.rs";
    project.library("lib", "", "pub const N: u8 = 1;");
    project.solver("x", "lib = { path = '../lib' }", "fn main() { print!(\"{}\", lib::N + 10) }");
    project.skip_bundling("x");
    project.case("x/a", "", "11");
    project.run("fixtures").expect(0, &[]);
    let binary = project.build("--release --package x").pop().unwrap().executable.unwrap();
    let built_at = || binary.metadata().unwrap().modified().unwrap();
    let first = built_at();
    assert_eq!(project.run("run x").expect(0, &[]), "11");
    assert_eq!(built_at(), first);

    project.edit(main, "10", "20");
    backdate(&project, main);
    project.run("fixtures").expect(1, &[r#"got "21""#]);

    // A new solver does not vouch for its old library.
    project.edit(library, "1", "2");
    backdate(&project, library);
    project.edit(main, "20", "30");
    assert_eq!(project.run("run x").expect(0, &[]), "32");

    // Nor do the same sources vouch for what Cargo has built from others in between.
    project.edit(main, "30", "40");
    project.build("--release --package x");
    project.edit(main, "40", "30");
    backdate(&project, main);
    assert_eq!(project.run("run x").expect(0, &[]), "32");
}

/// A solver `x` that prints `printed`, of which 1 is right. The value is outside its crate.
fn printing(printed: u8) -> Project {
    let project = Project::empty();
    let main = r#"#[path = "../../../value.rs"] mod value;
        fn main() { print!("{}", value::N) }
        #[test] fn it_is_one() { assert_eq!(value::N, 1) }"#;
    project.solver("x", "", main);
    project.skip_bundling("x");
    project.case("x/a", "", "1");
    set_old_value(&project, printed);
    project
}

fn set_old_value(project: &Project, value: u8) {
    project.write("value.rs", format!("pub const N: u8 = {value};"));
    backdate(project, "value.rs");
}

#[test]
fn another_clone_s_build_is_not_judged() {
    let mut wrong = printing(2);
    let right = printing(1);
    wrong.target = right.target.clone();
    right.run("fixtures").expect(0, &[]);
    wrong.run("fixtures").expect(1, &[r#"got "2""#]);
    right.run("fixtures").expect(0, &[]);
}

#[test]
fn an_older_source_is_built_wherever_cargo_is_told_to_build() {
    let host = printed(Command::new("rustc").args(["--print", "host-tuple"])).1;
    for setting in [format!("target = {:?}", host.trim()), "build-dir = 'elsewhere'".into()] {
        let project = printing(1);
        project.write(".cargo/config.toml", format!("[build]\n{setting}"));
        project.solver("broken", "", "fn main() { oops }");
        project.run("fixtures").expect(2, &["AC ", "CE "]);
        set_old_value(&project, 2);
        project.run("fixtures x").expect(1, &[r#"got "2""#]);
    }
}

#[test]
fn an_older_source_is_tested() {
    for arguments in ["test -- -p x", "test -- --workspace --release -q"] {
        let project = printing(1);
        project.run(arguments).expect(0, &["1 passed"]);
        set_old_value(&project, 2);
        project.run(arguments).expect(101, &["1 failed"]);
        project.write("value.rs", "oops");
        project.run(arguments).expect(101, &["oops"]);
    }
}

#[test]
fn a_build_that_cannot_be_cleaned_away_gets_no_verdict() {
    let project = printing(1);
    project.run("fixtures").expect(0, &[]);
    set_old_value(&project, 2);
    script(&project, "cargo", &format!(r#"[ "$1" = clean ] || exec "{}" "$@""#, env!("CARGO")));
    let mut tool = project.tool("fixtures");
    printed(tool.env("CARGO", project.path("crates/x/cargo")))
        .expect(2, &["cannot make sure that x"]);
}
