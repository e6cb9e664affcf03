//! What `io_fast::run` does with arguments and streams, seen through one real solver.

use std::io::Write;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_pixel-segments");
const SAMPLE: &str = "../../fixtures/pixel-segments/sample.in";
const ANSWER: &str = "130 1 129 2 129 9 136\n";

/// The status, stdout and stderr of a shell `script` in which `$0` is the solver.
fn shell(script: &str) -> (i32, String, String) {
    let output = Command::new("sh").args(["-c", script, PROGRAM, SAMPLE]).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn assert_fails(script: &str, status: i32, cause: &str) {
    let (actual, stdout, stderr) = shell(script);
    assert_eq!((actual, stdout.as_str(), stderr.lines().count()), (status, "", 1), "{stderr}");
    assert!(stderr.contains(cause), "{stderr}");
}

#[test]
fn typed_input_is_answered_without_an_end_of_file() {
    let mut command = Command::new(PROGRAM);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    for byte in "\u{feff}3\n210\u{a0}0 255\n".bytes() {
        keyboard.write_all(&[byte]).unwrap();
    }
    assert_eq!(child.wait_with_output().unwrap().stdout, ANSWER.as_bytes());
}

#[test]
fn one_argument_is_a_file_or_a_call_for_help() {
    assert_eq!(shell(r#""$0" "$1""#), (0, ANSWER.into(), "".into()));
    for flag in ["-h", "--help"] {
        let (status, help, _) = shell(&format!(r#""$0" {flag}"#));
        assert!(status == 0 && help.starts_with("Input:") && help.contains(ANSWER.trim_end()));
    }
    assert_fails(r#""$0" "$1" "$1""#, 2, "too many arguments");
    assert_fails(r#""$0" missing.in"#, 1, r#"cannot open "missing.in""#);
    assert_fails(r#""$0" ."#, 1, "directory");
}

#[test]
fn endless_tokens_are_refused() {
    assert_fails(r#"yes 7 | tr -d '\n' | "$0""#, 2, "too long");
    assert_fails(r#"printf '%05000d 1 1 1 1 1 1 1 1' 8 | "$0""#, 2, "4 KiB");
    assert_fails(r#""$0" < /dev/zero"#, 2, "too long");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let script = r#"(echo 200000; yes 85) | { "$0"; echo "status $?" >&2; } | head -c1"#;
    assert_eq!(shell(script), (0, "1".into(), "status 0\n".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    assert_fails(r#""$0" "$1" > /dev/full"#, 1, "cannot write the output");
    assert_eq!(shell(r#""$0" < /dev/null 2> /dev/full"#).0, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_data_and_not_the_count() {
    let script = r#"ulimit -v 65536; echo 100000000 1 2 | "$0""#;
    assert_fails(script, 2, "100000000 bytes were declared and 2 given");
    assert_fails(r#"(echo 100000000; yes 1) | (ulimit -v 8192; "$0")"#, 1, "out of memory");
}
