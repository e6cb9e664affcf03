//! Which cases `just fixtures` judges, and how it reports them.

use crate::project::{Project, verdict};
use crate::puppet::{puppet, row};
use crate::solver_x::{ECHO, solver_x};

#[test]
fn files_from_windows_are_cases_and_incomplete_ones_are_reported() {
    let project = puppet(&[("样例 1", "好\r\n", "\u{feff}好 \r\n\r\n\x1a"), ("twice", "a", "a")]);
    let utf16: Vec<u8> = "\u{feff}b\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8]); 10] = [
        ("v1.2.IN", b"b"),
        ("v1.2.ans", &utf16),
        ("notepad.in.txt", b"c"),
        ("notepad.out.txt", b"c"),
        ("lonely.in", b"d"),
        ("orphan.out", b"e"),
        ("twice.ans", b"f"),
        ("README.md", b""),
        ("notes.txt", b""),
        ("._hidden.in", b""),
    ];
    files.iter().for_each(|(name, bytes)| project.write(format!("fixtures/puppet/{name}"), bytes));
    let parts =
        ["add lonely.out", "add orphan.in", "twice.ans and twice.out differ", "3 passed, 3 failed"];
    let report = project.run("fixtures puppet").expect(1, &parts);
    assert_eq!(["样例 1", "v1.2", "notepad"].map(|name| row(&report, name)), ["AC"; 3]);
}

#[test]
fn many_cases_are_each_judged_once_and_listed_in_order() {
    let names: Vec<_> = (100..301).map(|number| number.to_string()).collect();
    let cases: Vec<_> = names.iter().map(|name| (&name[..], &name[..], &name[..])).collect();
    let report = puppet(&cases).run("fixtures").expect(0, &["201 passed, 0 failed"]);
    assert!(report.lines().filter_map(|row| Some(row.split_once(" puppet/")?.1)).eq(&names));
}

#[test]
fn having_nothing_to_judge_is_a_failure() {
    let project = puppet(&[]);
    project.run("fixtures").expect(1, &["no cases"]);
    project.run("fixtures pupet").expect(2, &["no solver \"pupet\"; the solvers are puppet"]);
}

#[test]
fn a_solver_that_does_not_build_is_ce_and_the_others_are_judged() {
    let project = puppet(&[("a", "ok", "ok")]);
    project.solver("broken", "", r#"compile_error!("its own words");"#);
    project.case("broken/a", "", "");
    let report = project.run("fixtures").expect(2, &["its own words", "1 passed, 1 failed"]);
    assert_eq!(
        (verdict(&report, "broken"), verdict(&report, "puppet: 1 case passed")),
        ("CE", "AC")
    );
    std::fs::remove_file(project.path("crates/puppet/submit.rs")).unwrap();
    project.run("judges --judge kattis").expect(2, &["CE broken:", "Kattis      AC"]);
}

#[test]
fn cases_can_be_picked_and_shown() {
    let long = format!("chatter\n{}\n{}", "x".repeat(5000), "more\n".repeat(5000));
    let project = puppet(&[("long-one", &long, "ok"), ("other", "\x1b[2J", "")]);
    let parts = [
        "input:\n        chatter\n",
        "x ... 4900 bytes left out ... x",
        "... 4990 of 5002 lines left out ...\n        more\n",
        "output:\n        ok\n",
        "debug\n        ... 2999600 of 3000000 lines left out ...\n        debug\n",
    ];
    let report = project.run("fixtures puppet g-o --show").expect(0, &parts);
    assert!(report.lines().count() < 440, "{report}");
    project.run("fixtures puppet other --show").never("\x1b[2J").expect(1, &["\\u{1b}[2J"]);
    project.run("fixtures puppet none").expect(2, &["no case whose name contains \"none\""]);
}

#[test]
fn a_bad_key_fails_its_solver_alone() {
    let project = puppet(&[("a", "ok", "ok")]);
    project.solver("bad", "", "fn main() {}");
    project.edit("crates/bad/Cargo.toml", "1500", "'2s'");
    let reason = "bad/Cargo.toml has a bad [package.metadata.judge]";
    project.run("fixtures puppet").expect(0, &["1 passed"]);
    project.run("fixtures").expect(2, &[reason, "1 passed, 1 failed"]);
    std::fs::remove_file(project.path("crates/puppet/submit.rs")).unwrap();
    project.run("bundle").expect(2, &[reason, "puppet/submit.rs"]);
    project.run("fixtures bad").expect(2, &[reason]);
}

#[test]
fn a_failure_shows_a_short_input_and_a_lone_input_its_output() {
    let project = puppet(&[("short", "no\n2\n3\n", "ok"), ("long", &"no\n".repeat(50), "ok")]);
    let report = project.run("fixtures").expect(1, &["input:\n        no\n        2\n        3\n"]);
    assert_eq!(report.matches("input:").count(), 1, "{report}");
    project.write("fixtures/puppet/lone.in", "hello");
    project.run("fixtures puppet lone").expect(1, &["no answer", "output:\n        hello\n"]);
}

#[test]
fn a_small_wa_shows_both_texts() {
    let project = solver_x("", ECHO, &[]);
    project.skip_bundling("x");
    project.case("x/a", "1\nNO\n3\n4\n", "1\nYES\n3\n");
    let table = "      answer | output\n      1      | 1\n    * YES    | NO\n      3      | 3\n    *        | 4\n";
    project.run("fixtures").never("Add --debug").expect(1, &[table]);
}

#[test]
fn cases_that_cannot_be_paired_fail_their_solver_alone() {
    let project = puppet(&[("a", "ok", "ok")]);
    project.solver("both", "", "fn main() {}");
    project.skip_bundling("both");
    project.case("both/a", "", "");
    project.write("fixtures/both/a.in.txt", "");
    let report = project.run("fixtures").expect(2, &["have one name", "1 passed, 1 failed"]);
    assert_eq!(
        (verdict(&report, "both"), verdict(&report, "puppet: 1 case passed")),
        ("???", "AC")
    );
}

#[test]
fn stderr_keeps_its_start_and_its_end_and_is_whole_with_show() {
    let project = solver_x("", r#"fn main() { (1..=60).for_each(|n| eprintln!("<{n}>")) }"#, &[]);
    project.case("x/a", "", "1");
    let parts = ["<1>\n", "<6>\n        ... 48 of 60 lines left out ...\n        <55>", "<60>"];
    project.run("fixtures x").expect(1, &parts);
    project.run("fixtures x --show").never("left out").times(60, ">\n").expect(1, &[]);
}

#[test]
fn unread_values_and_held_output_get_a_note() {
    let project = Project::with_io_fast();
    project.under_run("x", r#"output.line(1); input.read::<u8>("n")?;"#);
    project.skip_bundling("x");
    project.case("x/untidy/extra", "1 2", "1");
    project.run("fixtures").never("unread").expect(0, &[]);
    project.case("x/a", "1 2", "1");
    project.run("fixtures").expect(0, &["note: it left values unread"]);
    project.case("x/a", "", "1");
    project
        .run("fixtures x --show")
        .times(1, "what the writer still held is lost")
        .expect(1, &["RE "]);
}
