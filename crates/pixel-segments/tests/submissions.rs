//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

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

judge::submission_tests!(cases);

/// Luogu's limit of 50,000 bytes is known only second-hand, so the file leaves a margin.
#[test]
fn submit_rs_is_short_enough_and_not_packed() {
    let text = include_str!("../submit.rs");
    assert!(text.len() <= 48_000 && text.lines().all(|line| line.len() <= 200));
}
