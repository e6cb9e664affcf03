//! The solver and its two generated files, on the largest inputs that the statement allows.

use reference::{ufo, Rng};

#[test]
fn every_build_answers_a_million_blocks() {
    let mut rng = Rng::with_seed(1);
    let large = [(1, 1000), (2, 1000), (1, 3), (1, 1)].map(|(first, longest)| {
        let mut blocks: Vec<u64> = (0..1_000_000).map(|_| rng.u64(1..=longest)).collect();
        blocks[0] = first;
        (ufo::text(&blocks), ufo::text(&ufo::sks(&blocks).unwrap()))
    });
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    large.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
    judge::submissions::assert_portable(env!("CARGO_MANIFEST_DIR"), program, 550, &large);
}
