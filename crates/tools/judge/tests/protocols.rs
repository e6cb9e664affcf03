//! What each ending of a checker or an interactor means. Shell scripts play every part.

#[allow(dead_code)]
mod script_solver;

use judge::runner::Runner;
use judge::{Problem, Report, Rules, Suite};
use script_solver::ScriptSolver;

/// The report on each of the cases that `files` make, as name and content.
fn reports(keys: &str, helper: &str, files: &[(&str, &str)]) -> Vec<Report> {
    reports_on("echo garbage", keys, helper, files)
}

fn reports_on(script: &str, keys: &str, helper: &str, files: &[(&str, &str)]) -> Vec<Report> {
    let solver = ScriptSolver::new(keys, script);
    solver.write("crates/x/helper", &format!("#!/bin/sh\n{helper}"));
    files.iter().for_each(|(name, text)| solver.write(&format!("fixtures/x/{name}"), text));
    let folder = solver.path("crates/x");
    let mut rules =
        Rules::new(&Problem::load(&folder).unwrap(), &folder, &solver.path("target")).unwrap();
    rules.limits = judge::Limits::GENEROUS;
    let mut runner = Runner::start().unwrap();
    let Suite { rules, cases, .. } = Suite::new("x", rules, &solver.path("fixtures/x")).unwrap();
    cases
        .iter()
        .map(|case| rules.judge(&mut runner, &solver.path("bin/x"), case).unwrap())
        .collect()
}

#[track_caller]
fn assert_report(report: &Report, code: &str, part: &str) {
    assert!(report.verdict.code() == code && report.to_string().contains(part), "{report}");
}

/// One test, since a script that another thread has open for writing cannot be run.
#[test]
fn only_a_plain_acceptance_is_ac() {
    testlib_endings();
    verdicts_on_stdout();
    a_missing_answer_is_noted();
    a_solver_that_fails_on_a_rejection_is_wa();
    kattis_endings();
    results_that_no_checker_reads();
    arguments_follow_the_protocol_s_own();
    kattis_packages_hold_more_than_cases();
}

fn testlib_endings() {
    let endings = [
        ("ok 3 numbers", 0, "AC", "accepts it: ok 3"),
        ("expected SyntaxError: line 3", 1, "WA", "rejects it"),
        ("points match", 0, "AC", ""),
        ("points 5 and 6 coincide", 1, "WA", "rejects it"),
        ("partially correct (0) none", 0, "WA", "partial score of 0"),
        ("partially correct (3)", 3, "WA", "partial score of 3"),
        ("debugging\npartially correct (50) half", 50, "WA", "partial score of 50"),
        ("partially correct (100)", 100, "???", "score of 100"),
        ("points 0.5", 7, "WA", "partial score of 0.5"),
        ("points 1.0 all", 7, "???", "score of 1, and scores are not supported: points 1.0 all"),
        ("points 60", 0, "???", "score of 60"),
        ("points_info=7", 7, "???", "points_info=7"),
    ];
    for (message, status, code, part) in endings {
        let checker = format!("echo '{message}' >&2; exit {status}");
        assert_report(&reports("checker = 'helper'", &checker, &[("a.in", "")])[0], code, part);
    }
}

fn verdicts_on_stdout() {
    let endings = [
        ("WRONG", 0, "WA", "rejects it: WRONG"),
        ("reading\nWRONG\nline 2", 0, "WA", "line 2"),
        ("OK", 0, "AC", ""),
        ("OK\n17", 0, "AC", ""),
        ("OK\nall\n100", 0, "AC", ""),
        ("OK\n\n50", 0, "???", "score of 50"),
        ("0.0", 0, "???", "score of 0"),
        ("1.0", 0, "???", "score of 1"),
        ("3 numbers, none WRONG", 0, "AC", ""),
        ("OK", 1, "WA", "rejects it"),
        ("WRONG", 3, "???", "failed"),
    ];
    for (message, status, code, part) in endings {
        let checker = format!("echo '{message}'; exit {status}");
        assert_report(&reports("checker = 'helper'", &checker, &[("a.in", "")])[0], code, part);
    }
}

fn a_missing_answer_is_noted() {
    let files = [("a.in", ""), ("b.in", ""), ("b.out", "")];
    for (status, code) in [(0, "AC"), (1, "WA")] {
        let reports = reports("checker = 'helper'", &format!("exit {status}"), &files);
        assert_report(&reports[0], code, "note: there is no answer file");
        assert!(reports[1].notes.is_empty());
    }
}

/// The interactor ends well after the solver, and its verdict still stands.
fn a_solver_that_fails_on_a_rejection_is_wa() {
    let solver = "read -r reply; echo \"cannot use $reply\" >&2; exit 101";
    for (interactor, code, part) in [
        ("echo -1; sleep 0.05; echo too many >&2; exit 1", "WA", "rejects it: too many"),
        ("echo -1; read -r _; echo early end >&2; exit 1", "RE", "rejects it: early end"),
    ] {
        let report = &reports_on(solver, "interactor = 'helper'", interactor, &[("a.in", "")])[0];
        assert_report(report, code, part);
        assert_report(report, code, "cannot use -1");
    }
}

fn kattis_endings() {
    let endings = [
        ("exit 42", "AC", ""),
        ("echo > nextpass.in; exit 42", "???", "multi-pass"),
        ("echo 0 > score.txt; exit 42", "???", "score of 0"),
        ("echo 0.5 > score_multiplier.txt; exit 42", "???", "score of 0.5"),
        ("echo 0 > score.txt; exit 43", "WA", "rejects it"),
    ];
    for (ending, code, part) in endings {
        for role in ["checker", "interactor"] {
            let keys = format!("{role} = 'helper'\nprotocol = 'kattis'");
            assert_report(
                &reports(&keys, &format!("cd \"$3\"; {ending}"), &[("a.in", "")])[0],
                code,
                part,
            );
        }
    }
}

fn results_that_no_checker_reads() {
    let files = [("a.in", ""), ("a.ans", "42"), ("b.in", ""), ("b.ans", "garbage"), ("c.in", "")];
    let reports = reports("interactor = 'helper'", "read -r line; echo $line > \"$2\"", &files);
    assert_report(&reports[0], "???", r#"expected "42", got "garbage""#);
    assert!(reports[1].passed() && reports[1].notes.is_empty());
    assert_report(&reports[2], "???", "add a checker, or an answer file");
}

fn arguments_follow_the_protocol_s_own() {
    for role in ["checker", "interactor"] {
        let keys = format!("{role} = 'helper'\nchecker-args = ['a b', '$c']");
        let report = &reports(&keys, "echo \"$# $4|$5\" >&2", &[("a.in", "")])[0];
        assert_report(report, "AC", "5 a b|$c");
    }
}

fn kattis_packages_hold_more_than_cases() {
    let files = [
        ("1.in", ""),
        ("1.ans", "garbage"),
        ("1.out", "an example"),
        ("data/invalid_input/2.in", ""),
        ("valid_output/4.in", ""),
        ("valid_output/4.ans", "right"),
        ("valid_output/4.out", "right too"),
        ("invalid_output/3.in", ""),
        ("invalid_output/3.ans", "right"),
        ("invalid_output/3.out", "wrong"),
    ];
    for (keys, code) in [("protocol = 'kattis'", "AC"), ("", "???")] {
        let reports = reports(keys, "", &files);
        assert_eq!(
            reports.iter().map(|it| (&it.name[..], it.verdict.code())).collect::<Vec<_>>(),
            [("1", code)]
        );
    }
}
