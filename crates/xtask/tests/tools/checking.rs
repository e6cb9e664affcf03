//! The keys that say how a problem is checked.

use crate::project::{Project, printed, verdict};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A solver called `x`, with these keys. A case with no answer has only an input.
fn project(keys: &str, main: &str, inputs: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.solver("x", "", main);
    project.add_keys("x", keys);
    inputs.iter().for_each(|(name, text)| project.write(format!("fixtures/x/{name}.in"), text));
    project
}

fn script(project: &Project, name: &str, text: &str) {
    project.write(format!("crates/x/{name}"), format!("#!/bin/sh\n{text}"));
    fs::set_permissions(project.path(format!("crates/x/{name}")), PermissionsExt::from_mode(0o755))
        .unwrap();
}

#[track_caller]
fn assert_verdicts<'a>(report: &str, cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    for (name, expected) in cases {
        assert_eq!(verdict(report, &format!("x/{name}")), expected, "{name} in:\n{report}");
    }
}

#[test]
fn comparisons_are_lenient_only_as_far_as_the_keys_say() {
    let project = project("tolerance = 1e-9", ECHO, &[]);
    project.case("x/layout", "1\n2", "1 2");
    project.case("x/case", "Yes", "YES");
    project.case("x/float", "0.333333333", "0.333333");
    let warning = "unknown key \"tolerance\" under [package.metadata.judge]; the keys are title,";
    project.run("fixtures").expect(1, &[warning, "float-tolerance", "0 passed"]);
    for (key, name, status) in [
        ("compare = 'tokens'", "layout", 1),
        ("ignore-case = true", "case", 1),
        ("float-tolerance = 1e-6", "float", 0),
    ] {
        assert_verdicts(&project.run("fixtures").expect(1, &[]), [(name, "WA")]);
        project.add_keys("x", key);
        assert_verdicts(&project.run("fixtures").expect(status, &[]), [(name, "AC")]);
    }
}

