//! When the generated files are written, and when they are not.

use crate::project::{Project, printed};
use std::os::unix::fs::PermissionsExt;

#[test]
fn judging_refreshes_the_files_or_says_why_not() {
    let project = Project::with_io_fast();
    project.under_run("x", "output.line(input.read::<u8>(\"n\")? + 1);");
    project.case("x/a", "1", "2");
    let (main, submit, short) = ("crates/x/src/main.rs", "crates/x/submit.rs", "crates/x/short.rs");
    project.run("fixtures").expect(0, &["refreshed crates/x/submit.rs and crates/x/short.rs"]);
    assert!(
        !project.read(short).contains("unsafe")
            && !project.read(short).contains("Readable for char")
    );

    // With no change, no compiler runs.
    project.write("bin/rustc", "#!/bin/sh\necho compiled >&2; exit 1");
    std::fs::set_permissions(project.path("bin/rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    let without_rustc = || printed(project.tool("bundle").env("PATH", &path));
    without_rustc().expect(0, &[short]);
    project.write(submit, "edited");
    without_rustc().expect(2, &["compiled"]);

    project.edit(main, "input.read::<u8>(\"n\")? + 1", "input.read::<char>(\"n\")?");
    project.run("fixtures").expect(1, &["refreshed"]);
    project.edit("crates/io-fast/src/twin.rs", "bad or missing", "no good");
    project.case("x/a", "1", "1");
    project.run("fixtures").expect(0, &["refreshed crates/x/short.rs\n"]);
    project.run("judges --short --judge Hydro").expect(0, &["AC"]);

    project.edit(main, "\"n\"", "env!(\"CARGO_PKG_NAME\")");
    let stale = format!("the stale {submit} and {short}: {main}:2: env! needs more");
    project.run("fixtures").expect(0, &[&stale, "1 passed"]);
    project.solver("x", "io-fast.workspace = true", "fn main() {}");
    project.run("bundle").expect(0, &[]);
    assert!(!project.path(short).exists());
    project.under_run("x", "");
    project.write(short, "mine");
    assert!(!project.run("bundle").expect(0, &[]).contains("warning"));
    project.run("judges --short --judge Hydro").expect(1, &["CE"]);
    assert_eq!(project.read(short), "mine");
}
