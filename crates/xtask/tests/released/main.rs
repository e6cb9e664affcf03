//! The promise of release 4de55c1: what its `just new` wrote keeps working.
//!
//! `files` is that command's output, with the reference changed to use `rug`. Neither it
//! nor this test may be edited to suit a later release, so they share no code with others.

use std::fs;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

/// The files at or below `root/part`, by their paths from `root`.
fn files(root: &Path, part: &str) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let entries = WalkDir::new(root.join(part)).into_iter().map(Result::unwrap);
    let paths = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    paths.map(|path| (path.strip_prefix(root).unwrap().into(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_solver_from_the_release_works_with_every_tool() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let released = files(&here.join("tests/released/files"), "");
    let today = ["Cargo.toml", "Cargo.lock", "README.md", ".config", "crates"]
        .map(|part| files(&here.join("../.."), part))
        .concat();

    // The folder stays, and unchanged files keep their dates, so that Cargo rebuilds little.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released");
    let (project, wanted) = (folder.join("project"), [today, released.clone()].concat());
    fs::create_dir_all(&project).unwrap();
    for file in files(&project, "").into_iter().filter(|file| !wanted.contains(file)) {
        let path = project.join(file.0);
        fs::remove_file(&path).unwrap();
        path.ancestors().skip(1).try_for_each(fs::remove_dir).expect_err("the top is not empty");
    }
    for (path, bytes) in wanted.iter().filter(|file| !project.join(&file.0).exists()) {
        fs::create_dir_all(project.join(path).parent().unwrap()).unwrap();
        fs::write(project.join(path), bytes).unwrap();
    }

    let check = |program: &str, arguments: &str, status: i32, part: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&project);
        command.env("CARGO_TARGET_DIR", folder.join("target")).env("INSTA_UPDATE", "no");
        let output = command.output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.code() == Some(status) && text.contains(part), "{arguments}: {text}");
    };
    let tool = env!("CARGO_BIN_EXE_xtask");
    check(tool, "bundle released-sum", 0, "crates/released-sum/submit.rs");
    check(tool, "fixtures released-sum", 0, "1 passed, 0 failed");
    check(tool, "stress released-sum --seconds 1 --seed 1", 0, "agreed with its reference");
    check(tool, "judges released-sum", 0, "AC");
    check("cargo", "test --package released-sum", 0, "test fixtures ... ok");
    for (path, bytes) in &released {
        assert!(fs::read(project.join(path)).unwrap() == *bytes, "{path:?} was changed");
    }

    // The snapshot and the answer are both still read.
    let snapshot = project.join("crates/released-sum/tests/snapshots/sample.snap");
    fs::write(&snapshot, fs::read_to_string(&snapshot).unwrap().replace("3", "4")).unwrap();
    check("cargo", "test --package released-sum", 101, "test fixtures ... FAILED");
    fs::write(project.join("fixtures/released-sum/sample.out"), "4\n").unwrap();
    check(tool, "fixtures released-sum", 1, "0 passed, 1 failed");
}
