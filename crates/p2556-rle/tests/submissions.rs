//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

use judge::submissions::{assert_submissions, Coverage};
use reference::{line, pixels, Rng};

fn case(bitmap: &[u8]) -> (String, String) {
    (line([8 * bitmap.len()]) + &line(bitmap), line(pixels::encode(bitmap)))
}

fn check(coverage: Coverage) {
    let rng = &mut Rng::with_seed(1);
    let largest = case(&(0..10_000).map(|_| rng.u8(..)).collect::<Vec<_>>());
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    judge::snapshot::assert_answer(program, &largest.0, &largest.1);

    let mut cases = vec![largest];
    while cases.len() < 60 {
        let bitmap = pixels::generate(rng, cases.len());
        // The statement rules out the runs that would be split.
        if pixels::encode(&bitmap).iter().all(|segment| segment % 128 < 127) {
            cases.push(case(&bitmap));
        }
    }
    assert_submissions(env!("CARGO_MANIFEST_DIR"), program, coverage, &cases);
}

#[test]
fn both_files_answer_and_suit_the_oldest_and_newest_editions() {
    check(Coverage::Quick);
}

#[test]
#[ignore = "builds in every edition, on Rust 1.63 too: .ci/run runs it"]
fn both_files_answer_in_every_build() {
    check(Coverage::Full);
}
