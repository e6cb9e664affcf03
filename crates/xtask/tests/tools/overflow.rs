//! An integer overflow fails a solver, and the checks for it never do.

use crate::solver_x::{script, solver_x};

#[test]
fn an_overflow_fails_with_its_line_though_the_answer_is_right() {
    let main = "fn main() { let i = std::env::args().count() - 1; assert!(!cfg!(debug_assertions));
        print!(\"{}\", (i - 1..=i + 1).count()) }";
    let project = solver_x("", main, &[]);
    project.case("x/a", "", "0");
    script(&project, "pbcopy", "cat > clipboard");
    for recipe in ["fixtures x", "copy x", "bundle x", "judges x --judge Hydro"] {
        let run = project.run(recipe).never("The file to paste is");
        run.expect(1, &["crates/x/src/main.rs:2", "use wrapping_sub to wrap on purpose"]);
    }
    project.write("crates/x/short.rs", main);
    project.run("copy x --short").expect(1, &["short.rs:2", "an integer overflows on x/a"]);
    project.edit("crates/x/src/main.rs", "i - 1", "i.wrapping_sub(1)");
    project.run("fixtures x").expect(0, &["The file to paste is"]);
}

#[test]
fn an_overflow_inside_std_gets_the_solver_s_line() {
    let project =
        solver_x("", "fn main() {\n\nprint!(\"{}\", [200_u8; 2].iter().sum::<u8>()) }", &[]);
    project.case("x/a", "", "144");
    project.run("fixtures x").expect(1, &["crates/x/src/main.rs:3", "wrapping_add"]);
}

#[test]
fn a_limit_that_only_the_checks_exceed_is_no_failure() {
    // It takes as many mebibytes as its input says, but only where overflow is checked.
    let main = r#"fn main() {
        std::panic::set_hook(Box::new(|_| {}));
        let is_checked = std::panic::catch_unwind(|| std::hint::black_box(255_u8) + 1).is_err();
        drop(std::panic::take_hook());
        let size: usize = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        if is_checked { std::hint::black_box(vec![1_u8; size << 20]); }
        if size == 41 { std::hint::black_box(size - 42); }
    }"#;
    let project = solver_x("", main, &[]);
    project.skip_bundling("x");
    project.case("x/a", "40", "");
    project.run("fixtures x").never("not checked").expect(0, &["AC "]);
    project.case("x/a", "41", "");
    project.run("fixtures x").expect(1, &["RE ", "wrapping_sub"]);
    project.case("x/a", "200", "");
    project.run("fixtures x").expect(0, &["AC ", "note: overflow was not checked"]);
    std::fs::remove_file(project.path("crates/x/submit.rs")).unwrap();
    script(&project, "pbcopy", "cat > clipboard");
    for recipe in ["copy x", "bundle x", "judges x --judge Hydro"] {
        project.run(recipe).warns(1, "note: on x/a, overflow was not checked").expect(0, &[]);
    }
}
