//! The ways to name a solver.

use crate::project::Project;
use xtask::workspace::Workspace;

#[test]
fn a_name_a_path_or_an_ending_picks_a_solver() {
    let project = Project::empty();
    for name in ["a", "cf-118a", "cf-18a", "cf-118b"] {
        project.solver(name, "", "fn main() {}");
        project.case(&format!("{name}/1"), "", "");
    }
    project.write("crates/reference/Cargo.toml", "[package]\nname = 'reference'\nedition = '2021'");
    project.write("crates/reference/src/bin/cf-18a-reference.rs", "");
    let mut workspace = Workspace::load(&project.path("")).unwrap();
    let absolute = project.path("crates/cf-18a/Cargo.toml");
    let cases = [
        ("", "a", "a"),
        ("", "118A", "cf-118a"),
        ("", "b", "cf-118b"),
        ("", "crates/cf-118a/src/main.rs", "cf-118a"),
        ("", "fixtures/cf-118b/", "cf-118b"),
        ("", "crates/reference/src/bin/cf-18a-reference.rs", "cf-18a"),
        ("crates/cf-118b/src", ".", "cf-118b"),
        ("crates/cf-118b/src", "../../../fixtures/a/1.in", "a"),
        ("crates/a", absolute.to_str().unwrap(), "cf-18a"),
        ("", "18a", "\"18a\" fits several solvers: cf-118a, cf-18a"),
        (
            "",
            "crates",
            "there is no solver \"crates\"; the solvers are a, cf-118a, cf-118b, cf-18a",
        ),
    ];
    for (folder, given, expected) in cases {
        workspace.called_from = project.path(folder);
        let found = workspace.full_name(given).map_or_else(|error| error.to_string(), Into::into);
        assert_eq!(found, expected);
    }
    project.run("--from crates/cf-118b/src fixtures main.rs").expect(0, &["cf-118b/1"]);
    project.run("test -- -p 118b -- --list").expect(0, &["cf_118b", "0 tests"]);
}
