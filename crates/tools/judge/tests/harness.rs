//! The snapshot harness fails where the local judge would. Shell scripts play the solver.

mod script_solver;

use script_solver::ScriptSolver;

/// Why the harness fails on `script`, with these `keys` and these fixture `files`.
fn failure(keys: &str, script: &str, files: &[&str]) -> String {
    let solver = ScriptSolver::new(keys, script);
    solver.write("crates/x/no", "#!/bin/sh\necho never >&2; exit 1");
    files.iter().for_each(|file| solver.write(&format!("fixtures/x/{file}"), "1\n"));
    solver.test().unwrap_err()
}

#[test]
#[ignore = "waits for ten seconds: .ci/run runs it"]
fn a_solver_that_hangs_is_stopped() {
    assert!(failure("", "sleep 600", &["a.in", "a.out"]).contains("TLE"));
}

/// One test, since a script that another thread has open for writing cannot be run.
#[test]
fn each_failure_is_reported() {
    let pair = &["a.in", "a.out"][..];
    let cases = [
        ("", "yes", pair, "OLE"),
        ("", "echo 2", pair, "WA"),
        ("", "cat", &["a.in"], "there is no answer"),
        ("", "cat", &["notes.txt"], "no cases"),
        ("", "cat", &["a.in", "a.out", "b.dat", "b.res"], r#"no case has "b.dat", "b.res""#),
        ("float-tolerance = 1e6", "cat", pair, "is a minus sign missing?"),
        ("Input_file = 'a'", "cat", pair, "write input-file"),
        ("", "cat", &["a/b.in", "a/b.out", "a__b.in", "a__b.out"], "a/b.in\" and \""),
        ("checker = 'no'", "cat", pair, "the checker rejects it: never"),
        ("output-file = 'x.out'", "cat", pair, "it did not write \"x.out\""),
        ("output-file = '../x'", "cat", pair, "not a plain file name"),
        ("compare = 'words'", "cat", pair, "expected `lines` or `tokens`"),
        ("float-tolerance = -1.0", "cat", pair, "must be 0 or more"),
        ("relative-tolerance = nan", "cat", pair, "relative-tolerance must be 0 or more"),
        ("float-tolerance = 1\ncompare = 'lines'", "cat", pair, "compares tokens"),
    ];
    for (keys, script, files, reason) in cases {
        let message = failure(keys, script, files);
        assert!(message.contains(reason), "no {reason:?} in {message}");
    }
}
