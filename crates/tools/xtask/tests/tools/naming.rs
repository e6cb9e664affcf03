//! The ways to name a solver.

use crate::project::Project;
use std::fs::File;
use std::time::{Duration, SystemTime};
use xtask::workspace::Workspace;

fn edit(project: &Project, solver: &str, hours_ago: u64) {
    let main = File::open(project.path(format!("crates/{solver}/src/main.rs"))).unwrap();
    main.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours_ago)).unwrap();
}

#[test]
fn a_name_a_path_or_an_ending_picks_a_solver() {
    let project = Project::empty();
    for name in ["a", "cf-118a", "cf-18a", "cf-118b"] {
        project.solver(name, "", "fn main() {}");
        project.case(&format!("{name}/1"), "", "");
        edit(&project, name, 24);
    }
    project.write("crates/reference/Cargo.toml", "[package]\nname = 'reference'\nedition = '2021'");
    project.write("crates/reference/src/bin/cf-18a-reference.rs", "");
    let mut workspace = Workspace::load(&project.path("")).unwrap();
    let absolute = project.path("crates/cf-18a/Cargo.toml");
    let cases = [
        ("", "a", "a"),
        ("", "118A", "cf-118a"),
        (
            "",
            "b",
            "\"b\" fits only cf-118b, which was not edited in the last five hours: give its whole name",
        ),
        ("", "crates/cf-118a/src/main.rs", "cf-118a"),
        ("", "fixtures/cf-118b/", "cf-118b"),
        ("", "crates/reference/src/bin/cf-18a-reference.rs", "cf-18a"),
        ("crates/cf-118b/src", ".", "cf-118b"),
        ("crates/cf-118b/src", "../../../fixtures/a/1.in", "a"),
        ("crates/a", absolute.to_str().unwrap(), "cf-18a"),
        ("", "18a", "cf-18a"),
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
    project.write("crates/cf-118b/src/main.rs", r#"#[test] fn t() { print!("B is tested") }"#);
    project.run("test -- -p 118b -- --nocapture").expect(0, &["B is tested"]);
}

#[test]
fn a_whole_part_or_a_recent_edit_picks_a_solver() {
    let project = Project::empty();
    for name in ["p2556-rle", "cf-2099e", "cf-2100e", "abc300-e"] {
        project.solver(name, "", "fn main() {}");
        edit(&project, name, 24);
    }
    let workspace = Workspace::load(&project.path("")).unwrap();
    let found =
        |given| workspace.full_name(given).map_or_else(|error| error.to_string(), Into::into);
    assert_eq!([found("P2556"), found("abc300")], ["p2556-rle", "abc300-e"]);
    assert!(found("p255").contains("no solver") && found("cf").contains("several"));
    assert!(found("e").ends_with("several solvers: abc300-e, cf-2099e, cf-2100e"));
    project.run("copy").expect(2, &["name a solver: none was edited in the last five hours"]);
    edit(&project, "p2556-rle", 0);
    assert!(found("le").contains("no solver"));
    edit(&project, "cf-2099e", 2);
    edit(&project, "cf-2100e", 1);
    assert_eq!(found("e"), "cf-2100e");
    project.run("run e").expect(0, &["\"e\" means cf-2100e"]);

    project.solver("e", "", "fn main() {}");
    assert_eq!(Workspace::load(&project.path("")).unwrap().full_name("e").unwrap(), "e");
    edit(&project, "e", 24);
    project.run("run e").expect(2, &["\"e\" may mean cf-2100e, or the older solver crates/e"]);
}

#[test]
fn a_checker_for_a_short_name_makes_no_new_solver() {
    let project = Project::empty();
    project.solver("cf-2100f1", "", "fn main() {}");
    project.run("new f1 --checker").expect(2, &["\"f1\" may mean cf-2100f1: give the whole name"]);
    assert!(!project.path("crates/f1").exists());
}
