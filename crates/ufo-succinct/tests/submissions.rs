//! The solver, `submit.rs` and `short.rs`, on random inputs and at the statement's limit.

use judge::submissions::{assert_submissions, Coverage};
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

fn check(coverage: Coverage) {
    let cases = cases();
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    cases.iter().for_each(|(input, answer)| judge::snapshot::assert_answer(program, input, answer));
    assert_submissions(env!("CARGO_MANIFEST_DIR"), program, coverage, &cases);
}

#[test]
fn both_files_answer_and_suit_the_oldest_and_newest_editions() {
    check(Coverage::Quick);
}

#[test]
#[ignore = "builds in every edition, on Rust 1.63 too: .ci/run runs it"]
fn both_files_answer_in_every_build() {
    check(Coverage::Full);
}
