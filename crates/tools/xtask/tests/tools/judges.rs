//! `just judges`.

use crate::project::Project;
use crate::solver_x::{ECHO, solver_x};

#[track_caller]
fn assert_cells(report: &str, cells: &[(&str, &str)]) {
    for (judge, cell) in cells {
        let mut rows = report.lines().flat_map(|row| row.split("  not checked").next());
        let found = rows.any(|row| row.starts_with(&format!("{judge}  ")) && row.ends_with(cell));
        assert!(found, "{judge} should be {cell} in:\n{report}");
    }
}

#[test]
fn each_judge_s_own_flags_and_limits_decide() {
    let project = Project::empty();
    let main = "fn main() { println!(\"{}\", u8::try_from(cfg!(ONLINE_JUDGE) as u32).unwrap()) }";
    project.solver("modern", "", &format!("{main}\n// {}", "x".repeat(70_000)));
    project.write("fixtures/modern/a.in", "");
    project.write("fixtures/modern/a.out", "0");
    let report = project
        .run("judges")
        .expect(1, &["over the limit of 64000", "AC  not checked: the judge's Rust version"]);
    assert_cells(&report, &[("Kattis", "AC"), ("Hydro", "CE"), ("Luogu", "too long")]);
    project.solver("modern", "", "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE) as u8) }");
    project.run("judges --judge libreoj").expect(1, &["modern on LibreOJ:\n    WA "]);
    project.run("judges --old-rustc rustc").expect(2, &["rustc is not a Rust 1.63 compiler"]);
}

#[test]
fn each_judge_compares_in_its_own_way_unless_the_problem_says() {
    let project = solver_x("", ECHO, &[]);
    project.case("x/a", "Yes\t", "YES");
    let report = project.run("judges").expect(1, &[]);
    let cells = [
        ("Luogu", "WA"),
        ("Hydro", "WA"),
        ("LibreOJ", "AC"),
        ("Kattis", "AC"),
        ("Library Checker", "WA"),
    ];
    assert_cells(&report, &cells);
    project.case("x/a", "Yes\t", "Yes");
    project.run("judges --judge Hydro").expect(0, &[]);
    project.run("judges --judge Luogu").expect(1, &[]);
    project.case("x/a", "Yes\n \n", "Yes\n");
    project.run("judges --judge Hydro").expect(1, &["WA "]);

    let long = "x".repeat(9 << 20);
    project.case("x/a", &long, &long);
    project.case("x/b", "Yes", "YES");
    project.add_keys("x", "compare = 'lines'\nignore-case = false");
    project
        .run("judges --judge Kattis")
        .expect(1, &["WA ", "x on Kattis:\n    note: x/a prints 9.0 MiB"]);
    project.run("judges --judge Nobody").expect(2, &["the judges are \"Luogu\", "]);
}

#[test]
fn a_judge_s_own_crates_are_left_as_they_are() {
    let project = Project::with_io_fast();
    let main = "use itertools::Itertools;\nfn main() { println!(\"{}\", (1..4).join(\"-\")) }";
    project.solver("x", "itertools = '0.14'", main);
    project.case("x/a", "", "1-2-3");
    project.run("bundle").expect(2, &["add judge-crates = [\"itertools\"]"]);
    project.add_keys("x", "judge-crates = ['itertools']");
    let report = project.run("judges").expect(0, &[]);
    assert_cells(&report, &[("AtCoder", "AC"), ("Luogu", "lacks itertools")]);
    assert!(project.read("crates/x/submit.rs").trim_end().ends_with(main));
    project.run("judges --judge Luogu").expect(2, &["x was checked on no judge"]);
    project.edit("crates/x/Cargo.toml", "judge-crates = ['itertools']", "");
    project.set_link("x", "https://atcoder.jp/1");
    project.run("bundle").expect(0, &["The file to paste is"]);
}
