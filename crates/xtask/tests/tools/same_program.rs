//! Programs written to trip a bundler, each run from the workspace and from its bundle.

use crate::project::{Project, printed};
use judge::compiler::{rustc, succeed};
use rayon::prelude::*;
use std::process::Command;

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
        "io-fast-s-privates",
        "",
        r#"use io_fast::*;
        macro_rules! writeln { ($($x:tt)*) => { compile_error!("leaked") } }
        trait Mine { fn discard(&mut self) {} fn token(&self) -> u8 { 3 } }
        impl Mine for Writer<'_> { fn discard(&mut self) { self.line(-1) } }
        impl Mine for Scanner<'_> {}
        fn main() { run("", |input, output| { output.line(7); output.discard(); Ok(output.put(input.token())) }); }
        "#,
        "7\n-1\n3",
    ],
    [
        "optional-for-another-target",
        "",
        r#"fn main() { io_fast::run("", |_, output| {
            #[cfg(ONLINE_JUDGE)] output.put((1, [2.5]));
            #[cfg(not(ONLINE_JUDGE))] output.put("1 2.5");
            Ok(()) }); }"#,
        "1 2.5",
    ],
];

#[test]
fn each_bundle_prints_what_its_binary_does_in_every_edition() {
    let project = Project::with_io_fast();
    for [name, library, main, printed] in PROGRAMS {
        project.library(&format!("{name}-lib"), "[lib]\nname = 'lib'", library);
        let dependencies =
            format!("{name}-lib = {{ path = '../{name}-lib' }}\nio-fast.workspace = true");
        project.solver(name, &dependencies, main);
        project.case(&format!("{name}/a"), "", printed);
    }
    project.run("bundle").expect(0, &[]);
    project.run("fixtures").expect(0, &[]);
    PROGRAMS.par_iter().for_each(|[name, _, _, expected]| {
        let files =
            ["submit.rs", "short.rs"].map(|file| project.path(format!("crates/{name}/{file}")));
        for source in files.iter().filter(|file| file.exists()) {
            let text = std::fs::read_to_string(source).unwrap();
            let dropped =
                text.replace("allow(unused", "").replace("unused_must_use", "").to_lowercase();
            assert!(!dropped.contains("unused"), "{text}");
            // 2024 would ask the library for `unsafe(no_mangle)`.
            let newest = if text.contains("no_mangle") { 2021 } else { 2024 };
            for flags in [
                "--edition 2015".into(),
                "--edition 2018".into(),
                format!("--edition {newest} --cfg ONLINE_JUDGE"),
            ] {
                let program = project.path(name);
                succeed(&mut rustc("rustc", &flags, source, &program)).expect(&text);
                assert_eq!(printed(&mut Command::new(program)).1, *expected, "{flags}\n{text}");
            }
        }
    });
}

#[test]
fn a_library_of_another_edition_is_checked_for_what_changed() {
    let project = Project::empty();
    let library = "pub fn same() {}\npub fn differs() -> usize { [1_u8].into_iter().map(|x| size_of_val(&x)).sum() }";
    project.library("old", "", library);
    project.edit("crates/old/Cargo.toml", "2021", "2018");
    project.solver("x", "old = { path = '../old' }", "fn main() { old::same() }");
    assert!(!project.run("bundle").expect(0, &[]).contains("warning"));
    project.edit("crates/x/src/main.rs", "same()", "differs();");
    project
        .run("bundle")
        .expect(2, &["old is of edition 2018 and the solver of 2021", "into_iter"]);
}

#[test]
fn a_name_that_a_glob_may_hide_is_refused() {
    let project = Project::empty();
    project.library("graph", "", "pub mod graph { pub fn f() {} } pub fn f() {}");
    let main = "mod m { pub use ::graph::graph; } use m::*; fn main() { graph::f() }";
    project.solver("x", "graph = { path = '../graph' }", main);
    project.run("bundle").expect(2, &["`graph::` could mean the library, or a module"]);
}
