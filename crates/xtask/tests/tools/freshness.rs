//! What is judged is what is on the disk, whatever its date.

use crate::project::{Project, printed};
use std::fs::File;
use std::time::{Duration, SystemTime};

fn backdate(project: &Project, path: &str) {
    let long_ago = SystemTime::now() - Duration::from_secs(86_400);
    File::open(project.path(path)).unwrap().set_modified(long_ago).unwrap();
}

#[test]
fn an_older_source_is_built_and_an_unchanged_one_is_not() {
    let project = Project::empty();
    let main = "crates/x/src/main.rs";
    let library = "crates/lib/src/lib.rs";
    project.library("lib", "", "pub const N: u8 = 1;");
    project.solver("x", "lib = { path = '../lib' }", "fn main() { print!(\"{}\", lib::N + 10) }");
    project.skip_bundling("x");
    project.case("x/a", "", "11");
    project.run("fixtures").expect(0, &[]);
    let built_at = || project.target.join("release/x").metadata().unwrap().modified().unwrap();
    let first = built_at();
    assert_eq!(project.run("run x").expect(0, &[]), "11");
    assert_eq!(built_at(), first);

    project.edit(main, "10", "20");
    backdate(&project, main);
    project.run("fixtures").expect(1, &[r#"got "21""#]);

    // A new solver does not vouch for its old library.
    project.edit(library, "1", "2");
    backdate(&project, library);
    project.edit(main, "20", "30");
    assert_eq!(project.run("run x").expect(0, &[]), "32");

    // Nor do the same sources vouch for what Cargo has built from others in between.
    project.edit(main, "30", "40");
    printed(&mut project.command("cargo", "build --release --package x")).expect(0, &[]);
    project.edit(main, "40", "30");
    backdate(&project, main);
    assert_eq!(project.run("run x").expect(0, &[]), "32");
}
