//! Where a solver's input comes from, and what io-fast does with a failed write.

use crate::project::{Project, printed};
use crate::solver_x::solver_x;
use std::fs::File;
use std::process::Command;

#[test]
fn named_files_live_in_a_scratch_folder() {
    let project = Project::with_io_fast();
    let main = r#"fn main() -> std::process::ExitCode {
        io_fast::run_on_files("", "a b.in", "a.out", |input, output| Ok(output.line(2 * input.read::<u8>("n")?)))
    }"#;
    project.solver("x", "io-fast.workspace = true", main);
    project.case("x/1", "4", "8");
    project.write("fixtures/x/invalid/1.in", "x");
    project.run("fixtures").expect(1, &["RE ", "\"a b.in\": "]);
    project.add_keys("x", "input-file = 'a b.in'\noutput-file = 'a.out'");
    project.run("fixtures").expect(0, &["2 passed"]);
    project.run("run x fixtures/x/1.in").expect(0, &["8\n"]);
    printed(project.tool("run x").stdin(File::open(project.path("fixtures/x/1.in")).unwrap()))
        .expect(0, &["8\n"]);
    assert!(!project.path("a.out").exists());

    project.edit("crates/x/Cargo.toml", "'a.out'", "'a b.in'");
    project.edit("crates/x/src/main.rs", "a.out", "./a b.in");
    project.run("run x fixtures/x/1.in").expect(0, &["8\n"]);
}

#[test]
fn a_display_that_fails_is_reported_by_the_solver_and_its_file() {
    let project = Project::with_io_fast();
    let main = r#"struct Broken;
    impl std::fmt::Display for Broken { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Err(std::fmt::Error) } }
    fn main() -> std::process::ExitCode { io_fast::run("", |_, output| Ok(writeln!(output, "{}", Broken))) }"#;
    project.solver("x", "io-fast.workspace = true", main);
    project.case("x/1", "", "");
    let binary = project.build("--release --package x").pop().unwrap().executable.unwrap();
    let run = Command::new(binary).output().unwrap();
    let message = String::from_utf8(run.stderr).unwrap();
    assert_eq!((run.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains("Display or Debug returned an error"), "{message}");
    project.run("judges --judge Hydro").expect(1, &["exit status 1\n", "error: "]);
}

#[test]
fn any_solver_runs_on_a_file_and_gets_its_flags() {
    let main = r#"fn main() {
        std::env::args().skip(1).for_each(|flag| print!("got {flag}"));
        std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();
    }"#;
    let project = solver_x("", main, &[("a", "text")]);
    assert_eq!(project.run("run x fixtures/x/a.in").expect(0, &[]), "text");
    assert_eq!(project.run("run x --help").expect(0, &[]), "got --help");
    for path in ["missing.in", "fixtures"] {
        project.run(&format!("run x {path}")).expect(1, &[&format!("cannot open {path:?}")]);
    }
}
