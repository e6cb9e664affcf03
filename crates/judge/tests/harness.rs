//! The snapshot harness fails where the local judge would. Shell scripts play the solver.

use std::fs;
use std::os::unix::fs::PermissionsExt;

/// Why the harness fails on `script`, with these `keys` and these fixture `files`.
fn failure(keys: &str, script: &str, files: &[&str]) -> String {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let limits = "time-limit-ms = 1\nmemory-limit-mib = 64\noutput-limit-mib = 1";
    let table = format!("[package.metadata.judge]\ntitle = ''\nlink = ''\n{limits}\n{keys}");
    let manifest = write("crates/x/Cargo.toml", &table);
    write("crates/x/no", "#!/bin/sh\necho never >&2; exit 1");
    let program = write("target/debug/x", &format!("#!/bin/sh\n{script}"));
    files.iter().for_each(|file| drop(write(&format!("fixtures/x/{file}"), "1\n")));
    let test =
        || judge::snapshot::assert_fixtures(manifest.trim_end_matches("Cargo.toml"), &program);
    *std::panic::catch_unwind(test).unwrap_err().downcast().unwrap()
}

/// One test, since a script that another thread has open for writing cannot be run.
#[test]
fn each_failure_is_reported() {
    let pair = &["a.in", "a.out"][..];
    let cases = [
        ("", "sleep 600", pair, "TLE"),
        ("", "yes", pair, "OLE"),
        ("", "echo 2", pair, "WA"),
        ("", "cat", &["a.in"], "there is no answer"),
        ("", "cat", &["notes.txt"], "has no cases"),
        ("", "cat", &["a/b.in", "a/b.out", "a__b.in", "a__b.out"], "a/b.in\" and \""),
        ("checker = 'no'", "cat", pair, "the checker rejects it: never"),
        ("output-file = 'x.out'", "cat", pair, "it did not write \"x.out\""),
        ("output-file = '../x'", "cat", pair, "not a plain file name"),
        ("compare = 'words'", "cat", pair, "expected `lines` or `tokens`"),
        ("float-tolerance = -1.0", "cat", pair, "must be 0 or more"),
        ("float-tolerance = 1\ncompare = 'lines'", "cat", pair, "compares tokens"),
    ];
    for (keys, script, files, reason) in cases {
        let message = failure(keys, script, files);
        assert!(message.contains(reason), "no {reason:?} in {message}");
    }
}
