//! The solver and its two generated files, on the largest inputs that the statement allows.

use judge::submissions::{assert_submissions, Coverage};
use reference::{line, pixels, Rng};

fn check(coverage: Coverage) {
    let mut rng = Rng::with_seed(1);
    let noise = (0..100_000).map(|_| rng.u8(..)).collect();
    let large = [noise, vec![0x55; 100_000], vec![0xff; 100_000]]
        .map(|bitmap| (line([100_000]) + &line(&bitmap), line(pixels::encode(&bitmap))));
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    large.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
    assert_submissions(env!("CARGO_MANIFEST_DIR"), program, coverage, &large);
}

#[test]
fn both_files_answer_and_suit_every_edition() {
    check(Coverage::Quick);
}

#[test]
#[ignore = "builds in every edition, on Rust 1.63 too: .ci/run runs it"]
fn both_files_answer_in_every_build() {
    check(Coverage::Full);
}
