//! The largest input that the statement allows.

use reference::{line, pixels, Rng};

#[test]
fn the_binary_answers_80_000_pixels() {
    let mut rng = Rng::with_seed(1);
    let bitmap: Vec<u8> = (0..10_000).map(|_| rng.u8(..)).collect();
    let (input, answer) = (line([80_000]) + &line(&bitmap), line(pixels::encode(&bitmap)));
    xtask::snapshot::assert_answer(env!("CARGO_BIN_EXE_p2556-rle"), &input, &answer);
}
