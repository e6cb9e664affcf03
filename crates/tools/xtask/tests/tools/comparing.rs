//! The keys that say how an output is compared with its answer.

use crate::solver_x::{ECHO, assert_verdicts, solver_x};

#[test]
fn comparisons_are_lenient_only_as_far_as_the_keys_say() {
    let project = solver_x("tolerance = 1e-9", ECHO, &[]);
    project.skip_bundling("x");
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
fn the_hint_fits_the_failure_and_ends_the_output() {
    let project = solver_x("", ECHO, &[]);
    for (output, answer, hint) in [
        ("no", "NO", "Check the statement first: if it allows that, set ignore-case"),
        ("5.000", "5", "Check the statement first: if it allows that, set its tolerance"),
        ("1 2", "1\n2", "Check the statement first: if it allows that, set compare = \"tokens\""),
    ] {
        project.case("x/a", output, answer);
        let printed = project.run("fixtures x").never("file to paste");
        let report = printed.expect(1, &["WA "]);
        assert!(report.lines().last().unwrap().contains(hint), "{report}");
    }
    project.run("judges x --judge Hydro").never("file to paste").expect(1, &["WA "]);
}
