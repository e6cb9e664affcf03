//! What is judged is what is on the disk, whatever its modification time.

use crate::project::{Printed, Project, cargo, printed};
use crate::solver_x::script;
use std::fs::{self, File};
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
    let binary = project.build("--profile verdict --package x").pop().unwrap().executable.unwrap();
    let built_at = || binary.metadata().unwrap().modified().unwrap();
    let first = built_at();
    assert_eq!(project.run("run x").expect(0, &[]), "11");
    assert_eq!(built_at(), first);

    project.edit(main, "10", "20");
    backdate(&project, main);
    project.run("fixtures").expect(1, &[r#"got "21""#]);

    // A new solver does not confirm its old library.
    project.edit(library, "1", "2");
    backdate(&project, library);
    project.edit(main, "20", "30");
    assert_eq!(project.run("run x").expect(0, &[]), "32");

    // Nor do the same sources confirm what Cargo has built from others in between.
    project.edit(main, "30", "40");
    project.build("--profile verdict --package x");
    project.edit(main, "40", "30");
    backdate(&project, main);
    assert_eq!(project.run("run x").expect(0, &[]), "32");
}

/// A solver `x` that prints `printed`, of which 1 is right. The value is outside its crate.
fn printing(printed: u8) -> Project {
    let project = Project::empty();
    let main = r#"#[path = "../../../value.rs"] mod value;
        fn main() { print!("{}", value::N) }
        #[test] fn it_is_one() { print!("tested {}", value::N); assert_eq!(value::N, 1) }"#;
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

    // Nor does an edit confirm what the other clone's Cargo builds after it.
    right.write("value.rs", "pub const N: u8 = 2 - 1;");
    wrong.write("value.rs", "pub const N: u8 = 3;");
    wrong.build("--profile verdict");
    right.run("fixtures").expect(0, &[]);
}

#[test]
fn an_older_source_is_built_wherever_cargo_is_told_to_build() {
    let host = printed(Command::new("rustc").args(["--print", "host-tuple"])).stdout;
    for setting in [format!("target = {:?}", host.trim()), "build-dir = 'elsewhere'".into()] {
        let project = printing(1);
        project.write(".cargo/config.toml", format!("[build]\n{setting}"));
        project.solver("broken", "", "fn main() { oops }");
        project.run("fixtures").expect(2, &["AC ", "CE "]);
        set_old_value(&project, 2);
        project.run("fixtures").expect(2, &[r#"got "2""#]);
    }
}

#[test]
fn an_older_source_is_tested() {
    for arguments in ["-p x", "--workspace --release -q", "-p x --test whole"] {
        let project = printing(1);
        let whole = r#"#[test] fn t() {
            let printed = std::process::Command::new(env!("CARGO_BIN_EXE_x")).output().unwrap().stdout;
            print!("tested {}", printed[0] as char);
            assert_eq!(printed, b"1");
        }"#;
        if arguments.ends_with("whole") {
            project.write("crates/x/tests/whole.rs", whole);
        }
        let test = || project.run(&format!("test -- {arguments} -- --nocapture"));
        test().expect(0, &["tested 1"]);
        set_old_value(&project, 2);
        test().expect(101, &["tested 2"]);
        project.write("value.rs", r#"compile_error!("oops");"#);
        test().expect(101, &["oops"]);
    }
}

#[test]
fn a_build_that_cannot_be_cleaned_away_gets_no_verdict() {
    let project = printing(1);
    project.run("fixtures").expect(0, &[]);
    set_old_value(&project, 2);
    judge_without_cleaning(&project, "").expect(2, &["cannot make sure that x"]);
}

/// Runs `just fixtures` with a Cargo that never cleans, and that runs `after` once it has built.
fn judge_without_cleaning(project: &Project, after: &str) -> Printed {
    let text = format!(
        r#"[ "$1" = clean ] && exit
        "{}" "$@" || exit
        [ "$1" = build ] || exit 0
        {after}"#,
        cargo()
    );
    script(project, "odd-cargo", &text);
    printed(project.tool("fixtures").env("CARGO", project.path("crates/x/odd-cargo")))
}

#[test]
fn only_a_source_costs_a_build() {
    let project = printing(1);
    for note in ["notes.txt", "crates/x/src/notes.txt"] {
        project.write(note, "");
        backdate(&project, note);
    }
    project.run("fixtures").expect(0, &[]);
    for note in ["notes.txt", "crates/x/src/notes.txt"] {
        fs::rename(project.path(note), project.path(note).with_extension("md")).unwrap();
    }
    printed(&mut project.command("chmod", "+x value.rs")).expect(0, &[]);
    judge_without_cleaning(&project, "").expect(0, &["AC "]);

    // Where Cargo cannot link its output, it copies it on each call.
    let copy = "cp target/verdict/x copy && mv copy target/verdict/x";
    judge_without_cleaning(&project, copy).expect(0, &["AC "]);
}

#[test]
fn an_older_module_outside_the_workspace_is_built() {
    let project = Project::empty();
    let elsewhere = tempfile::tempdir().unwrap();
    let [module, wrong] = ["v.rs", "wrong.rs"].map(|name| elsewhere.path().join(name));
    project.write(&wrong, "pub const N: u8 = 2;");
    project.write(&module, "pub const N: u8 = 1;");
    project.library("lib", "", &format!("#[path = {module:?}] pub mod v;"));
    project.solver("x", "lib = { path = '../lib' }", r#"fn main() { print!("{}", lib::v::N) }"#);
    project.skip_bundling("x");
    project.case("x/a", "", "1");
    project.run("fixtures").expect(0, &[]);
    fs::rename(wrong, module).unwrap();
    project.run("fixtures").expect(1, &[r#"got "2""#]);
}

#[test]
fn cargo_s_own_build_is_not_trusted_once_an_older_folder_has_moved_in() {
    let project = printing(1);
    project.write("crates/x/old/main.rs", r#"fn main() { print!("3") }"#);
    project.write("crates/x/src/main.rs", r#"fn main() { print!("2") }"#);
    project.run("fixtures").expect(1, &[r#"got "2""#]);
    project.edit("crates/x/src/main.rs", "2", "1");
    project.build("--profile verdict");
    fs::remove_dir_all(project.path("crates/x/src")).unwrap();
    fs::rename(project.path("crates/x/old"), project.path("crates/x/src")).unwrap();
    project.run("fixtures").expect(1, &[r#"got "3""#]);
}

#[test]
fn a_cargo_that_stays_silent_gets_a_line() {
    let project = printing(1);
    // It goes on only once the line is out.
    let wait = r#"[ "$1" = build ] && for _ in $(seq 600); do grep -q lock said && break; sleep 0.1; done"#;
    script(&project, "odd-cargo", &format!("{wait}; exec {:?} \"$@\"", cargo()));
    let mut tool = project.tool("fixtures");
    tool.env("CARGO", project.path("crates/x/odd-cargo"));
    printed(tool.stderr(File::create(project.path("said")).unwrap())).expect(0, &["AC "]);
    assert!(project.read("said").starts_with("waiting for Cargo"));
}
