//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

use reference::{ufo, Rng};
use ufo_succinct::{sks, Rep};

fn cases() -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(1);
    let mut cases = Vec::new();
    let mut add = |n: &[u64], answer: Vec<u64>| cases.push((ufo::text(n), ufo::text(&answer)));
    for (first, longest) in [(1, 1000), (2, 1000), (1, 3), (1, 1)] {
        let mut n: Vec<u64> = (0..1_000_000).map(|_| rng.u64(1..=longest)).collect();
        n[0] = first;
        add(&n, ufo::sks(&n).unwrap());
    }
    for size in 1..60 {
        let n = ufo::generate(rng, size);
        add(&n, ufo::sks(&n).unwrap());
        // No reference reaches these, so `short.rs` and the tuned algorithm check each other.
        let n = ufo::generate_huge(rng, size);
        add(&n, sks(&Rep::new(n.clone()).unwrap()).collect());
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
