//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

use reference::{line, ufo, Rng};
use ufo_succinct::{sks, Rep};

fn case(n: &[u64], answer: Vec<u64>) -> (String, String) {
    (ufo::text(n), format!("({})\n", line(answer).trim_end().replace(' ', ",")))
}

fn cases() -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(2);
    let mut largest: Vec<u64> = (0..1_000_000).map(|_| rng.u64(1..=1000)).collect();
    largest[0] = 1;
    let mut cases = vec![case(&largest, ufo::sks(&largest).unwrap())];
    for size in 1..60 {
        let n = ufo::generate(rng, size);
        cases.push(case(&n, ufo::sks(&n).unwrap()));
        // No reference reaches these, so `short.rs` and the tuned algorithm check each other.
        let n = ufo::generate_huge(rng, size);
        cases.push(case(&n, sks(&Rep::new(n.clone()).unwrap()).collect()));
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
