//! What users stored with each release still opens: manifests, fixtures, snapshots and headings.
//!
//! `tests/released/format-N` holds what the tools of that format wrote, and is never edited. Below
//! the heading of most generated files there is only a stub, which no checksum fits.

use crate::project::{Project, repository};
use judge::snapshot::assert_fixtures;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Every stored problem is to add up a list, from a file or from standard input.
const SUM: &str = r#"fn main() {
    let file = std::fs::read_to_string("sum.in").ok();
    let text = file.clone().unwrap_or_else(|| std::io::read_to_string(std::io::stdin()).unwrap());
    let sum: i64 = text.split_whitespace().skip(1).flat_map(str::parse::<i64>).sum();
    let path = if file.is_some() { "sum.out" } else { "/dev/stdout" };
    std::fs::write(path, format!("{sum}\n")).unwrap();
}"#;

/// `kept_aside` counts the generated files that no checksum shows to be unedited.
fn assert_opens(format: u8, kept_aside: usize) {
    let project = Project::empty();
    for library in ["io-fast", "judge", "xtask"] {
        project.library(library, "", "");
    }
    project.edit("crates/io-fast/Cargo.toml", "edition", "version = '0.1.0'\nedition");
    let stored = repository().join(format!("crates/tools/xtask/tests/released/format-{format}"));
    let files = WalkDir::new(&stored).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.is_file()).collect();
    let place = |file: &Path| project.path(file.strip_prefix(&stored).unwrap());
    let mut solvers = Vec::new();
    for file in &files {
        project.write(place(file), fs::read(file).unwrap());
        if file.ends_with("Cargo.toml") {
            let folder = place(file).with_file_name("");
            project.write(folder.join("src/main.rs"), SUM);
            project.write(folder.join("checker.rs"), "fn main() {}");
            project.write(folder.join("interactor.rs"), "fn main() {}");
            solvers.push(folder);
        }
    }
    let passed = format!("{} passed, 0 failed", solvers.len());
    project
        .run("fixtures")
        .warns(0, "under [package.metadata.judge]; the keys are")
        .warns(kept_aside, "edited: its text is kept in")
        .expect(0, &[&passed]);

    let program = project.build("--release").into_iter().find_map(|it| it.executable).unwrap();
    for folder in &solvers {
        assert!(project.read(folder.join("submit.rs")).contains(SUM));
        assert!(!folder.join("short.rs").exists());
        assert_fixtures(folder.to_str().unwrap(), program.as_str());
    }
    for file in files.iter().filter(|file| file.extension().unwrap() != "rs") {
        assert!(project.read(place(file)) == project.read(file), "{file:?} was changed");
    }
    // A snapshot that was not found would have been recorded under another name.
    let is_snapshot = |path: &Path| path.parent().is_some_and(|it| it.ends_with("snapshots"));
    let now = WalkDir::new(project.path("crates")).into_iter().map(|it| it.unwrap().into_path());
    assert_eq!(
        now.filter(|path| is_snapshot(path)).count(),
        files.iter().filter(|path| is_snapshot(path)).count()
    );
}

#[test]
fn format_1_opens() {
    assert_opens(1, 0);
}

#[test]
fn format_2_opens() {
    assert_opens(2, 6);
}

#[test]
fn format_3_opens() {
    assert_opens(3, 6);
}

#[test]
fn format_4_opens() {
    assert_opens(4, 1);
}

#[test]
fn format_5_opens() {
    assert_opens(5, 0);
}

#[test]
fn format_6_opens() {
    assert_opens(6, 0);
}