#[test]
fn a_checker_s_exit_status_means_what_its_protocol_says() {
    let testlib = [
        ("0", "AC"),
        ("1", "WA"),
        ("2", "WA"),
        ("3", "???"),
        ("4", "WA"),
        ("7", "WA"),
        ("8", "WA"),
        ("42", "???"),
    ];
    let project = project("checker = 'check'", ECHO, &testlib.map(|(status, _)| (status, status)));
    project.case("x/43", "43", "the answer");
    script(&project, "check", r#"echo "read $(cat "$1") $(cat "$3")" >&2; exit "$(cat "$2")""#);
    let parts = [
        "accepts it: read 0",
        "could not check: the checker failed (exit status 3)",
        "read 43 the answer",
    ];
    assert_verdicts(&project.run("fixtures").expect(2, &parts), testlib);

    project.add_keys("x", "protocol = 'kattis'");
    script(&project, "check", r#"cat "$2" >> "$3"judgemessage.txt; exit "$(cat)""#);
    let report = project.run("fixtures").expect(2, &["rejects it: the answer\n"]);
    assert_verdicts(&report, [("0", "???"), ("1", "???"), ("42", "AC"), ("43", "WA")]);
    script(&project, "check", "kill -9 $$");
    project
        .run("fixtures x 42")
        .expect(2, &["could not check: the checker failed (killed by signal 9)"]);
}

#[test]
fn a_checker_in_any_language_is_built_once_and_its_faults_are_its_own() {
    let project = project("checker = 'none'", ECHO, &[("a", "")]);
    project.run("fixtures").expect(2, &["could not check: the checker", "is not usable"]);
    let use_checker = |old: &str, new: &str, text: &str| {
        project.edit("crates/x/Cargo.toml", &format!("'{old}'"), &format!("'{new}'"));
        project.write(format!("crates/x/{new}"), text);
    };
    use_checker("none", "c.py", "import sys\nsys.exit(len(sys.argv) - 3)");
    project.run("fixtures").expect(1, &["WA "]);
    for fault in ["1 / 0", "1 +", " pass"] {
        use_checker("c.py", "c.py", fault);
        project.run("fixtures").expect(2, &["could not check", "Error"]);
    }
    project.write("crates/x/my status.h", "#define STATUS 0");
    use_checker("c.py", "c.cpp", "#include <my status.h>\nint main() { return STATUS; }");
    project.run("fixtures").expect(0, &[]);
    let without_compiler = || printed(project.tool("fixtures").env("CXX", "false"));
    without_compiler().expect(0, &[]);
    project.write("crates/x/my status.h", "#define STATUS 1");
    without_compiler().expect(2, &["is not usable"]);
    project.run("fixtures").expect(1, &["WA "]);
    use_checker("c.cpp", "c.rs", "fn main() { panic!() }");
    project.run("fixtures").expect(2, &["could not check: the checker failed (exit status 101)"]);
}

#[test]
fn in_a_dialogue_the_first_to_fail_is_at_fault() {
    let main = r#"fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        match lines.next().unwrap().as_str() {
            "silent" => print!("ping"),
            "crash" => panic!(),
            "rude" => println!("boo"),
            "spin" => loop { std::hint::black_box(()) },
            "flood" => loop { println!("{:9999}", "ping") },
            _ => println!("ping"),
        }
        assert_eq!(lines.next().unwrap(), "pong");
    }"#;
    let cases = [
        ("right", "AC"),
        ("silent", "TLE"),
        ("crash", "RE"),
        ("rude", "WA"),
        ("spin", "TLE"),
        ("flood", "OLE"),
        ("broken", "???"),
    ];
    let project = project("interactor = 'talk'", main, &cases.map(|(name, _)| (name, name)));
    project.edit("crates/x/Cargo.toml", "1500", "700");
    let talk = r#"echo "$(cat "$1")"; read -r said; grep -q broken "$1" && exit 3
        [ "$said" = ping ] || { echo "not a ping" >&2; exit 1; }; echo pong; echo 5 > "$2""#;
    script(&project, "talk", talk);
    let dialogue = "not a ping\n    the dialogue ended with:\n        interactor: rude\n        solver:     boo\n";
    let report = project.run("fixtures").expect(2, &[dialogue, "no checker to read it"]);
    assert_verdicts(&report, cases);
    project.run("fixtures x silent").expect(1, &["both sides were waiting: call output.flush()"]);

    project.add_keys("x", "checker = 'check'");
    script(&project, "check", r#"echo "result $(cat "$2")" >&2; exit 1"#);
    project.run("fixtures x right").expect(1, &["the checker rejects it: result 5"]);
    project.edit("crates/x/Cargo.toml", "checker = 'check'", "protocol = 'kattis'");
    script(&project, "talk", r#"echo go; read -r said; echo pong; [ -d "$3" ] && exit 42"#);
    project.run("fixtures x right").expect(0, &[]);
}

#[test]
fn named_files_live_in_a_scratch_folder() {
    let project = Project::with_io_fast();
    let main = r#"fn main() -> std::process::ExitCode {
        io_fast::run_on_files("", "a b.in", "a.out", |input, output| Ok(output.line(2 * input.read::<u8>("n")?)))
    }"#;
    project.solver("x", "io-fast.workspace = true", main);
    project.case("x/1", "4", "8");
    project.write("fixtures/x/invalid/1.in", "x");
    project.run("fixtures").expect(1, &["RE ", "\"a b.in\": No such file"]);
    project.add_keys("x", "input-file = 'a b.in'\noutput-file = 'a.out'");
    project.run("fixtures").expect(0, &["2 passed"]);
    project.run("judges --short --judge Hydro").expect(0, &[]);
    project.run("run x fixtures/x/1.in").expect(0, &["8\n"]);
    printed(project.tool("run x").stdin(File::open(project.path("fixtures/x/1.in")).unwrap()))
        .expect(0, &["8\n"]);
    assert!(!project.path("a.out").exists());
}

#[test]
fn a_display_that_fails_is_reported_by_both_editions() {
    let project = Project::with_io_fast();
    let main = r#"struct Broken;
    impl std::fmt::Display for Broken { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Err(std::fmt::Error) } }
    fn main() -> std::process::ExitCode { io_fast::run("", |_, output| Ok(writeln!(output, "{}", Broken))) }"#;
    project.solver("x", "io-fast.workspace = true", main);
    project.case("x/1", "", "");
    assert_eq!(
        project.run("run x").expect(1, &["Display or Debug returned an error"]).lines().count(),
        1
    );
    project.run("judges --short --judge Hydro").expect(1, &["exit status 1\n", "error: "]);
}
