//! The solver and its two generated files, on the largest inputs that the statement allows.

use reference::{line, pixels, Rng};

#[test]
fn every_build_answers_100_000_bytes() {
    let mut rng = Rng::with_seed(1);
    let noise = (0..100_000).map(|_| rng.u8(..)).collect();
    let large = [noise, vec![0x55; 100_000], vec![0xff; 100_000]]
        .map(|bitmap| (line([100_000]) + &line(&bitmap), line(pixels::encode(&bitmap))));
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    large.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
    judge::submissions::assert_portable(env!("CARGO_MANIFEST_DIR"), program, 350, &large);
}
