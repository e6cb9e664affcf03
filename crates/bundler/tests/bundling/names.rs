//! A name means in the bundle what it meant in its crate, or else the bundle does not build.

use crate::program::{EDITIONS, Program, run};
use bundler::Dependency::Bundled;

#[track_caller]
fn assert_same(program: &Program, expected: &str, editions: &[u32]) {
    assert_eq!(program.printed_unbundled(), expected);
    program.assert_prints(expected, editions);
}

fn with_two_called_util() -> Program {
    let library = "pub mod util { pub const MOD: u8 = 1; } pub fn f() -> u8 { ::util::MOD }";
    Program::over(library, r#"use lib::*; fn main() { print!("{}{}", util::MOD, f()) }"#).library(
        "lib",
        "util",
        "pub const MOD: u8 = 2;",
    )
}

#[test]
fn a_library_s_dependency_does_not_hide_its_module() {
    assert_same(&with_two_called_util(), "12", &EDITIONS);
}

#[test]
fn a_name_that_a_glob_would_hide_is_left_for_rustc_to_refuse() {
    let program = with_two_called_util().dependency("main", "util", Bundled("util".into()));
    let error = run(&program.bundle().unwrap().text, "--edition 2021").unwrap_err();
    assert!(error.contains("`util` is ambiguous"), "{error}");
}

#[test]
fn a_macro_may_build_a_use_of_a_dependency() {
    let library = "macro_rules! all { ($c:ident) => { pub use $c::{self, *}; } } all!(leaf);";
    let program =
        Program::over(library, r#"fn main() { print!("{}", lib::one() + lib::leaf::one()) }"#);
    assert_same(&program.library("lib", "leaf", "pub fn one() -> u8 { 1 }"), "2", &EDITIONS[1..]);
}

#[test]
fn a_library_s_macro_may_make_items_and_a_solver_s_macro_modules() {
    let library = "#[macro_export] macro_rules! make { ($f:ident) => { pub fn $f() -> u8 { 1 } } } pub const N: u8 = 2;";
    let main = r#"use lib::make; make!(a);
        mod m { use lib::make; make!(b); }
        macro_rules! module { ($m:ident, $item:item) => { mod $m { use lib::N; pub const C: u8 = N; $item } } }
        module!(n, pub const D: u8 = lib::N;);
        fn main() { print!("{}{}{}{}", a(), m::b(), n::C, n::D) }"#;
    assert_same(&Program::over(library, main), "1122", &[2015, 2024]);
}

#[test]
fn crates_of_edition_2015_start_their_imports_at_their_roots() {
    let library = "extern crate leaf; pub mod a { use b::N; use leaf::one; pub fn f() -> u8 { N + one() } } mod b { pub const N: u8 = 2; }";
    let main = r#"extern crate lib; use lib::a; mod libraries { use lib::a::f; pub fn g() -> u8 { f() } }
        fn main() { print!("{}{}", a::f(), libraries::g()) }"#;
    let mut program =
        Program::over(library, main).library("lib", "leaf", "pub fn one() -> u8 { 1 }");
    program.crates.iter_mut().for_each(|member| member.is_edition_2015 = true);
    assert_same(&program, "33", &[2015, 2024]);
}

#[test]
fn an_import_says_which_of_two_macros_is_meant() {
    let library = "#[macro_export] macro_rules! dbg { ($x:expr) => { $x + 1 } } pub mod a { use crate::dbg; pub fn f() -> u8 { dbg!(1) } }";
    assert_same(
        &Program::over(library, r#"fn main() { print!("{}", lib::a::f()) }"#),
        "2",
        &[2015],
    );
}
