//! An integer overflow fails a solver, and the checks for it never do.

use crate::project::Project;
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

#[test]
fn a_key_lets_one_solver_and_its_libraries_wrap() {
    let project = Project::empty();
    project.library("hash", "", "pub fn next(h: u8) -> u8 { h * 16 }");
    let main = r#"fn main() { print!("{}", hash::next(std::env::args().count() as u8 + !0 + 17)) }
        #[test] fn wraps() { main() }"#;
    for name in ["x", "y"] {
        project.solver(name, "hash = { path = '../hash' }", main);
        project.case(&format!("{name}/a"), "", "16");
    }
    let advice = "set overflow-checks = false under [package.metadata.judge]";
    project.run("fixtures x").expect(1, &["RE ", advice]);
    project.add_keys("x", "overflow-checks = false");
    project.write("crates/x/short.rs", main.replace("hash::next", "16 * "));
    script(&project, "pbcopy", "cat > clipboard");
    for recipe in ["fixtures x", "fixtures x --debug", "copy x", "copy x --short", "test -- -p x"] {
        project.run(recipe).expect(0, &[]);
    }
    // The other solver keeps the checks, in the same library too.
    project.edit("crates/y/src/main.rs", " + !0 + 17", " + 16");
    project.run("fixtures").expect(1, &["1 passed, 1 failed", "crates/hash/src/lib.rs:1", advice]);
}
