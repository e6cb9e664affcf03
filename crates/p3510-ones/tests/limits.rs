//! The largest inputs that the statement allows.

use reference::{ufo, Rng};

#[test]
fn the_binary_answers_a_million_blocks() {
    let mut rng = Rng::with_seed(1);
    for (first, longest) in [(1, 1000), (2, 1000), (1, 1)] {
        let mut blocks: Vec<u64> = (0..1_000_000).map(|_| rng.u64(1..=longest)).collect();
        blocks[0] = first;
        let (input, answer) = (ufo::text(&blocks), ufo::text(&ufo::sks(&blocks).unwrap()));
        xtask::snapshot::assert_answer(env!("CARGO_BIN_EXE_p3510-ones"), &input, &answer);
    }
}
