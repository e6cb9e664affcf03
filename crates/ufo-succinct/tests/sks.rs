//! The block arithmetic against the references, none of which works on blocks.

use reference::{ufo, Rng};
use ufo_succinct::{sks, Rep, MAX_BITS};

fn solve(blocks: &[u64]) -> Vec<u64> {
    let n = Rep::new(blocks.iter().copied()).unwrap();
    let mut answer = sks(&n);
    // `next` and `fold` are separate code: start with one, and finish with the other.
    let mut blocks: Vec<u64> = answer.by_ref().take(3).collect();
    answer.for_each(|block| blocks.push(block));
    assert!(sks(&n).eq(blocks.iter().copied()));
    blocks
}

#[test]
fn every_n_up_to_2_to_the_16_agrees_with_enumeration() {
    let mut total = 0;
    for n in 1..=1 << 16 {
        total += ufo::ufos(n);
        assert_eq!(solve(&ufo::blocks_of(&n.into())), ufo::blocks_of(&total.into()), "n = {n}");
    }
}

#[test]
fn random_numbers_agree_with_the_digit_dp() {
    let rng = &mut Rng::with_seed(1);
    for size in (1..60).cycle().take(600).chain((60..2000).step_by(40)) {
        let blocks = ufo::generate(rng, size);
        assert_eq!(solve(&blocks), ufo::sks(&blocks).unwrap(), "{blocks:?}");
    }
}

#[test]
fn the_correction_reaches_back_across_a_batch() {
    let mut rng = Rng::with_seed(1);
    for count in (500..600).chain(1020..1030) {
        for (first, longest) in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2)] {
            let mut blocks: Vec<u64> = (0..count).map(|_| rng.u64(1..=longest)).collect();
            blocks[0] = first;
            blocks[count - rng.usize(1..30)] += rng.u64(..2) * 100_000;
            let expected = ufo::by_formula(&ufo::number_of(&blocks));
            assert_eq!(solve(&blocks), ufo::blocks_of(&expected), "{blocks:?}");
        }
    }
}

#[test]
fn blocks_around_the_two_byte_limit_keep_their_length() {
    for length in 65_534..=65_537 {
        for blocks in [&[1, length, length][..], &[length, 3, 70_000, length], &[1, 2, length]] {
            assert_eq!(solve(blocks), ufo::sks(blocks).unwrap(), "{blocks:?}");
        }
    }
}

#[test]
fn huge_blocks_agree_with_the_derived_families() {
    let powers = (7..60).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    for length in powers.chain([1_000_000_000, MAX_BITS - 2]) {
        for blocks in [&[length][..], &[1, length], &[1, 1, length]] {
            assert_eq!(Some(solve(blocks)), ufo::by_family(blocks), "{blocks:?}");
        }
    }
}

/// A longer first block adds ones at the top of the answer, and takes one from its low
/// end for each digit. Here that is nearly 2^60, taken from sixty blocks of one digit.
#[test]
fn the_largest_correction_crosses_sixty_blocks() {
    for count in 480..600 {
        let mut blocks = vec![1; count];
        blocks[0] = 100;
        let added = MAX_BITS - blocks.iter().sum::<u64>();
        let mut expected = ufo::blocks_of(&(ufo::by_formula(&ufo::number_of(&blocks)) - added));
        expected[0] += added;
        blocks[0] += added;
        assert_eq!(solve(&blocks), expected, "{count} blocks");
    }
}

#[test]
fn only_valid_blocks_make_a_number() {
    for blocks in [vec![], vec![1, 0, 1], vec![MAX_BITS, 1], vec![u64::MAX, 2], vec![MAX_BITS; 19]]
    {
        assert!(Rep::new(blocks).unwrap_err().is_bad_input());
    }
}
