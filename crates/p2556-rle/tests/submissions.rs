//! The solver and its two generated files, on the largest inputs that the statement allows.

use reference::{line, pixels, Rng};

#[test]
fn every_build_answers_80_000_pixels() {
    let mut rng = Rng::with_seed(1);
    let bitmap: Vec<u8> = (0..10_000).map(|_| rng.u8(..)).collect();
    let large = [(line([80_000]) + &line(&bitmap), line(pixels::encode(&bitmap)))];
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    large.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
    judge::submissions::assert_portable(env!("CARGO_MANIFEST_DIR"), program, 350, &large);
}
