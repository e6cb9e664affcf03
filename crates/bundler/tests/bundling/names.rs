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
fn a_name_that_a_glob_would_hide_fails_to_build_until_it_is_imported() {
    let program = |import: &str| {
        let main = format!(
            r#"#![warn(future_incompatible)]
            use algo::*;
            mod sol {{ use super::*; {import} pub fn f() -> u8 {{ gcd::N }} }}
            fn main() {{ print!("{{}}{{}}", sol::f(), ::gcd::N + algo::gcd::N) }}"#
        );
        let program =
            Program::new(&main).library("main", "algo", "pub mod gcd { pub const N: u8 = 1; }");
        program.library("main", "gcd", "pub const N: u8 = 2;")
    };
    assert_eq!(program("").printed_unbundled(), "13");
    assert!(run(&program("").text(), "--edition 2021").is_err());
    assert_same(&program("use algo::gcd;"), "13", &[2021]);

    let program = with_two_called_util().dependency("main", "util", Bundled("util".into()));
    assert!(run(&program.text(), "--edition 2021").is_err());
}

#[test]
fn a_macro_may_build_a_use_of_a_dependency() {
    let library = "macro_rules! all { ($c:ident) => { pub use $c::{self, *}; } } all!(leaf);";
    let program =
        Program::over(library, r#"fn main() { print!("{}", lib::one() + lib::leaf::one()) }"#);
    assert_same(&program.library("lib", "leaf", "pub fn one() -> u8 { 1 }"), "2", &EDITIONS[1..]);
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
fn an_import_that_would_bring_a_crate_along_is_refused() {
    let main = r#"fn gcd() -> u8 { gcd::N }
        mod sol { use crate::gcd; use algo::*; pub fn f() -> u8 { gcd() + gcd::N } }
        fn main() { print!("{}", sol::f()) }"#;
    let program =
        Program::new(main).library("main", "algo", "pub mod gcd { pub const N: u8 = 1; }");
    let program = program.library("main", "gcd", "pub const N: u8 = 2;");
    assert_eq!(program.printed_unbundled(), "3");
    program.assert_refused("main/root.rs:2: this would also import the crate gcd");
}
