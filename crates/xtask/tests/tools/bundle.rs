//! `just bundle`: what it writes, what it warns of, and what it refuses.

use crate::project::{Project, printed, repository};
use judge::compiler::{rustc, succeed};
use std::process::Command;
use xtask::bundle::{self, FileKind};
use xtask::workspace::Workspace;

const MAIN: &str = r##"//! The solver's doc stays.
#![forbid(unsafe_code)]
// mod fake; use crate::fake; include!("fake");
use mid_lib::{self, shapes::*};
use base::one as uno;
mod flat;
mod nested;
#[path = "else/where.rs"]
mod moved;
mod inline { pub mod deep; pub fn six() -> u32 { mid_lib::two() * 3 } }
#[cfg(test)]
mod absent;

fn main() {
    let text = r#"mod quoted; crate::x
  #[cfg(test)] 字"#;
    let all = [uno(), mid_lib::two(), square(2), flat::get(), nested::get(), moved::get()];
    println!("{:?} {} {}", all, inline::six() + inline::deep::get(), ::mid_lib::TEXT);
    println!("{} {}", text, tricky::own() + mid_lib::base_lib::one());
}
"##;

const MID: &str = r#"//! A library's doc goes.
#![no_std]
pub use base_lib;
#[macro_use]
mod macros {
    macro_rules! double { ($x:expr) => { $x * $crate::two() * base_lib::one() }; }
}
pub mod shapes;
/** A library's doc goes. */
pub const TEXT: &str = "crate::two() /// kept
    mod indented;";
pub(crate) fn hidden() -> u32 { ::base_lib::one() }
pub fn two() -> u32 { crate::hidden() + base_lib::one() } // a last comment
#[cfg(all(test, unix))]
mod tests { include!("only for tests"); }
#[test]
fn only_for_tests() {}
pub struct Unused;
impl Unused {
    #[cfg(test)]
    fn only_for_tests() {}
    #[cfg(not(test))]
    pub fn outside_tests() {}
}"#;

fn tricky() -> Project {
    let project = Project::empty();
    let base = "base-lib = { path = '../base-lib' }";
    project.library("base-lib", "", "pub fn one() -> u32 { 1 } // base, no newline");
    project.library("mid-lib", base, &MID.replace('\n', "\r\n"));
    project.library("test-helper", "", "pub fn only_for_tests() {}");
    let manifest = "mid-lib = { path = '../mid-lib' }\n\
                    base = { package = 'base-lib', path = '../base-lib' }\n\
                    [dev-dependencies]\ntest-helper = { path = '../test-helper' }";
    project.solver("tricky", manifest, &format!("\u{feff}{}", MAIN.replace('\n', "\r\n")));
    let files = [
        ("mid-lib/src/shapes.rs", "pub fn square(x: u32) -> u32 { double!(x * x) / 2 }"),
        ("tricky/src/lib.rs", "extern crate mid_lib as m;\npub fn own() -> u32 { m::two() }"),
        ("tricky/src/flat.rs", "mod r#in;\npub fn get() -> u32 { self::r#in::get() }"),
        ("tricky/src/flat/in.rs", "use base::*;\npub fn get() -> u32 { one() + 10 }"),
        ("tricky/src/nested/mod.rs", "mod leaf;\npub use self::leaf::get;"),
        (
            "tricky/src/nested/leaf.rs",
            "pub fn get() -> u32 { crate::flat::get() + mid_lib::two() }",
        ),
        ("tricky/src/else/where.rs", "mod near;\npub use self::near::get;"),
        (
            "tricky/src/else/near.rs",
            "use mid_lib::{self, two};\npub fn get() -> u32 { two() + mid_lib::two() }",
        ),
        ("tricky/src/inline/deep.rs", "pub fn get() -> u32 { super::six() + 1 }"),
    ];
    files.iter().for_each(|(path, text)| project.write(format!("crates/{path}"), text));
    project
}

#[test]
fn a_tricky_solver_bundles_for_every_edition() {
    let project = tricky();
    let expected = "[1, 2, 4, 11, 13, 4] 13 crate::two() /// kept\n    mod indented;\n\
                    mod quoted; crate::x\n  #[cfg(test)] 字 3\n";
    project.run("run tricky").expect(0, &[expected]);
    project.run("bundle").expect(0, &["crates/tricky/submit.rs ("]);
    let text = project.read("crates/tricky/submit.rs");
    assert!(text.starts_with("// A title <https://example.com/a> (@generated"), "{text}");
    for kept in ["solver's doc stays", "// mod fake;"] {
        assert_eq!(text.matches(kept).count(), 1, "{kept} in:\n{text}");
    }
    for gone in [
        "doc goes",
        "no newline",
        "absent",
        "Unused",
        "only_for_tests",
        "only for tests",
        "\r",
        "a project",
    ] {
        assert!(!text.contains(gone), "{gone} in:\n{text}");
    }
    for edition in [2015, 2018, 2021, 2024] {
        let flags = format!("--edition {edition}");
        let program = project.path("program");
        let source = project.path("crates/tricky/submit.rs");
        let warnings = succeed(&mut rustc("rustc", &flags, &source, &program)).unwrap();
        assert!(warnings.is_empty() || !judge::compiler::warnings_are_denied(), "{warnings}");
        assert_eq!(printed(&mut Command::new(program)).1, expected);
    }
}

