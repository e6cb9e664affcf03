//! Checkers: how they are built and called, and what their endings mean.

use crate::project::printed;
use crate::solver_x::{ECHO, assert_verdicts, script, solver_x};

#[test]
fn a_checker_s_exit_status_means_what_its_protocol_says() {
    let testlib = [
        ("0", "AC"),
        ("1", "WA"),
        ("2", "WA"),
        ("3", "???"),
        ("4", "WA"),
        ("7", "???"),
        ("8", "WA"),
        ("42", "???"),
    ];
    let project = solver_x("checker = 'check'", ECHO, &testlib.map(|(status, _)| (status, status)));
    project.skip_bundling("x");
    project.case("x/43", "43", "the answer");
    script(&project, "check", r#"echo "read $(cat "$1") $(cat "$3")" >&2; exit "$(cat "$2")""#);
    let parts = [
        "accepts it: read 0",
        "could not check: the checker failed (exit status 3)",
        "read 43 the answer",
    ];
    assert_verdicts(&project.run("fixtures").expect(2, &parts), testlib);

    for (words, status, summary) in [
        ("wrong answer 1st", 1, "rejects it"),
        ("Wrong output format", 1, "rejects it"),
        ("unexpected eof", 1, "rejects it"),
        ("FAIL no jury", 2, "could not check"),
        ("failures: 0", 0, "accepts it"),
        ("ok no wrong answer", 0, "accepts it"),
    ] {
        script(&project, "check", &format!("echo '{words}' >&2; seq 200000 >&2"));
        project.run("fixtures x 0").expect(status, &[summary]);
    }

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
    let project = solver_x("checker = 'none'", ECHO, &[("a", "")]);
    project.skip_bundling("x");
    project.run("fixtures").expect(2, &["could not check: the checker", "is not usable"]);
    let use_checker = |old: &str, new: &str, text: &str| {
        project.edit("crates/x/Cargo.toml", &format!("'{old}'"), &format!("'{new}'"));
        project.write(format!("crates/x/{new}"), text);
    };
    use_checker("none", "c.py", "import sys\nsys.exit(len(sys.argv) - 3)");
    project.run("fixtures").expect(1, &["WA "]);
    for fault in ["1 / 0", "1 +", " pass"] {
        use_checker("c.py", "c.py", fault);
        project.run("fixtures").expect(2, &["could not check: the checker failed"]);
    }
    project.write("crates/x/my status.h", "#define STATUS 0");
    use_checker(
        "c.py",
        "c.cpp",
        "#include <my status.h>\nstatic_assert(__cplusplus > 201703);\nint main() { return STATUS; }",
    );
    project.run("fixtures").expect(0, &[]);
    let without_compiler = || printed(project.tool("fixtures").env("CXX", "false"));
    without_compiler().expect(0, &[]);
    project.write("crates/x/my status.h", "#define STATUS 1");
    without_compiler().expect(2, &["is not usable"]);
    project.run("fixtures").expect(1, &["WA "]);
    use_checker(
        "c.cpp",
        "old.cc",
        "#include <vector>\nusing namespace std;\nint size;\nint main() { return size; }",
    );
    project.run("fixtures").expect(0, &[]);
    use_checker(
        "old.cc",
        "c.c",
        "#include <math.h>\nint main(int new, char **v) { return sqrt(new) - 1; }",
    );
    project.run("fixtures").expect(1, &["WA "]);
    use_checker("c.c", "c.c", "#error oops");
    project.run("fixtures").expect(2, &["is not usable", "oops"]);
    use_checker("c.c", "c.rs", "fn main() { panic!() }");
    project.run("fixtures").expect(2, &["could not check: the checker failed (exit status 101)"]);
}
