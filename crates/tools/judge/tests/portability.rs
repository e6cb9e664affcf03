//! The harness for the files to paste fails where a judge would.

use judge::compiler::{build_alone, command};
use judge::portability::{Coverage, assert_submissions};

#[test]
fn a_short_rs_that_needs_a_newer_edition_is_not_portable() {
    let folder = tempfile::tempdir().unwrap();
    let main = "fn main() {}\n";
    let manifest = "[package]\nname = 'x'\n[package.metadata.judge]\ntitle = ''\nlink = ''\n\
                    time-limit-ms = 1000\nmemory-limit-mib = 64\noutput-limit-mib = 1";
    let files = [
        ("crates/x/Cargo.toml", manifest),
        ("crates/x/src/main.rs", main),
        ("crates/x/submit.rs", main),
        ("crates/x/short.rs", "fn main() { u8::try_from(1_u32).unwrap(); }"),
        ("fixtures/x/a.in", ""),
        ("fixtures/x/a.out", ""),
    ];
    judge::files::save(&files.map(|(path, text)| (folder.path().join(path), text))).unwrap();
    let (solver, source) = (folder.path().join("crates/x"), folder.path().join("main.rs"));
    let (program, _) = build_alone(&mut command("rustc", ""), &source, main).unwrap();
    let [solver, program] = [&solver, &program].map(|path| path.to_str().unwrap());
    let panic =
        std::panic::catch_unwind(|| assert_submissions(solver, program, Coverage::Quick, Vec::new))
            .unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains("--edition 2015") && message.contains("short.rs"), "{message}");
}
