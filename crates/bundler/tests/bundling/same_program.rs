//! Programs written to trip a bundler.

use crate::program::{Program, run};
use bundler::Layout;
use rayon::prelude::*;

/// A name, a library that the solver knows as `lib`, the solver, and what it prints.
/// Whatever is called `unused` must be dropped.
const PROGRAMS: &[[&str; 4]] = &[
    [
        "solver-macro",
        r#"pub fn f() { println!("std") }"#,
        r#"//! Doc.
        #![deny(unused_must_use)]
        macro_rules! println { ($x:expr) => { print!("own {} ", $x) } }
        fn main() { println!(1); lib::f() }"#,
        "own 1 std\n",
    ],
    [
        "crate-private",
        r#"pub mod a { pub mod b { pub struct S; impl S { pub(crate) fn m(&self) -> u8 { 1 } } } }
        macro_rules! n { () => { impl a::b::S { pub(crate) fn n(&self) -> u8 { 1 } } } }
        n!();
        pub(crate) fn drop(_: u8) { print!("leaked") }
        pub fn own() -> u8 { drop(0); a::b::S.m() + a::b::S.n() }"#,
        r#"use lib::{a::b::S, *};
        trait T { fn m(&self) -> u8 { 5 } fn n(&self) -> u8 { 6 } }
        impl T for S {}
        fn main() { drop(String::new()); print!("{}{}{}", S.m(), S.n(), own()) }"#,
        "leaked562",
    ],
    [
        "macro-by-use-and-path",
        r#"pub fn two() -> u8 { crate::add!(1) + add!(0) - 1 }
        mod inner {
            #[macro_export] macro_rules! add { ($x:expr) => { $x + $crate::ONE }; ($x:expr, $y:expr) => { $x + $crate::add!($y) } }
            #[rustfmt::skip] #[macro_export(local_inner_macros)] macro_rules! twice { ($x:expr) => { add!(add!($x)) } }
            #[macro_export] macro_rules! unused { () => { $crate::unused_too() } }
        }
        pub const ONE: u8 = 1;
        pub fn unused_too() {}"#,
        r#"use lib::add;
        mod m { use lib::{twice as t}; pub fn f() -> u8 { t!(1) + lib::add!(0) } }
        fn main() { print!("{} {} {} {}", add!(1, 2), lib::twice!(5), m::f(), lib::two()) }"#,
        "4 7 4 2",
    ],
    [
        "macro-use",
        r#"#[macro_export] macro_rules! outer { ($x:expr) => { inner!($x) + crate::CALLERS } }
        #[macro_export] macro_rules! inner { ($x:expr) => { $crate::id($x) } }
        #[macro_export] macro_rules! mine { () => { 0 } }
        #[macro_export] macro_rules! line { () => { 9 } }
        pub fn id(x: u8) -> u8 { x }"#,
        r#"mod early { pub fn f() -> u8 { outer!(1) + l::id(0) } }
        #[macro_use] extern crate lib as l;
        const CALLERS: u8 = 10;
        macro_rules! mine { () => { 3 } }
        fn main() { print!("{} {} {}", early::f(), mine!(), l::line!()) }"#,
        "11 3 9",
    ],
    [
        "shared-name",
        r#"pub mod lib { pub fn f() -> u8 { 1 } } pub fn f() -> u8 { 2 }"#,
        r#"use lib::lib;
        mod m { pub fn f() -> u8 { lib::f() } }
        fn main() { print!("{}{}{}", lib::f(), ::lib::f(), m::f()) }"#,
        "122",
    ],
    [
        "function-s-name",
        r#"pub fn lib() -> u8 { 1 } pub fn f() -> u8 { 2 }"#,
        r#"use lib::lib; fn main() { print!("{}{}", lib(), lib::f()) }"#,
        "12",
    ],
    [
        "own-module",
        r#"mod util { pub fn f() -> u8 { 2 } } pub use util::f;"#,
        r#"mod lib { pub fn f() -> u8 { 1 } } mod util { pub fn f() -> u8 { 3 } }
        fn main() { print!("{}{}", lib::f(), ::lib::f()); use self::util as lib2; print!("{}", lib2::f()) }"#,
        "123",
    ],
    [
        "lints",
        r#"mod m { pub fn f() -> u8 { unsafe { std::mem::zeroed() } } } pub fn f() -> u8 { m::f() }"#,
        "#!/usr/bin/env run-rust\n#![deny(unreachable_pub)]\n#![forbid(unsafe_code)]\nfn main() { print!(\"{}\", lib::f()) }",
        "0",
    ],
    [
        "called-without-a-name",
        r#"use std::fmt::Write as _;
        pub struct Noisy; type Alias = Noisy;
        impl Drop for Alias { fn drop(&mut self) { print!("dropped") } }
        impl Iterator for Noisy { type Item = u8; fn next(&mut self) -> Option<u8> { None } fn count(self) -> usize { 4 } }
        impl Noisy { pub fn write_fmt(&self, _: std::fmt::Arguments) { print!("w") } pub fn unused(&self) {} }
        pub trait Ext { fn name(&self) -> u8 { 1 } fn call(&self) -> u8 { self.name() } fn unused(&self); }
        impl Ext for u8 { fn name(&self) -> u8 { 2 } fn unused(&self) {} }
        const SHOWN: u8 = 7; const WIDTH: usize = 3; const UNUSED: u8 = 0;
        pub fn text() -> String { let mut s = String::new(); write!(s, "{SHOWN:0WIDTH$}").unwrap(); s }
        pub fn make() -> Noisy { Noisy }
        #[no_mangle] pub extern "C" fn linked() -> u8 { 5 }
        pub fn through_linker() -> u8 { unsafe { crate::by_symbol() } }
        extern "C" { #[link_name = "linked"] fn by_symbol() -> u8; }
        pub struct Unused; impl Drop for Unused { fn drop(&mut self) {} }"#,
        r#"use lib::*;
        fn main() { write!(make(), ""); print!("{} {} {} {}", make().count(), 0_u8.call(), text(), through_linker()) }"#,
        "wdroppeddropped4 2 007 5",
    ],
    [
        "inferred-and-foreign",
        r#"mod other { pub struct Range; pub trait Neg {} }
        use std::ops::{Neg, Range};
        pub trait Size { fn size(&self) -> u8 { 1 } }
        impl Size for Range<u8> {}
        #[derive(Default)] pub struct Hidden(u8);
        pub struct Wrap<T>(T);
        impl Wrap<Hidden> { pub fn new() -> Self { Wrap(Hidden(3)) } }
        impl Neg for Wrap<Hidden> { type Output = u8; fn neg(self) -> u8 { self.0.0 } }
        pub fn holder() { impl Size for bool {} }
        #[cfg(ONLINE_JUDGE)] pub fn place() -> u8 { there() }
        #[cfg(not(ONLINE_JUDGE))] pub fn place() -> u8 { 8 }
        fn there() -> u8 { 8 }"#,
        r#"use lib::Size;
        fn main() { print!("{}{}{}{}", (0..1_u8).size(), true.size(), -lib::Wrap::new(), lib::place()) }"#,
        "1138",
    ],
    [
        "traits-and-macro-made",
        r#"pub mod a { pub trait A { fn a(&self) -> u8 { 1 } } impl A for u8 {} }
        pub mod b { pub trait B { fn b(&self) -> u8 { 2 } } impl B for u8 {} }
        pub mod prelude { pub use crate::b::B as _; }
        mod c { pub trait C { fn c(&self) -> u8 { 3 } } impl C for u8 {} }
        mod d { use crate::c::C; pub fn d() -> u8 { 0_u8.c() } }
        pub use d::d;
        macro_rules! declare { ($name:ident) => { pub struct $name; } }
        declare!(Made);
        pub struct Never; pub struct Real; type Alias = Real;
        macro_rules! noisy { ($($t:ty)*) => {$( impl Drop for $t { fn drop(&mut self) { print!("x") } } )*} }
        noisy!(Never Made);
        macro_rules! loud { ($($t:ty)*) => {$( impl Drop for $t { fn drop(&mut self) { print!("y") } } )*} }
        pub struct Idle; loud!(Idle Alias);"#,
        r#"use lib::a as renamed; use self::renamed::*; use lib::{prelude::{*}};
        fn main() { let _made = (lib::Made, lib::Real); print!("{}{}{}", 0_u8.a(), 0_u8.b(), lib::d()) }"#,
        "123xy",
    ],
    [
        "out-of-scope",
        r#"mod a { pub trait Unused { fn new() -> u8 { 0 } } pub struct UnusedToo;
            macro_rules! unused_impls { ($($t:ty)*) => {$( impl Unused for $t {} )*} }
            unused_impls!(u8 UnusedToo);
            thread_local!(static UNUSED: u8 = 0); }
        pub use a::Unused;
        mod b { pub fn new() -> u8 { 1 } } pub use b::new;"#,
        r#"use std::io::*; fn main() { write!(stdout(), "{}", lib::new()).unwrap() }"#,
        "1",
    ],
    [
        "unreached-modules",
        r#"pub fn one() -> u32 { 1 }
        pub mod big { pub fn unused() -> u32 { 0 } }
        pub mod made {
            macro_rules! make { ($f:ident) => { pub fn $f() -> u32 { crate::big::unused() } }; }
            make!(never_called);
        }
        pub mod a { pub struct Node; impl Node { pub fn new() -> u32 { 2 } } pub mod util { pub fn f() -> u32 { 3 } } }
        pub mod treap { pub struct Node; impl Node { pub fn new() -> u32 { crate::big::unused() } } }
        pub mod b { pub fn g() -> u32 { 4 } pub mod util { pub fn f() -> u32 { crate::big::unused() } } }
        mod more { use crate::treap::Node; impl Drop for Node { fn drop(&mut self) { crate::big::unused(); } } }"#,
        r#"use lib::{a::{self, Node}, b::g};
        fn main() { print!("{}{}{}{}", lib::one(), Node::new(), a::util::f(), g()) }
        #[cfg(test)] mod unused { #[test] fn t() { lib::big::unused(); } }"#,
        "1234",
    ],
    [
        "impls-far-away",
        r#"pub mod a { pub struct S; pub struct T; pub trait Zero { fn zero() -> Self; } }
        mod all { pub use crate::a::*; }
        mod by_glob { use crate::all::*; impl Drop for S { fn drop(&mut self) { print!("s") } } }
        mod by_macro {
            macro_rules! noisy { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("t") } } } }
            macro_rules! through { ($m:ident, $t:ty) => { $m!($t); } }
            use crate::a::T as Other; through!(noisy, Other);
            macro_rules! zero { ($($t:ty)*) => {$( impl $crate::a::Zero for $t { fn zero() -> $t { 0 } } )*} }
            zero!(u8 u16);
        }
        mod operators { impl std::ops::Mul<&crate::a::S> for u8 { type Output = u8; fn mul(self, _: &crate::a::S) -> u8 { 7 } } }
        mod own_product {
            macro_rules! number { ($t:ident) => { pub struct $t; impl crate::a::Zero for $t { fn zero() -> $t { $t } } } }
            number!(Unused);
        }
        pub mod picked { pub fn f() -> u8 { 8 } }
        #[macro_export] macro_rules! pick { ($m:ident) => { $crate::$m::f() } }"#,
        r#"use lib::a::{S, T, Zero};
        fn main() { let both = (S, T); print!("{}{}{}", u8::zero(), 1 * &both.0, lib::pick!(picked)) }"#,
        "078st",
    ],
    [
        "paths-of-2018",
        r#"extern crate alloc;
        mod m { use alloc::vec::Vec; use core::cmp::max; enum E { A } use E::*;
            pub fn f() -> usize { let A = A; max(Vec::<u8>::new().len(), 2) } }
        pub use m::f;"#,
        r#"fn main() { print!("{}", lib::f()) }"#,
        "2",
    ],
    [
        "with-io-fast",
        "",
        r#"use io_fast::*;
        macro_rules! writeln { ($($x:tt)*) => { compile_error!("leaked") } }
        trait Mine { fn discard(&mut self) {} fn token(&self) -> u8 { 3 } }
        impl Mine for Writer<'_> { fn discard(&mut self) { self.line(-1) } }
        impl Mine for Scanner<'_> {}
        fn main() { run("", |input, output| {
            output.line(7); output.discard(); output.line(input.token());
            #[cfg(ONLINE_JUDGE)] output.line((1, [2.5]));
            #[cfg(not(ONLINE_JUDGE))] output.line("1 2.5");
            // With only the impl for f32, inference would pick that.
            let x = 1.0 / 3.0;
            Ok(output.put(x)) }); }
        "#,
        "7\n-1\n3\n1 2.5\n0.3333333333333333",
    ],
];

