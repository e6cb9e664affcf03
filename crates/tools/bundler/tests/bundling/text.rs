//! What stays of the text of a solver and its libraries, in every layout of their files.

use crate::program::{EDITIONS, Program, run};
use bundler::Dependency::Bundled;

const MAIN: &str = include_str!("layouts/main.rs");
const MID: &str = include_str!("layouts/mid_lib.rs");

#[test]
fn a_tricky_solver_bundles_for_every_edition() {
    let program = Program::new(&format!("\u{feff}{}", MAIN.replace('\n', "\r\n")))
        .library("main", "tricky", "extern crate mid_lib as m;\npub fn own() -> u32 { m::two() }")
        .library("main", "mid_lib", &MID.replace('\n', "\r\n"))
        .library("mid_lib", "base_lib", "pub fn one() -> u32 { 1 } // base, no newline")
        .dependency("tricky", "mid_lib", Bundled("mid_lib".into()))
        .dependency("main", "base", Bundled("base_lib".into()));
    let files = [
        ("mid_lib/shapes.rs", "pub fn square(x: u32) -> u32 { double!(x * x) / 2 }"),
        ("main/flat.rs", "mod r#in;\npub fn get() -> u32 { self::r#in::get() }"),
        ("main/flat/in.rs", "use base::*;\npub fn get() -> u32 { one() + 10 }"),
        ("main/nested/mod.rs", "mod leaf;\npub use self::leaf::get;"),
        ("main/nested/leaf.rs", "pub fn get() -> u32 { crate::flat::get() + mid_lib::two() }"),
        ("main/else/where.rs", "mod near;\npub use self::near::get;"),
        (
            "main/else/near.rs",
            "use mid_lib::{self, two};\npub fn get() -> u32 { two() + mid_lib::two() }",
        ),
        ("main/inline/deep.rs", "pub fn get() -> u32 { super::six() + 1 }"),
    ];
    let program = files.iter().fold(program, |program, (path, text)| program.file(path, text));
    let expected = "[1, 2, 4, 11, 13, 4] 13 crate::two() /// kept\n    mod indented;\n\
                    mod quoted; crate::x\n  #[cfg(test)] 字 3\n";
    assert_eq!(program.printed_unbundled(), expected);
    let text = program.assert_prints(expected, &EDITIONS);
    for kept in ["solver's doc stays", "// mod fake;"] {
        assert_eq!(text.matches(kept).count(), 1, "{kept} in:\n{text}");
    }
    for gone in
        ["doc goes", "no newline", "absent", "Unused", "only_for_tests", "only for tests", "\r"]
    {
        assert!(!text.contains(gone), "{gone} in:\n{text}");
    }
    assert_eq!(run(&text, "--edition 2021 --deny unused").as_deref(), Ok(expected));
}

#[test]
fn a_solver_in_one_file_stays_as_it_was_written() {
    let main = "use lib::{a::f, *};\n\n// A comment.\nfn main() {\n    print!(\"{}\", f() + lib::a::f());\n}\n";
    let text =
        Program::over("pub mod a { pub fn f() -> u8 { 1 } }", main).assert_prints("2", &[2015]);
    assert!(text.split_once("\n\n").unwrap().1.starts_with(main), "{text}");
    assert_eq!(
        Program::over("pub fn f() {}", "fn main() {}").text().split_once("\n\n").unwrap().1,
        "fn main() {}\n"
    );
}

#[test]
fn a_library_s_lints_and_its_code_that_is_off_do_no_harm() {
    let library = r#"//! Doc.
        #![deny(missing_docs)] #![cfg_attr(not(test), forbid(unused))]
        #[cfg(false)] mod gone; #[cfg(not(any(true, unix)))] mod gone_too;
        /// Doc.
        #[deny(dead_code)] pub struct S { /** Doc. */ pub unread: u8 }"#;
    let main = r#"fn main() { let _ = lib::S { unread: 0 }; print!("1") }"#;
    Program::over(library, main).assert_prints("1", &[2021]);
}

#[test]
fn a_feature_is_settled_wherever_it_is_tested() {
    let library = r#"macro_rules! cfg_select { ($test:meta => $yes:block _ => $no:block) => {
            if cfg!($test) $yes else $no } }
        macro_rules! with { (#[$attribute:meta]) => { #[$attribute] const N: u8 = 3; } }
        with!(#[cfg(all(feature = "on", not(feature = "off")))]);
        pub fn f() -> u8 { let feature = "on"; N + feature.len() as u8 * cfg_select! { feature = "on" => { 10 } _ => { 0 } } }"#;
    let program = Program::over(library, r#"fn main() { print!("{}", lib::f()) }"#);
    program.feature("lib", "on").assert_prints("23", &[2021]);
}

#[test]
fn a_field_a_variant_or_an_arm_that_is_off_is_removed_and_a_true_cfg_too() {
    let library = r#"pub struct S { #[cfg(feature = "off")] pub gone: u8, #[cfg(feature = "on")] pub n: u8 }
        pub enum E { #[cfg(feature = "off")] Gone(u8), Kept(#[cfg(test)] Gone, u8) }
        pub fn f() -> u8 {
            let s = S { #[cfg(feature = "off")] gone: 1, #[cfg(not(feature = "off"))] n: 2 };
            match E::Kept(s.n) { #[cfg(feature = "off")] E::Gone(n) => n, E::Kept(n) => n }
        }"#;
    let program = Program::over(library, r#"fn main() { print!("{}", lib::f()) }"#);
    let text = program.feature("lib", "on").assert_prints("2", &[2021]);
    assert!(!text.to_lowercase().contains("gone") && !text.contains("cfg"), "{text}");
}

#[test]
fn libraries_lose_their_comments_from_the_last_until_the_file_fits() {
    let library = |why| {
        format!("pub fn f() {{\n    // {why}\n    let _ = \"a\n    b\"; /* c */\n\n    ()\n}}")
    };
    let program = Program::new("fn main() { first::f(); last::f() }")
        .library("main", "first", &library("One reason."))
        .library("main", "last", &library("Another."));
    let text_within = |bytes| program.bundle_within(bytes).unwrap().program.text;
    let whole = text_within(usize::MAX);
    assert!(whole.contains(&library("Another.")) && whole == text_within(whole.len()), "{whole}");
    let shorter = text_within(whole.len() - 1);
    assert!(shorter.contains(&library("One reason.")), "{shorter}");
    assert!(shorter.contains("pub fn f() {\n\tlet _ = \"a\n    b\";\n\n\t()\n}"), "{shorter}");
}
