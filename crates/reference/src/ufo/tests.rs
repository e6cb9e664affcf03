use super::*;

#[test]
fn the_statement_s_examples_hold() {
    assert_eq!([0b10001010, 0b1101011000, 0b1000].map(ufos), [2, 0, 1]);
    let totals = [5, 42, 64, 128, 256].map(|n| (1..=n).map(ufos).sum::<u64>());
    assert_eq!(totals, [5, 45, 59, 122, 249]);
    for (n, blocks) in [(408, &[2, 2, 2, 3][..]), (460_288, &[3, 5, 2, 9]), (5, &[1, 1, 1])] {
        assert_eq!(blocks_of(&Integer::from(n)), blocks);
        assert_eq!(number_of(blocks), n);
    }
}

fn check_dp_up_to(last: u64) {
    let mut total = 0;
    for n in 1..=last {
        total += ufos(n);
        assert_eq!(by_digits(&n.into()), total, "n = {n}");
    }
}

#[test]
fn the_dp_agrees_with_enumeration() {
    check_dp_up_to(1 << 12);
}

#[test]
#[ignore = "takes seconds: .ci/run runs it"]
fn the_dp_agrees_with_a_longer_enumeration() {
    check_dp_up_to(1 << 16);
}

#[test]
fn the_formula_and_the_families_agree_with_the_dp() {
    for bits in 70..140 {
        for blocks in [&[bits][..], &[1, bits], &[1, 1, bits]] {
            assert_eq!(by_family(blocks), Some(blocks_of(&by_digits(&number_of(blocks)))));
        }
    }
    let rng = &mut crate::Rng::with_seed(1);
    let inputs = (1..200).map(|size| generate(rng, size));
    for blocks in inputs.filter(|blocks| blocks.iter().sum::<u64>() < 3_000) {
        let n = number_of(&blocks);
        assert_eq!(by_formula(&n), by_digits(&n), "{blocks:?}");
    }
}
