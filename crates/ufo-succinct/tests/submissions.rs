//! The solver and its two generated files, on the largest inputs that the statement allows.

use reference::{line, ufo, Rng};

#[test]
fn every_build_answers_a_million_blocks_that_start_with_10() {
    let mut rng = Rng::with_seed(2);
    let mut blocks: Vec<u64> = (0..1_000_000).map(|_| rng.u64(1..=1000)).collect();
    blocks[0] = 1;
    let answer = line(ufo::sks(&blocks).unwrap()).trim_end().replace(' ', ",");
    let large = [(ufo::text(&blocks), format!("({answer})\n"))];
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    large.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
    judge::submissions::assert_portable(env!("CARGO_MANIFEST_DIR"), program, 550, &large);
}
