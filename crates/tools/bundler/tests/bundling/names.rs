//! A name means in the bundle what it meant in its crate, or else the bundle does not build.

use crate::program::{EDITIONS, Program};
use bundler::Dependency::Bundled;

const MAKES_A_MODULE: &str = "macro_rules! make { () => { mod made {} } } make!();";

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
fn a_glob_hides_a_dependency_unless_a_macro_leaves_that_in_doubt() {
    let program = |import: &str, more: &str| {
        let main = format!(
            r#"use algo::*;
            mod sol {{ use super::*; {import} pub fn f() -> u8 {{ gcd::N }} }}
            fn main() {{ print!("{{}}{{}}", sol::f(), ::gcd::N + algo::gcd::N) }} {more}"#
        );
        let program =
            Program::new(&main).library("main", "algo", "pub mod gcd { pub const N: u8 = 1; }");
        program.library("main", "gcd", "pub const N: u8 = 2;")
    };
    assert_same(&program("", ""), "13", &EDITIONS[1..]);
    program("", MAKES_A_MODULE)
        .assert_refused("main/root.rs:2: gcd could mean a crate, or what a `*` brings");
    assert_same(&program("use algo::gcd;", MAKES_A_MODULE), "13", &[2021]);

    let program = with_two_called_util().dependency("main", "util", Bundled("util".into()));
    assert_same(&program, "12", &EDITIONS);
}

#[test]
fn a_rival_that_a_macro_or_a_cfg_makes_is_never_passed_over() {
    for rival in [
        "macro_rules! make { ($n:ident) => { use algo::$n; } } make!(gcd);",
        "macro_rules! all { () => { pub mod inner { pub use algo::gcd; } } } all!(); use inner::gcd;",
        "#[cfg(unix)] use algo::gcd;",
        "#[cfg(windows)] use algo::gcd;",
    ] {
        let program = Program::new(&format!(r#"{rival} fn main() {{ print!("{{}}", gcd::N) }}"#))
            .library("main", "algo", "pub mod gcd { pub const N: u8 = 1; }")
            .library("main", "gcd", "pub const N: u8 = 2;");
        assert_same(&program, if rival.contains("windows") { "2" } else { "1" }, &[2021]);
    }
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
fn an_import_of_a_function_brings_no_crate_along() {
    let program = |more: &str| {
        let main = r#"fn gcd() -> u8 { gcd::N }
            mod sol { use crate::gcd; use algo::*; pub fn f() -> u8 { gcd() + gcd::N } }
            fn main() { print!("{}", sol::f()) }"#;
        Program::new(&format!("{main} {more}"))
            .library("main", "algo", "pub mod gcd { pub const N: u8 = 1; }")
            .library("main", "gcd", "pub const N: u8 = 2;")
    };
    assert_same(&program(""), "3", &[2021]);
    program(MAKES_A_MODULE).assert_refused("main/root.rs:2: this would also import the crate gcd");
}

#[test]
fn an_import_waits_for_a_name_that_a_private_glob_brings_first() {
    let library = "use self::a::*; pub use self::c::*; use self::d::b as c;
        mod d { pub use crate::e::b; } mod e { pub mod b { pub use crate::a::*; } }
        pub mod a { pub mod m { pub const N: u8 = 1; } } pub fn m() -> u8 { m::N }";
    let main = r#"use lib::m; fn main() { print!("{}{}", m(), m::N) }"#;
    assert_same(&Program::over(library, main), "11", &EDITIONS);
}
