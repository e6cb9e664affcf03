//! Which imports are kept, and what they keep.

use crate::program::Program;
use bundler::Dependency::Unavailable;

#[test]
fn a_module_stays_only_if_its_glob_brings_something_that_is_used() {
    let module = |index| {
        format!(
            "pub mod unused{index} {{ use super::*; use std::fmt::Write; pub struct Unused{index}; }}
            pub use unused{index}::*;\n"
        )
    };
    let used = r#"mod outer { mod inner { pub fn one() -> u8 { 1 } } pub use self::inner::*; } pub use outer::*;
        mod by_method { pub trait T { fn two(&self) -> u8 { 2 } } impl T for u8 {} } pub use by_method::*;
        mod variants { pub enum E { Three = 3 } pub use self::E::*; } pub use variants::*;
        mod foreign { pub use std::fmt::Write as _; } pub use foreign::*;
        pub mod empty {}"#;
    let library = (0..600).map(module).collect::<String>() + used;
    let main = r#"use lib::{empty::*, *};
        fn main() { let mut text = String::new(); text.write_char('4').unwrap();
            print!("{}{}{}{text}", one(), 0_u8.two(), Three as u8) }"#;
    let text = Program::over(&library, main).assert_prints("1234", &[2021]);
    assert!(!text.contains("mod unused") && text.len() < 2000, "{text}");
}

#[test]
fn a_module_with_no_live_code_keeps_neither_imports_nor_macros() {
    let library = "macro_rules! same { () => { 1 } } pub fn one() -> u8 { same!() }
        pub mod m { use far::Trait; macro_rules! same { () => { far::f() } } pub fn f() { same!().g() } }";
    let program =
        Program::over(library, r#"use lib::{m::*, one}; fn main() { print!("{}", one()) }"#);
    program.dependency("lib", "far", Unavailable("too far".into())).assert_prints("1", &[2021]);
}

#[test]
fn what_only_unused_code_needs_of_another_crate_is_dropped() {
    let library = "#[macro_use] extern crate far;
        use far::{Rng, Shuffle as _, Zero, prelude::*};
        pub fn unused() { Rng::new().shuffle() }
        pub struct One;
        impl Zero for One {}
        impl From<far::Big> for One {}
        impl One { pub const N: u8 = 1; }";
    let program = Program::over(library, r#"fn main() { print!("{}", lib::One::N) }"#);
    program.dependency("lib", "far", Unavailable("too far".into())).assert_prints("1", &[2021]);
}

#[test]
fn a_method_or_a_field_keeps_no_free_function() {
    let library = "pub fn len() -> u32 { line!() } pub fn size() -> u32 { line!() }
        mod inner { pub fn area() -> u32 { line!() } } pub use inner::area;
        pub fn end() -> u8 { 2 }
        pub struct Box2 { pub size: u8 } impl Box2 { pub fn area(&self) -> u8 { self.size } }";
    let main = r#"use lib::*;
        fn main() { print!("{}{}{}", [0].len(), (0..end()).count(), Box2 { size: 3 }.area()) }"#;
    Program::over(library, main).assert_prints("123", &[2021]);
}

#[test]
fn a_macro_that_is_never_called_keeps_nothing() {
    let library =
        "pub mod io { pub fn line() { std::io::stdin(); line!(); } pub fn one() -> u8 { 1 } }
        #[macro_export] macro_rules! input { () => { $crate::io::line() } }
        #[macro_export] macro_rules! imported { (a) => { line!() }; () => { $crate::io::line() } }
        #[macro_export] macro_rules! renamed { () => { $crate::io::one() } }";
    let main = r#"#[macro_use] extern crate lib;
        use lib::{imported, io::one, renamed as called};
        fn main() { let input = one(); print!("{input}{}", called!()) }"#;
    let text = Program::over(library, main).assert_prints("11", &[2015, 2021]);
    assert!(!text.contains("stdin") && !text.contains("lib_input"), "{text}");
}

#[test]
fn a_macro_that_is_handed_to_another_is_kept() {
    for call in ["$name!()", "$crate::$name!()", "{ use $crate::$name as it; it!() }"] {
        let library = format!(
            "#[macro_export] macro_rules! one {{ () => {{ 1 }} }}
            #[macro_export] macro_rules! call {{ ($name:ident) => {{ {call} }} }}"
        );
        let main = r#"use lib::*; fn main() { print!("{}", call!(one)) }"#;
        Program::over(&library, main).assert_prints("1", &[2021]);
    }
}

#[test]
fn a_constructor_is_kept_only_by_a_path_that_may_be_of_its_type() {
    let library = "pub struct A<T = u8>(pub T); pub type Same = A;
        impl A { pub fn new() -> A { A(77) } pub fn by_self() -> A { Self::new() } }
        pub struct B; pub type OfB = B; impl OfB { pub fn make() -> u8 { 1 } }";
    let text = |body: &str, printed| {
        let main = format!(
            "use lib::*; fn main() {{ Vec::<u8>::len(&Vec::new()); B::make(); {body}; print!(\"{{}}\", a.0) }}"
        );
        Program::over(library, &main).assert_prints(printed, &[2021])
    };
    assert!(!text("let a = A(1)", "1").contains("77"));
    for body in [
        "let a = A::new()",
        "let a = A::<u8>::new()",
        "let a = Same::new()",
        "let a = A::by_self()",
        "fn f<I: Iterator<Item = A>>(_: I) -> A { <I as Iterator>::Item::new() } let a = f(None.into_iter())",
        "use lib::A as C; let a = C::new()",
        "macro_rules! m { ($T:ident) => { $T::new() } } let a = m!(A)",
        "macro_rules! m { ($it:ident) => { type $it = A; } } m!(C); let a = C::new()",
        "macro_rules! m { ($B:ident :: $f:ident) => { A::$f() } } let a = m!(B::new)",
    ] {
        text(body, "77");
    }
}