#[test]
fn what_cannot_be_bundled_is_named() {
    let project = Project::empty();
    project.solver("user", "lib = { path = '../lib' }", "fn main() { lib::f(); }");
    let elsewhere = Project::empty();
    elsewhere.library("far", "", "");
    let far = format!("far = {{ path = {:?} }}", elsewhere.path("crates/far"));
    let cases = [
        ("itertools = '0.14'", "", "lib depends on itertools, from outside the workspace"),
        (far.as_str(), "", "far, from outside the workspace: move it into crates/"),
        (
            "",
            "#[cfg_attr(unix, path = \"a.rs\")] mod m;",
            "lib.rs:1: cfg_attr picks this module's file",
        ),
        ("", "\ninclude!(\"x.rs\");", "lib.rs:2: include! needs more"),
        ("", "fn f() { print!(\"{}\", include_str!(\"x\")) }", "lib.rs:1: include_str! needs"),
        ("", "const A: &str = env!(\"HOME\");", "lib.rs:1: env! needs"),
        ("", "pub fn f() { println!(\"{}\", line!()) }", "lib.rs:1: line! gives another value"),
        (
            "",
            "macro_rules! m { () => { #[macro_export] macro_rules! n { () => {} } } }",
            "#[macro_export] must",
        ),
        (
            "",
            "pub fn f() { dbg!() } #[macro_export] macro_rules! dbg { () => {} }",
            "dbg! could mean two",
        ),
        ("", "mod lost;", "lib.rs:1: module lost has no file"),
        ("", "#[path = \"lib.rs\"] mod again;", "lib.rs is a module of itself"),
        ("", "fn f() {}\nfn {}", "lib.rs:2: expected identifier"),
    ];
    let refusal = || {
        let workspace = Workspace::load(&project.path("")).unwrap();
        let refusal = bundle::source(&workspace, &workspace.solvers[0], FileKind::Submit);
        format!("{:#}", refusal.unwrap_err())
    };
    for (dependency, source, message) in cases {
        project.library("lib", dependency, source);
        assert!(refusal().contains(message), "no {message:?} in {}", refusal());
    }
    project.write("crates/lib/build.rs", "fn main() {}");
    assert!(refusal().contains("lib has a custom-build target"));
}

#[test]
fn what_would_be_a_hidden_wrong_answer_gets_a_warning() {
    let project = Project::with_io_fast();
    let body = [
        ("output.line(1); println!(\"2\"); ", "println! overtakes"),
        ("let _ = std::io::stdin().lines();", "stdin() misses"),
        ("if input.has_more()? { output.line(1); std::process::exit(0) }", "process::exit loses"),
        (
            "if input.has_more()? { output.flush()?; output.put(1); std::process::exit(0) }",
            "process::exit loses",
        ),
        (
            "if input.has_more()? { output.flush()?; } if input.has_more()? { std::process::exit(0) }",
            "process::exit",
        ),
        ("output.flush()?; if input.has_more()? { std::process::exit(0) }", ""),
        ("eprintln!(\"{} println!()\", line!()); // print!()", ""),
    ];
    project.under_run("risky", &body.map(|(code, _)| code).join("\n"));
    project.solver(
        "plain",
        "io-fast.workspace = true",
        "fn main() { println!(\"{:?}\", std::io::stdin()) }",
    );
    // The second time, from what the first recorded.
    for _ in 0..2 {
        let report = project.run("bundle").expect(0, &[]);
        for (line, (_, warning)) in (2..).zip(body).filter(|(_, (_, warning))| !warning.is_empty())
        {
            assert!(
                report.contains(&format!("crates/risky/src/main.rs:{line}: {warning}")),
                "{report}"
            );
        }
        assert_eq!(report.matches("warning").count(), 5, "{report}");
    }
    assert!(
        project.read("crates/plain/submit.rs").len() < 200
            && !project.path("crates/plain/short.rs").exists()
    );
    project.under_run("risky", &format!("// {}", "x".repeat(50_000)));
    let report = project.run("bundle risky").expect(0, &[]);
    let advice = "too long for Luogu (50000), Codeforces (64000); crates/risky/short.rs (5";
    assert!(report.contains(advice) && report.contains(" bytes) fits Codeforces\n"), "{report}");
}

#[test]
fn features_are_as_cargo_sets_them_for_the_solver_alone() {
    let project = Project::empty();
    let library = r#"#[cfg(feature = "extra")] pub fn f() -> u8 { 1 }
        #[cfg(not(feature = "extra"))] pub fn f() -> u8 { 2 }
        #[cfg(feature = "text")] const UNUSED: &str = include_str!("absent");
        #[cfg_attr(feature = "extra", path = "on.rs")] pub mod m;"#;
    let features = "itoa = { version = '1', optional = true }\n[features]\nextra = []\ntext = []";
    project.library("lib", features, library);
    project.write("crates/lib/src/on.rs", "pub const N: u8 = 3;");
    project.write("crates/lib/src/m.rs", "pub const N: u8 = 4;");
    project.write("Cargo.lock", std::fs::read(repository().join("Cargo.lock")).unwrap());
    let main = r#"#[cfg(feature = "local")] mod tester;
        fn main() {
            #[cfg(feature = "local")] print!("x");
            print!("{} {} {}", lib::f(), lib::m::N, cfg!(feature = "fast"));
        }"#;
    let own = "[features]\nlocal = []\nfast = []";
    let on =
        format!("lib = {{ path = '../lib', features = ['extra'] }}\n{own}\ndefault = ['fast']");
    project.solver("on", &on, main);
    project.solver("off", &format!("lib = {{ path = '../lib' }}\n{own}"), main);
    project.case("on/a", "", "1 3 true");
    project.case("off/a", "", "2 4 false");
    // A file is written only if it passes its case, built alone.
    let written = ["refreshed crates/on/submit.rs", "refreshed crates/off/submit.rs"];
    project.run("fixtures").expect(0, &written);
}