/// Each program, and what it prints. One that uses io-fast comes again over its twin.
fn programs() -> Vec<(Program, &'static str)> {
    let mut programs = Vec::new();
    for [_, library, main, expected] in PROGRAMS {
        if !main.contains("io_fast") {
            programs.push((Program::over(library, main), *expected));
            continue;
        }
        for (root, layout) in [("lib.rs", Layout::Packed), ("twin.rs", Layout::Plain)] {
            let mut program = Program::new(main).library("main", "io_fast", "");
            let io = program.named("io_fast");
            io.root = format!("{}/../io-fast/src/{root}", env!("CARGO_MANIFEST_DIR")).into();
            (io.layout, io.is_io) = (layout, true);
            programs.push((program, *expected));
        }
    }
    programs
}

#[test]
fn each_bundle_prints_the_same_in_the_oldest_edition() {
    programs().par_iter().for_each(|(program, expected)| {
        let text = program.assert_prints(expected, &[2015]);
        let code = text.replace("allow(unused", "").replace("unused_must_use", "");
        assert!(!code.to_lowercase().contains("unused"), "{text}");
    });
}

#[test]
#[ignore = "builds in more editions: .ci/run runs it"]
fn each_program_prints_the_same_unbundled_and_in_later_editions() {
    programs().par_iter().for_each(|(program, expected)| {
        assert_eq!(program.printed_unbundled(), *expected);
        let text = program.assert_prints(expected, &[2018]);
        // 2024 would ask the library for `unsafe(no_mangle)`.
        let newest = if text.contains("no_mangle") { 2021 } else { 2024 };
        let printed = run(&text, &format!("--edition {newest} --cfg ONLINE_JUDGE"));
        assert_eq!(printed.as_deref(), Ok(*expected), "{text}");
    });
}
