//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

use judge::submissions::{assert_submissions, Coverage};
use reference::{line, pixels, Rng};

fn cases() -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(1);
    let noise = (0..100_000).map(|_| rng.u8(..)).collect();
    let mut bitmaps = vec![noise, vec![0x55; 100_000], vec![0xff; 100_000]];
    bitmaps.extend((1..60).map(|size| pixels::generate(rng, 4 * size)));
    let case =
        |bitmap: &Vec<u8>| (line([bitmap.len()]) + &line(bitmap), line(pixels::encode(bitmap)));
    bitmaps.iter().map(case).collect()
}

fn check(coverage: Coverage) {
    let cases = cases();
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    cases.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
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
