//! A recipe ends with status 0, and offers a file, only if that very text passed everything.

use crate::project::{Project, cargo, printed};
use crate::solver_x::{ECHO, script, solver_x};

const MAIN: &str = "crates/x/src/main.rs";
const SUBMIT: &str = "crates/x/submit.rs";
const OFFER: &str = "The file to paste is";

#[test]
fn only_a_run_of_every_case_offers_a_file_and_a_failure_spoils_the_old_one() {
    let project = solver_x("", ECHO, &[]);
    project.run("bundle x").never(OFFER).expect(0, &["it has no case to be judged on"]);
    project.case("x/good", "1", "1");
    project.case("x/other", "2", "2");
    project.run("fixtures x good").never(OFFER).expect(0, &["not all cases were judged"]);
    assert!(!project.is_stale(SUBMIT));
    project.edit(MAIN, "fn main", "/* New. */ fn main");
    project.run("fixtures x good").never(OFFER).expect(0, &[]);
    assert!(project.is_stale(SUBMIT));
    project.run("fixtures x").expect(0, &[OFFER]);

    project.write("fixtures/x/big.dat", "1");
    project.write("fixtures/x/big.res", "2");
    let complaint = r#"could not check: no case has "big.dat", "big.res": name each input NAME.in"#;
    project.run("fixtures x").never(OFFER).expect(2, &[complaint, "2 passed"]);
    project.run("bundle x").never(OFFER).expect(2, &[complaint]);
    for (old, new) in [("big.dat", "in1.txt"), ("big.res", "out1.txt")] {
        let [old, new] = [old, new].map(|name| project.path("fixtures/x").join(name));
        std::fs::rename(old, new).unwrap();
    }
    project.run("fixtures x").never("file to paste").expect(1, &["WA "]);
    assert!(project.is_stale(SUBMIT));
    // This recipe asks for the file.
    project.run("bundle x").never(OFFER).expect(1, &["WA on x/in1"]);
    assert!(!project.is_stale(SUBMIT));
    project.edit(MAIN, "fn main", "oops fn main");
    project.run("fixtures x").expect(2, &["No file to paste: x did not build"]);
    assert!(project.is_stale(SUBMIT));
}

#[test]
fn a_text_that_is_saved_during_the_run_is_not_offered() {
    let project = solver_x("checker = 'check'", r#"fn main() { print!("right") }"#, &[("a", "")]);
    let check = r#"[ "$(cat "$2")" = right ]"#;
    script(&project, "check", check);
    project.run("fixtures x").expect(0, &[OFFER]);
    // The checker saves a wrong edit, and builds it, while the first input is being judged.
    let (main, root) = (project.path(MAIN), project.path(""));
    let build = format!("cd {root:?} && {:?} build --release 2> /dev/null", cargo());
    let edit = format!(
        r#"grep -q wrong {main:?} || {{ echo 'fn main() {{ print!("wrong") }}' > {main:?}; {build}; }}"#
    );
    script(&project, "check", &format!("{edit}; {check}"));
    project.write("fixtures/x/b.in", "");
    script(&project, "generate", "echo $1");
    for (recipe, result) in
        [("fixtures x", "2 passed"), ("stress x --seconds 1", "agreed with its checker alone")]
    {
        project.write(MAIN, r#"fn main() { print!("right") }"#);
        let parts = [result, "No file to paste: crates/x/src/main.rs was saved during this run"];
        project.run(recipe).never(OFFER).expect(2, &parts);
        assert!(project.is_stale(SUBMIT) && !project.read(SUBMIT).contains("wrong"));
    }
}

#[test]
fn two_binaries_of_one_name_are_both_refused() {
    let project = Project::empty();
    for (name, answer) in [("right", 1), ("wrong", 2)] {
        let binary = "[[bin]]\nname = 'two-sum'\npath = 'src/main.rs'";
        project.solver(name, binary, &format!("fn main() {{ print!(\"{answer}\") }}"));
        project.case(&format!("{name}/a"), "", "1");
    }
    let parts = ["right and wrong both have a binary called two-sum", "0 passed"];
    project.run("fixtures").expect(2, &parts);
    project.run("run wrong").expect(2, &["wrong and right both have"]);
}

#[test]
fn the_shell_cannot_give_threads_a_larger_stack() {
    let main = "fn dive(depth: u32) { let frame = std::hint::black_box([0_u8; 1024]);
            if depth > 0 { dive(depth - 1) } std::hint::black_box(&frame); }
        fn main() { std::thread::spawn(|| dive(4000)).join().unwrap() }";
    let project = solver_x("", main, &[]);
    project.case("x/a", "", "");
    printed(project.tool("fixtures").env("RUST_MIN_STACK", "30000000")).expect(1, &["RE "]);
}

#[test]
fn a_run_that_ends_late_leaves_a_newer_file_alone() {
    let project = solver_x("", ECHO, &[]);
    // While the first input is being made, the solver is edited and passes.
    let (root, tool) = (project.path(""), env!("CARGO_BIN_EXE_xtask"));
    let edit = format!("echo '// New.' >> {MAIN}; {tool:?} fixtures x >&2");
    script(
        &project,
        "generate",
        &format!("cd {root:?}; grep -q New {MAIN} || {{ {edit}; }}; echo 1"),
    );
    script(&project, "brute", "echo 2");
    project.case("x/a", "2", "2");
    project.run("stress x --size 1 --seconds 600").expect(2, &["was saved during this run"]);
    assert!(!project.is_stale(SUBMIT) && project.read(SUBMIT).contains("// New."));
}
