//! Which mixtures of io-fast and the standard streams are faults.

use crate::program::Program;

const LIBRARY: &str = r#"pub fn shout() { println!("!") }
pub fn quiet() {}
#[macro_export] macro_rules! say { ($($text:tt)*) => { println!($($text)*) } }"#;

const HELPERS: &str = r#"use io_fast::*; use std::{io::*, process::exit, process::exit as quit};
    const DEBUG: bool = cfg!(debug_assertions);
    macro_rules! debug { ($($code:tt)*) => { #[cfg(debug_assertions)] { $($code)* } } }
    macro_rules! finish { ($to:expr, $x:expr) => {{ $to.line($x); $to.flush()?; exit(0) }} }
    fn ask(to: &mut Writer) { to.line(1); to.flush().unwrap(); }
    fn tell(to: &mut Writer) { to.line(1); }
    fn dive(to: &mut Writer, n: u8) { if n > 0 { dive(to, n - 1); println!(); } to.line(n); }
    struct Old; impl Old { fn new() -> Old { stdin().lines(); Old } fn len(&self) { println!() } }
    struct Loud; impl Drop for Loud { fn drop(&mut self) { println!() } }
    struct Context<'a> { to: &'a mut Writer<'a> }
    #[test] fn test() { println!() }"#;

/// `body` is on the second line.
fn program(body: &str, main: &str) -> Program {
    let solve = format!(
        "fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {{\n{body}\nOk(()) }}"
    );
    let mut program =
        Program::over(LIBRARY, &format!("{solve}\nfn main() {{ {main} }}\n{HELPERS}"))
            .library("main", "io_fast", "");
    program.named("io_fast").is_io = true;
    program
}

fn faults(body: &str) -> Vec<String> {
    program(body, r#"io_fast::run("", solve)"#).stream_use().faults
}

#[test]
fn a_mixture_that_some_input_can_reach_is_named_at_its_line() {
    let cases = [
        (r#"output.line(n); if n > 5 { println!("big") }"#, "root.rs:2: print! and println!"),
        ("for _ in 0..2 { print!(); output.put(1) }", "root.rs:2: print!"),
        ("let show = || println!(); output.line(1); show();", "root.rs:2: print!"),
        ("let to = &mut *output; to.flush()?; to.put(1); println!();", "root.rs:2: print!"),
        ("output.line(1); #[cfg(unix)] println!();", "root.rs:2: print!"),
        ("tell(output); a.iter().for_each(|x| println!());", "root.rs:2: print!"),
        (
            "loop { output.line(1); if a { break } output.flush()?; } println!();",
            "root.rs:2: print!",
        ),
        (
            "let c = Context { to: output }; c.to.flush()?; c.to.put(1); print!();",
            "root.rs:2: print!",
        ),
        ("output.line(1); lib::shout();", "lib/root.rs:1: print!"),
        ("output.line(1); a.for_each(lib::shout);", "lib/root.rs:1: print!"),
        (r#"output.line(1); lib::say!("{}", 1);"#, "lib/root.rs:3: print!"),
        ("dive(output, 2);", "root.rs:11: print!"),
        ("let _loud = Loud; output.line(1);", "root.rs:13: print!"),
        ("let mut kept = stdout(); output.line(1); writeln!(kept);", "root.rs:2: stdout()"),
        ("scan!(input, n: [u8; 2]); stdin().read_line(&mut text);", "root.rs:2: stdin()"),
        ("let lines = stdin().lines(); input.has_more()?;", "root.rs:2: stdin()"),
        ("if a { output.line(1); std::process::exit(0) }", "root.rs:2: process::exit"),
        ("output.flush()?; output.put(1); quit(status);", "root.rs:2: process::exit"),
        ("output.put(1); if a { output.flush()?; } if b { exit(0) }", "root.rs:2: process::exit"),
    ];
    for (body, expected) in cases {
        let found = faults(body);
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{body}: {found:?}");
    }
    for main in [
        r#"run("", |_, to| { to.line(1); println!(); Ok(()) })"#,
        r#"Builder::new().spawn(|| run_on_files("", None, None, solve))"#,
        "let mut to = Writer::new(stdout()); to.line(1); println!()",
    ] {
        assert_eq!(program("output.put(1); exit(0);", main).stream_use().faults.len(), 1, "{main}");
    }
}

#[test]
fn a_solver_that_is_right_has_no_fault() {
    let bodies = [
        "scan!(input, n: u8); println!(); stdout().lock(); exit(0);",
        "stdin().lines(); output.line(1);",
        "let output = String::new(); output.len(); println!();",
        "stdin().read_line(&mut text); input.has_more()?;",
        "println!(); output.line(1);",
        "if a { println!(); return Ok(()) } output.line(1);",
        "if a { output.line(1) } else { println!() }",
        "match a { 0 => output.line(1), _ => println!() }",
        "if a { output.line(1); return Ok(()) } println!();",
        "output.line(1); output.flush()?; println!(); if a { exit(0) }",
        "for _ in 0..2 { ask(output); println!(); }",
        "if a { finish!(output, 1) } output.line(2);",
        "output.line(1); stdout().flush()?; if a { exit(2) }",
        "output.line(1); #[cfg(debug_assertions)] println!();",
        "output.line(1); #[cfg(not(ONLINE_JUDGE))] { lib::shout() }",
        "output.line(1); if cfg!(debug_assertions) { println!() } if DEBUG && a { println!() }",
        "output.line(1); debug!(println!());",
        "output.line(1); lib::quiet(); let shout = 1; // println!()",
        "input.has_more()?; output.line(Vec::new().len());",
    ];
    for body in bodies {
        assert_eq!(faults(body), [""; 0], "{body}");
    }
    let around = r#"println!(); let status = run("", solve); println!(); exit(0)"#;
    assert_eq!(program("output.line(1);", around).stream_use().faults, [""; 0]);
}

#[test]
fn stderr_in_a_loop_gets_a_note() {
    for (body, count) in [
        ("for x in a { dbg!(x); }", 1),
        ("let show = || eprintln!(); while a { show() }", 1),
        ("a.iter().for_each(|x| eprintln!());", 1),
        ("dbg!(1); for x in a { debug!(dbg!(x)); }", 0),
    ] {
        let notes = program(body, "solve(a, b)").stream_use().notes;
        assert_eq!(notes.len(), count, "{body}: {notes:?}");
        assert!(notes.iter().all(|note| note.starts_with("main/root.rs:2: dbg! or eprintln!")));
    }
}
