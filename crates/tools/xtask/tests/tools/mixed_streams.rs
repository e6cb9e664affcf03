//! The rule on mixing io-fast with the standard streams. Each program holds many uses, one a line,
//! and those that break the rule end in `// Refused.`

use crate::project::Project;
use crate::solver_x::script;

const LIBRARY: &str = r#"pub struct Grid; pub struct Sum;
impl Grid { pub fn show(&self) { println!() } }
impl Sum { pub fn show(&self) {} }
pub fn shout() { println!() }"#;

const PRINTABLE: &str = r#"struct A; struct B; let _ = (&A as &dyn Printable, &B as &dyn Printable);
    impl Printable for A { fn print(&self, to: &mut Writer) { to.put(1); to.write_all(b"").ok(); } }
    macro_rules! printable { ($it:ty) => {
        impl Printable for $it { fn print(&self, to: &mut Writer) { write!(to, "b") } } } }
    printable!(B);"#;

fn with_library(project: Project) -> Project {
    project.library("lib", "", LIBRARY);
    project.case("x/a", "0", "");
    project
}

/// `body` runs under `run` only on an input that no case has.
fn under_run(body: &str) -> String {
    format!(
        r#"use io_fast::*; use std::{{io::*, process::exit, process::exit as quit}};
        fn main() -> std::process::ExitCode {{ run("", solve) }}
        fn solve(input: &mut Scanner, output: &mut Writer) -> io_fast::Result<()> {{
            let yes = std::env::args().count() > 9;
            if !yes {{ return Ok(()) }}
            {body}
            Ok(())
        }}"#
    )
}

/// Returns what the tool printed.
#[track_caller]
fn assert_refuses_marked_lines(project: &Project, keys: &str, main: &str) -> String {
    project.solver("x", "io-fast.workspace = true\nlib = { path = '../lib' }", main);
    project.add_keys("x", keys);
    let marked = (1..).zip(main.lines()).filter(|(_, line)| line.ends_with("// Refused."));
    let marked: Vec<u32> = marked.map(|(number, _)| number).collect();
    let report = project.run("bundle x").expect(if marked.is_empty() { 0 } else { 2 }, &[]);
    let places = report.lines().filter_map(|line| line.strip_prefix("    crates/x/src/main.rs:"));
    let mut named: Vec<u32> = places.flat_map(|it| it.split(':').next()?.parse().ok()).collect();
    named.sort();
    assert_eq!(named, marked, "{report}");
    assert_eq!(project.is_stale("crates/x/submit.rs"), !marked.is_empty());
    report
}

#[test]
fn a_program_that_uses_io_fast_may_not_go_past_it() {
    let body = r#"scan!(input, n: u8); output.line(n);
        if yes { println!("-1") } // Refused.
        let show = || print!("!"); // Refused.
        macro_rules! say { () => { println!() } } // Refused.
        say!();
        let open = stdout; // Refused.
        stdin().lines(); // Refused.
        if yes { exit(0) } // Refused.
        if yes { quit(n.into()) } // Refused.
        if yes { output.flush()?; output.put(1); exit(0) } // Refused.
        if yes { output.flush()?; } if yes { exit(0) } // Refused.
        output.flush()?; while yes { if n > 1 { exit(0) } output.put(1) } // Refused.
        if yes { output.flush()?; exit(0) }
        if yes { output.flush().unwrap(); // Wait for it; then go.
            std::process::exit(0); }
        fn writes(output: &mut Writer) -> i32 { output.put(1); 0 }
        output.flush()?; if writes(output) == 0 { exit(0) } // Refused.
        if yes { output.flush()?; exit(writes(output)) } // Refused.
        if yes { if n > 1 { output.flush()? }; exit(0) } // Refused.
        if yes { exit(-1) }
        #[cfg(debug_assertions)] println!();
        fn uncalled() { println!(); say!() }
        lib::Sum.show(); let _ = lib::Grid; lib::shout();
        if option_env!("CARGO_TARGET_DIR").is_some() { eprintln!("x") }"#;
    let project = with_library(Project::with_io_fast());
    for keys in ["", "tuned-io = true"] {
        let report = assert_refuses_marked_lines(&project, keys, &under_run(body));
        assert!(report.contains("lib.rs:4: print! and println! overtake"), "{report}");
        assert!(!report.contains("lib.rs:2"), "{report}");
    }
}

#[test]
fn each_line_of_the_rule_holds_only_for_a_program_that_does_what_it_names() {
    let project = with_library(Project::with_io_fast());
    for body in [
        "let _ = output; println!(); stdout(); stdin(); write!(stderr(), \"\")?; exit(0);",
        "writeln!(output); stdin();\nprintln!(); // Refused.",
        "fn f(to: &mut impl Write) {} f(output);\nprintln!(); // Refused.",
        &format!("{PRINTABLE} println!();"),
        &format!("{PRINTABLE} output.line(A);\nprintln!(); // Refused."),
        "input.has_more()?; println!();\nstdin(); // Refused.",
    ] {
        assert_refuses_marked_lines(&project, "", &under_run(body));
    }
    let without_run = r#"fn main() {
        let stdin = std::io::stdin();
        let (mut input, mut output) = (io_fast::Scanner::new(stdin.lock()), io_fast::Writer::new(std::io::stdout()));
        output.put("");
        if input.read::<u8>("n").unwrap() > 0 { std::process::exit(0) } // Refused.
    }"#;
    assert_refuses_marked_lines(&project, "", without_run);
    let on_files = r#"fn main() { io_fast::run_on_files("", None, "a.out", |input, _| {
        if input.read::<u8>("n")? == 1 { println!("0") } // Refused.
        Ok(())
    }); }"#;
    assert_refuses_marked_lines(&project, "output-file = 'a.out'", on_files);
}

#[test]
fn every_recipe_applies_the_rule_under_the_judge_s_cfg() {
    let project = Project::with_io_fast();
    let body = "let n: u8 = input.read(\"n\")?; output.line(n);
        #[cfg(not(ONLINE_JUDGE))] if n > 5 { println!(\"big\") }";
    project.under_run("x", body);
    project.case("x/a", "1", "1");
    script(&project, "pbcopy", "cat > clipboard");
    let fix = "main.rs:3: print! and println! overtake what is waiting in the writer: use writeln!";
    for recipe in ["fixtures x", "copy x", "judges x --judge Hydro"] {
        project.run(recipe).never("The file to paste is").expect(2, &[fix]);
        assert!(project.is_stale("crates/x/submit.rs"));
    }
    project.set_link("x", "https://codeforces.com/1");
    project.run("fixtures x").expect(0, &["The file to paste is"]);
}

#[test]
fn a_wrong_solver_that_only_uses_println_gets_a_plain_wa() {
    let project = Project::with_io_fast();
    project.under_run("x", r#"println!("{}", input.read::<u8>("n")?);"#);
    project.case("x/a", "1", "2");
    project.run("fixtures x").never("println").never("writer").expect(1, &["WA "]);
    project.case("x/a", "", "2");
    project.run("fixtures x --show").never("writer").expect(1, &["RE "]);
}
