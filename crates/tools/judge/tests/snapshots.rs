//! What a snapshot holds, and when it is replaced.

mod script_solver;

use script_solver::ScriptSolver;
use std::fs;

#[test]
fn a_snapshot_pins_a_run_until_its_fixture_is_rewritten() {
    // Insta tells of each snapshot past the test harness, so the test runs itself and takes that
    // in.
    if std::env::var_os("IS_INNER_RUN").is_none() {
        let mut itself = std::process::Command::new(std::env::current_exe().unwrap());
        let run = itself.env("IS_INNER_RUN", "1").env("INSTA_UPDATE", "unseen").output().unwrap();
        return assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    }
    let script = "read -r n; [ $n = x ] && { echo no >&2; exit 2; }; echo $n";
    let solver = ScriptSolver::new("", script);
    let set_case = |text| {
        solver.write("fixtures/x/a.in", text);
        solver.write("fixtures/x/a.out", text);
    };
    let snapshot = |name: &str| {
        let path = solver.path(&format!("crates/x/tests/snapshots/{name}.snap"));
        fs::read_to_string(path).unwrap().rsplit("---\n").next().unwrap().to_owned()
    };
    set_case("1\n");
    solver.write("fixtures/x/invalid/b.in", "x\n");
    solver.test().unwrap();
    assert_eq!(snapshot("a"), "status: 0\nstdout: \"1\\n\"\nstderr: \"\"\n");
    assert_eq!(snapshot("invalid__b"), "status: 2\nstdout: \"\"\nstderr: \"no\\n\"\n");

    set_case("2\n");
    solver.test().unwrap();
    assert!(snapshot("a").contains("\"2\\n\""));

    solver.set_script(&format!("{script}; echo warning >&2"));
    assert!(solver.test().unwrap_err().contains("snapshot assertion for 'a' failed"));
}
