//! What is refused.

use crate::program::Program;
use bundler::Dependency::Unavailable;

/// A library whose module `m` has `code` on the second line of its file.
fn program(code: &str, main: &str) -> Program {
    let library = "pub mod m; pub fn one() {} #[macro_export] macro_rules! dbg { () => {} }";
    Program::over(library, &format!("fn main() {{ {main} }}"))
        .file("lib/m.rs", &format!("// A comment.\n{code}\n"))
        .dependency("lib", "far", Unavailable("far is too far".into()))
        .feature("lib", "on")
}

#[test]
fn code_is_refused_at_its_line_and_only_if_it_is_kept() {
    let cases = [
        ("pub fn f() { far::g() }", "far is too far"),
        ("use far::{g, h}; pub fn f() { g() }", "far is too far"),
        ("extern crate far as near; pub fn f() { near::g() }", "far is too far"),
        ("pub fn f() { include_str!(\"x\"); }", "include_str! needs more"),
        ("pub fn f() { println!(\"{}\", line!()) }", "line! gives another value"),
        ("pub fn f() { let n = line!(); dbg(n); print!(\"{n}\") }", "line! gives another value"),
        ("pub fn f() { std::any::type_name::<u8>().len(); }", "type_name may give another"),
        ("pub fn f() { dbg!() }", "dbg! could mean two macros"),
        (
            "macro_rules! m { () => { #[macro_export] macro_rules! n { () => {} } } } pub fn f() { m!(); }",
            "#[macro_export] must",
        ),
        (
            "#[macro_export] macro_rules! m { () => { crate::one() } } pub fn f() { m!() }",
            "`crate` in m! would mean the solver",
        ),
        (
            "#[macro_export] macro_rules! m { () => { cfg!(feature = \"on\") } } pub fn f() { m!(); }",
            "this macro tests its caller's",
        ),
        (
            "macro_rules! m { ($t:meta) => { cfg!($t) } } pub fn f() { m!(feature = \"on\"); }",
            "this test of a feature cannot",
        ),
        (
            "macro_rules! m { ($f:tt) => { cfg!(feature = $f) } } pub fn f() { m!(\"on\"); }",
            "this test of a feature cannot",
        ),
    ];
    for (code, reason) in cases {
        program(code, "lib::m::f()").assert_refused(&format!("lib/m.rs:2: {reason}"));
        let text = program(code, "lib::one()").bundle().expect(code).program.text;
        assert!(!text.contains("mod m "), "{text}");
    }
}

#[test]
fn code_that_cannot_be_read_is_refused_since_it_could_hold_anything() {
    let cases = [
        ("#[cfg_attr(unix, path = \"a.rs\")] mod n;", "cfg_attr picks this module's file"),
        ("include!(\"x.rs\");", "include! needs more"),
        ("mod lost;", "module lost has no file"),
        ("#[path = \"m.rs\"] mod again;", "lib/m.rs is a module of itself"),
        ("fn {}", "expected identifier"),
    ];
    for (code, reason) in cases {
        program(code, "lib::one()").assert_refused(&format!("lib/m.rs:2: {reason}"));
    }
}

#[test]
fn a_place_may_go_to_stderr() {
    let main = r#"use std::io::Write;
        fn main() {
            let (place, name) = (1, 2);
            eprintln!("{} {place} {name}", line!());
            writeln!(std::io::stderr(), "{}", file!()).unwrap();
            let caller = format!("{}", std::panic::Location::caller());
            assert!(true, "{caller}");
        }"#;
    Program::new(main).assert_prints("", &[2021]);
}

#[test]
fn a_procedural_macro_that_a_library_passes_on_is_refused() {
    let program = |main| {
        let missing = bundler::Dependency::Unavailable("it is far away".into());
        Program::over("pub use derive::*; pub fn cold() {}", main)
            .dependency("lib", "derive", missing)
    };
    for main in ["use lib::fastout; #[fastout] fn main() {}", "#[lib::fastout] fn main() {}"] {
        program(main).assert_refused("main/root.rs:1: #[fastout] is a procedural macro");
    }
    program("use lib::cold; #[cold] fn main() { cold() }").assert_prints("", &[2021]);
}
