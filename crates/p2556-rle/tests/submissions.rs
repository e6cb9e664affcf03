//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

use reference::{line, pixels, Rng};

fn case(bitmap: &[u8]) -> (String, String) {
    (line([8 * bitmap.len()]) + &line(bitmap), line(pixels::encode(bitmap)))
}

fn cases() -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(1);
    let mut cases = vec![case(&(0..10_000).map(|_| rng.u8(..)).collect::<Vec<_>>())];
    while cases.len() < 60 {
        let bitmap = pixels::generate(rng, cases.len());
        // The statement rules out the runs that would be split.
        if pixels::encode(&bitmap).iter().all(|segment| segment % 128 < 127) {
            cases.push(case(&bitmap));
        }
    }
    cases
}

judge::submission_tests!(cases);

/// Luogu's limit of 50,000 bytes is known only second-hand, so the file leaves a margin.
#[test]
fn submit_rs_is_short_enough_and_not_packed() {
    let text = include_str!("../submit.rs");
    assert!(text.len() <= 48_000 && text.lines().all(|line| line.len() <= 200));
}
