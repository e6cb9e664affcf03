//! The promise of each release: what its tools wrote keeps working.
//!
//! `files` is the output of `just new` at 4de55c1, with the reference changed to use `rug`.
//! `format-2` is that of `just new` and `just listen` at 49040dd, with one solver changed to
//! make each of io-fast's public calls. `format-3` is that of be87232, with its new keys added.
//! Of each generated file only the heading is kept, over a stub, since it is generated again
//! before anything builds it. The exception is that of `v3-like`, whose checksum still holds.
//!
//! Neither the files nor these checks may be edited to suit a later release, so they share no
//! code with other tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use walkdir::WalkDir;

type Files = Vec<(PathBuf, Vec<u8>)>;

/// The files at or below `root/part`, by their paths from `root`.
fn files(root: &Path, part: &str) -> Files {
    let entries = WalkDir::new(root.join(part)).into_iter().map(Result::unwrap);
    let paths = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    paths.map(|path| (path.strip_prefix(root).unwrap().into(), fs::read(path).unwrap())).collect()
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("released")
}

/// Lays out today's workspace with the files of `release` in it, and returns those files.
/// The tests share one folder and its builds, so they take turns.
fn lay_out(release: &str) -> (Files, MutexGuard<'static, ()>) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let released = files(&here.join("tests/released").join(release), "");
    let today = ["Cargo.toml", "Cargo.lock", "README.md", ".config", "crates"]
        .map(|part| files(&here.join("../.."), part))
        .concat();

    // The folder stays, and unchanged files keep their dates, so that Cargo rebuilds little.
    let project = folder().join("project");
    let wanted = [today, released.clone()].concat();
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
    (released, turn)
}

fn check(program: &str, arguments: &str, status: i32, part: &str) {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder().join("project"));
    command.env("CARGO_TARGET_DIR", folder().join("target")).env("INSTA_UPDATE", "no");
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.code() == Some(status) && text.contains(part), "{arguments}: {text}");
}

#[test]
#[ignore = "builds a second workspace: .ci/run runs it"]
fn a_solver_from_the_release_works_with_every_tool() {
    let (released, _turn) = lay_out("files");
    let project = folder().join("project");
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

#[test]
#[ignore = "builds a second workspace: .ci/run runs it"]
fn each_kind_of_solver_from_the_second_release_works_with_every_tool() {
    let (released, _turn) = lay_out("format-2");
    let project = folder().join("project");
    let tool = env!("CARGO_BIN_EXE_xtask");
    for name in ["v2-plain", "v2-checked", "v2-interactive", "v2-sent", "v2-calls"] {
        check(tool, &format!("fixtures {name}"), 0, "1 passed, 0 failed");
        check(tool, &format!("bundle {name}"), 0, &format!("crates/{name}/submit.rs"));
        check(tool, &format!("judges {name} --judge Hydro"), 0, "AC");
        check(tool, &format!("judges {name} --judge Luogu --short"), 0, "AC");
        check("cargo", &format!("test --package {name} --test fixtures"), 0, "fixtures ... ok");
    }
    check(tool, "stress v2-plain --seconds 1 --seed 1", 0, "agreed with its reference");
    check(tool, "stress v2-checked --seconds 1 --seed 1", 0, "was accepted");
    check(tool, "stress v2-interactive --seconds 1 --seed 1", 0, "was accepted");

    // A generated file is still taken for one, and so follows its solver. Nothing else changes.
    let is_generated = |path: &Path| path.ends_with("submit.rs") || path.ends_with("short.rs");
    for (path, bytes) in released.iter().filter(|file| !is_generated(&file.0)) {
        assert!(fs::read(project.join(path)).unwrap() == *bytes, "{path:?} was changed");
    }
    let read = |file: &str| fs::read_to_string(project.join("crates/v2-plain").join(file)).unwrap();
    let edited = read("src/main.rs").replace("sum::<i64>()", "sum::<i64>() + 1");
    fs::write(project.join("crates/v2-plain/src/main.rs"), &edited).unwrap();
    check(tool, "fixtures v2-plain", 1, "0 passed, 1 failed");
    assert!(read("submit.rs").contains(&edited) && read("short.rs").contains(&edited));

    // The snapshot is still read.
    let snapshot = project.join("crates/v2-sent/tests/snapshots/sample-1.snap");
    let changed = fs::read_to_string(&snapshot).unwrap().replace("\"7", "\"8");
    fs::write(&snapshot, changed).unwrap();
    check("cargo", "test --package v2-sent --test fixtures", 101, "test fixtures ... FAILED");
}

#[test]
#[ignore = "builds a second workspace: .ci/run runs it"]
fn each_kind_of_solver_from_the_third_release_works_with_every_tool() {
    let (released, _turn) = lay_out("format-3");
    let project = folder().join("project");
    let tool = env!("CARGO_BIN_EXE_xtask");
    for name in ["v3-plain", "v3-checked", "v3-interactive", "v3-sent", "v3-like"] {
        check(tool, &format!("fixtures {name}"), 0, "1 passed, 0 failed");
        check(tool, &format!("bundle {name}"), 0, &format!("crates/{name}/submit.rs"));
        check(tool, &format!("judges {name} --judge Luogu"), 0, "AC");
        check(tool, &format!("test -- --package {name} --test fixtures"), 0, "fixtures ... ok");
    }
    check(tool, "stress v3-like --seconds 1 --seed 1", 0, "agreed with its reference");
    check(tool, "stress v3-checked --seconds 1 --seed 1", 0, "was accepted");
    check(tool, "stress v3-interactive --seconds 1 --seed 1", 0, "was accepted");
    let is_generated = |path: &Path| path.ends_with("submit.rs") || path.ends_with("short.rs");
    for (path, bytes) in released.iter().filter(|file| !is_generated(&file.0)) {
        assert!(fs::read(project.join(path)).unwrap() == *bytes, "{path:?} was changed");
    }

    // The checksum is still read: a file that matches it is replaced, and a stub is kept aside.
    let read = |file: &str| fs::read_to_string(project.join("crates").join(file)).unwrap();
    let edited = read("v3-like/src/main.rs").replace("0.001", "0.1");
    fs::write(project.join("crates/v3-like/src/main.rs"), &edited).unwrap();
    check(tool, "fixtures v3-like", 1, "the absolute tolerance is 1e-2");
    assert!(read("v3-like/submit.rs").contains(&edited));
    let kept_aside = |name: &str| {
        let all = files(&project.join("crates"), name);
        all.iter().filter(|file| file.0.to_str().unwrap().contains(".edited-")).count()
    };
    assert_eq!(["v3-like", "v3-plain"].map(kept_aside), [0, 2]);

    // The snapshot is still read.
    let snapshot = read("v3-sent/tests/snapshots/sample-1.snap").replace("\"7", "\"8");
    fs::write(project.join("crates/v3-sent/tests/snapshots/sample-1.snap"), snapshot).unwrap();
    check("cargo", "test --package v3-sent --test fixtures", 101, "test fixtures ... FAILED");
}
