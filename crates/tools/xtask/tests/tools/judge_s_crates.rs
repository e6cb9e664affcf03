//! A judge's crates. A folder of tiny crates stands in for crates.io.

use crate::project::{Project, printed};
use crate::solver_x::script;

const OFFER: &str = "The file to paste is";

fn publish(project: &Project, name: &str, version: &str, manifest_end: &str, source: &str) {
    let folder = format!("published/{name}-{version}");
    let manifest = format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'");
    project.write(format!("{folder}/Cargo.toml"), format!("{manifest}\n{manifest_end}"));
    project.write(format!("{folder}/src/lib.rs"), source);
    project.write(format!("{folder}/.cargo-checksum.json"), r#"{"files":{}}"#);
}

/// Each crate has AtCoder's version, and a later one.
fn project() -> Project {
    let project = Project::empty();
    let source =
        "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'published'";
    project.write(".cargo/config.toml", source);
    for (name, theirs, later) in
        [("petgraph", "0.8.2", "0.8.3"), ("num-integer", "0.1.46", "0.1.47")]
    {
        publish(&project, name, theirs, "", "pub fn old() {}");
        publish(&project, name, later, "", "pub fn old() {} pub fn new() {}");
    }
    let integer = "[dependencies]\nnum-integer = '0.1'";
    publish(&project, "num", "0.4.3", integer, "pub use num_integer as integer;");
    publish(&project, "rand", "0.9.2", "", "pub fn old() {}");
    publish(&project, "rand", "0.10.0", "[features]\nlater = []", "pub fn new() {}");
    let fastout = r#"#[cfg(feature = "derive")] pub fn fastout() {}"#;
    publish(&project, "proconio", "0.5.0", "[features]\nderive = []", fastout);
    project
}

fn add_solver(project: &Project, name: &str, dependencies: &str, body: &str) {
    project.solver(name, dependencies, &format!("fn main() {{ {body} }}"));
    project.set_link(name, "https://atcoder.jp/1");
    project.case(&format!("{name}/a"), "", "");
}

#[test]
fn the_file_is_built_against_the_judge_s_versions_and_the_manifest_needs_no_pin() {
    let project = project();
    let dependencies = "petgraph = '0.8.3'\nnum = '0.4'";
    add_solver(&project, "x", dependencies, "petgraph::old(); num::integer::old()");
    project.run("fixtures x").expect(0, &[OFFER]);
    for later_call in ["petgraph::new()", "num::integer::new()"] {
        add_solver(&project, "x", dependencies, later_call);
        let parts = ["1 passed", "on AtCoder: CE", "AtCoder has num 0.4.3, petgraph 0.8.2\n"];
        project.run("fixtures x").never("cargo add").expect(1, &parts);
    }
    add_solver(&project, "x", "petgraph = '=0.8.2'", "petgraph::old()");
    project.run("fixtures x").expect(0, &[OFFER]);
}

#[test]
fn one_command_mends_every_version_and_feature() {
    let project = project();
    let add = "cargo add -p x proconio@0.5.0 --features proconio@0.5.0/derive rand@0.9.2";
    for (rand, command) in [
        ("'0.10'", add.to_owned()),
        ("{ version = '0.10', features = ['later'] }", format!("cargo remove -p x rand && {add}")),
    ] {
        let dependencies = format!("petgraph = '0.8.3'\nproconio = '0.5'\nrand = {rand}");
        add_solver(&project, "x", &dependencies, "proconio::fastout(); rand::old()");
        project.run("fixtures x").expect(2, &[&format!("\n    {command}\n")]);
        printed(project.command("sh", "-c").arg(&command)).expect(0, &[]);
        project.run("fixtures x").expect(0, &[OFFER]);
    }
}

#[test]
fn a_new_solver_can_start_from_one_that_uses_the_judge_s_crates() {
    let project = project();
    project.library("judge", "", "");
    add_solver(&project, "x", "petgraph = '0.8'", "petgraph::old()");
    project.run("fixtures x").expect(0, &[OFFER]);
    project.run("new y --like x").expect(0, &["copy of x"]);
    project.set_link("y", "https://atcoder.jp/2");
    project.case("y/a", "", "");
    project.run("fixtures y").expect(0, &[OFFER]);
}

#[test]
fn a_workspace_that_cargo_cannot_resolve_spoils_no_unchanged_file() {
    let project = project();
    add_solver(&project, "x", "petgraph = '0.8.3'", "petgraph::old()");
    project.run("fixtures x").expect(0, &[OFFER]);
    let sound = project.read("crates/x/submit.rs");
    add_solver(&project, "y", "petgraph = '=0.8.2'", "");
    project.run("fixtures x").never(OFFER).expect(2, &["x did not build"]);
    assert_eq!(project.read("crates/x/submit.rs"), sound);
    project.edit("crates/x/src/main.rs", "old()", "old();");
    project.run("fixtures x").expect(2, &["x did not build"]);
    assert!(project.is_stale("crates/x/submit.rs"));
}

#[test]
fn the_judge_s_own_compiler_builds_its_crates_though_rustc_is_set() {
    let project = project();
    add_solver(&project, "x", "petgraph = '0.8.3'", "petgraph::old()");
    let (theirs, calls) = (project.path("crates/x/theirs"), project.path("calls"));
    let rustup = format!("case $1 in toolchain) echo theirs;; which) echo {theirs:?};; esac");
    script(&project, "rustup", &rustup);
    let compile = format!(r#"echo "$@" >> {calls:?}; exec "$REAL_RUSTC" "$@""#);
    script(&project, "theirs", &format!("[ $1 = --version ] && exec echo rustc 1.89.0; {compile}"));
    project.run("fixtures x").never("Not checked").expect(0, &[OFFER]);
    assert!(project.read("calls").contains("petgraph-0.8.2/src/lib.rs"));
}
