//! The real binary on every fixture, against its answer and its snapshot.

#[test]
fn fixtures() {
    let program = env!(concat!("CARGO_BIN_EXE_", {{}}));
    judge::snapshot::assert_fixtures(env!("CARGO_MANIFEST_DIR"), program);
}
