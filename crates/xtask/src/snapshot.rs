//! The harness behind each solver's `tests/fixtures.rs`.

use crate::cases::{self, Expected};
use crate::compare::{difference, excerpt};
use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

/// Runs `program`, the solver in `crate_folder`, on each of its fixtures.
///
/// The fixture's own answer is checked first, so that accepting a snapshot cannot
/// bless a wrong one. The snapshot then pins the exit status, stdout and stderr.
pub fn assert_fixtures(crate_folder: &str, program: &str) {
    let (crate_folder, program) = (Path::new(crate_folder), Path::new(program));
    let folder = crate_folder.join("../../fixtures").join(program.file_name().unwrap());
    let cases = cases::find(&folder).unwrap();
    assert!(!cases.is_empty(), "{folder:?} has no cases");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(crate_folder.join("tests/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Shown only if the test fails.
    println!("If a changed snapshot is right, accept it with `just snapshots`.");
    for case in cases {
        let name = &case.name;
        let expected = case.expected().unwrap_or_else(|error| panic!("{name}: {error}"));
        let Output { status, stdout, stderr } = run(program, File::open(&case.input).unwrap());
        let (answer, expected_status) = match expected {
            Expected::Answer(answer) => (answer, 0),
            Expected::Refusal => (Vec::new(), 2),
        };
        let stderr = String::from_utf8_lossy(&stderr);
        assert_eq!(status.code(), Some(expected_status), "{name}: {stderr}");
        if let Some(difference) = difference(&answer, &stdout) {
            panic!("{name}: {difference}");
        }
        let stdout = match stdout.len() {
            ..2000 => format!("{:?}", String::from_utf8_lossy(&stdout)),
            len => format!("{len} bytes, ending in {}", excerpt(&stdout, len)),
        };
        let snapshot = format!("status: {expected_status}\nstdout: {stdout}\nstderr: {stderr:?}");
        settings.bind(|| insta::assert_snapshot!(name.as_str(), snapshot));
    }
}

/// Checks that `program` answers `input`, which is too large to commit, with exactly
/// `answer` and no warning.
pub fn assert_answer(program: &str, input: &str, answer: &str) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let Output { status, stdout, stderr } = run(program.as_ref(), file);
    assert_eq!((status.code(), String::from_utf8_lossy(&stderr).as_ref()), (Some(0), ""));
    assert!(stdout == answer.as_bytes(), "{:?}", difference(answer.as_bytes(), &stdout));
}

fn run(program: &Path, input: File) -> Output {
    Command::new(program).stdin(input).output().unwrap()
}
