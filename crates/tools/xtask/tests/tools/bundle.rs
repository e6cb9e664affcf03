//! `just bundle`: what Cargo's manifests mean for a bundle. The bundler's own tests cover the code.

use crate::project::{Project, repository};

#[test]
fn dependencies_are_known_by_the_names_that_cargo_gives_them() {
    let project = Project::empty();
    project.library("base-lib", "", "pub fn one() -> u8 { 1 }");
    project.library(
        "mid-lib",
        "base-lib = { path = '../base-lib' }\n[lib]\nname = 'mid'",
        "pub use base_lib::one;",
    );
    let manifest =
        "mid-lib = { path = '../mid-lib' }\nbase = { package = 'base-lib', path = '../base-lib' }";
    project.solver("x", manifest, r#"fn main() { print!("{}", base::one() + x::two()) }"#);
    project.write("crates/x/src/lib.rs", "pub fn two() -> u8 { 2 * mid::one() }");
    project.case("x/a", "", "3");
    project.run("fixtures").expect(0, &["refreshed crates/x/submit.rs"]);
    let text = project.read("crates/x/submit.rs");
    assert!(text.starts_with("// A title <https://example.com/a> (@generated"), "{text}");
}

#[test]
fn a_dependency_that_cannot_be_bundled_matters_only_in_kept_code() {
    let project = Project::with_io_fast();
    project.library("apart", "[workspace]", "pub fn f() {}");
    project.edit("Cargo.toml", "[workspace]", "[workspace]\nexclude = ['crates/apart']");
    project.library("scripted", "", "pub fn f() {}");
    project.write("crates/scripted/build.rs", "fn main() {}");
    let manifest =
        "fastrand = '2'\napart = { path = '../apart' }\nscripted = { path = '../scripted' }";
    let library = "pub fn a() { fastrand::bool(); }\npub fn b() { apart::f() }\npub fn c() { scripted::f() }\npub fn d() {}";
    project.library("lib", manifest, library);
    let calling = |name| {
        project.solver("x", "lib = { path = '../lib' }", &format!("fn main() {{ lib::{name}() }}"))
    };
    for (name, refusal) in [
        ("a", "lib.rs:1: lib depends on fastrand, from outside the workspace: if your judge"),
        ("b", "lib.rs:2: lib depends on apart, from outside the workspace: make it a member"),
        ("c", "lib.rs:3: scripted has a custom-build target"),
    ] {
        calling(name);
        project.run("bundle").expect(2, &[refusal]);
    }
    project.edit(
        "crates/lib/src/lib.rs",
        "pub fn d",
        "use fastrand::*; pub fn e() { bool(); } pub fn d",
    );
    calling("e");
    project.run("bundle").expect(1, &["it may lack an import, since lib depends on"]);
    calling("d");
    project.run("bundle").expect(0, &[]);
    project.edit("crates/lib/src/lib.rs", "use fastrand::*; pub fn e() { bool(); }", "");
    project.add_keys("x", "judge-crates = ['fastrand']");
    project.case("x/a", "", "");
    project.run("judges --judge Luogu").expect(0, &["AC"]);

    // The advice works.
    calling("b");
    project.edit("Cargo.toml", "exclude = ['crates/apart']", "");
    project.edit("crates/apart/Cargo.toml", "[workspace]", "");
    project.run("bundle").expect(0, &[]);
}

#[test]
fn a_solver_that_uses_no_io_fast_gets_none_and_a_long_file_is_named() {
    let project = Project::with_io_fast();
    project.solver("plain", "io-fast.workspace = true", "fn main() { println!() }");
    project.run("bundle").expect(0, &[]);
    assert!(project.read("crates/plain/submit.rs").len() < 300);
    project.under_run("risky", &format!("// {}", "x".repeat(60_000)));
    project.case("risky/a", "", "");
    project.run("bundle risky").expect(0, &["too long for Luogu (50000), Codeforces (64000). "]);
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

#[test]
fn a_library_of_another_edition_is_checked_for_what_changed() {
    let project = Project::empty();
    let library = "pub fn same() {}
        pub fn differs() -> usize { [1_u8].into_iter().map(|x| size_of_val(&x)).sum() }
        pub fn gen() {}
        pub fn drops() { if let Some(_) = None::<&std::sync::Mutex<u8>>.map(|m| m.lock()).as_ref() {} else { same() } }
        pub mod c { extern \"C\" { fn abs(x: i32) -> i32; } pub fn foreign() { unsafe { abs(1) }; } }";
    project.library("old", "", library);
    project.edit("crates/old/Cargo.toml", "2021", "2018");
    let bundle = |function| {
        project.solver(
            "x",
            "old = { path = '../old' }",
            &format!("fn main() {{ old::{function}(); }}"),
        );
        project.edit("crates/x/Cargo.toml", "2021", "2024");
        project.run("bundle")
    };
    let editions = "old is of edition 2018 and the solver of 2024";
    bundle("same").never("one edition").expect(0, &[]);
    bundle("differs").expect(2, &["old/src/lib.rs:2: `", "into_iter", editions]);
    bundle("r#gen").expect(2, &["old/src/lib.rs:3: `", editions]);
    bundle("drops").expect(2, &["old/src/lib.rs:4: `", "drops in another order", editions]);
    bundle("c::foreign").expect(1, &[editions, "(rustc --edition 2024 -O): CE"]);
}

#[test]
fn a_library_s_other_version_of_a_judge_s_crate_matters_only_in_kept_code() {
    let project = Project::empty();
    for version in [7, 9] {
        let manifest = format!("[package]\nname = 'rand'\nversion = '0.{version}.0'\n[workspace]");
        project.write(format!("far/{version}/Cargo.toml"), manifest);
        project.write(format!("far/{version}/src/lib.rs"), format!("pub const N: u8 = {version};"));
    }
    project.edit("Cargo.toml", "[workspace]", "[workspace]\nexclude = ['far']");
    let rand =
        |version| format!("rand = {{ version = '0.{version}', path = '../../far/{version}' }}");
    project.library(
        "lib",
        &rand(7),
        "pub const A: u8 = 1;\npub mod old { pub const B: u8 = rand::N; }",
    );
    let main = r#"fn main() { print!("{}{}", lib::A, rand::N) }"#;
    project.solver("x", &format!("lib = {{ path = '../lib' }}\n{}", rand(9)), main);
    project.add_keys("x", "judge-crates = ['rand']");
    project.case("x/a", "", "19");
    project.run("bundle").expect(0, &["The file to paste"]);
    project.edit("crates/x/src/main.rs", "lib::A", "lib::old::B");
    project.run("bundle").expect(2, &["lib.rs:2: lib needs rand ^0.7, and the file gets ^0.9"]);
}

#[test]
fn a_library_loses_its_comments_and_gets_tabs_only_if_it_must() {
    let project = Project::empty();
    let library = format!(
        "/// Does it.\npub fn f() {{\n    // {}\n    let _ = 1;\n}}",
        "why ".repeat(13_000)
    );
    project.library("lib", "", &library);
    project.solver("x", "lib = { path = '../lib' }", "fn main() { lib::f() }");
    project.set_link("x", "https://atcoder.jp/a");
    project.run("bundle").expect(0, &[]);
    assert!(project.read("crates/x/submit.rs").contains(&library));
    project.set_link("x", "https://luogu.com/a");
    project.run("bundle").expect(0, &[]);
    assert!(project.read("crates/x/submit.rs").contains("{\npub fn f() {\n\tlet _ = 1;\n}"));
}
