//! The block arithmetic against the references, none of which works on blocks.

use reference::{line, ufo, Rng};
use ufo_succinct::{sks, Rep, MAX_BITS};

/// The answer's blocks. Iterating, counting and writing are separate code, so this holds them to
/// each other, also after a few blocks have been taken.
fn solve(blocks: &[u64]) -> Vec<u64> {
    let n = Rep::new(blocks.iter().copied()).unwrap();
    let mut answer = sks(&n);
    let expected: Vec<u64> = answer.clone().collect();
    for taken in 0..expected.len().min(if blocks.len() > 60 { 5 } else { 1 }) {
        assert_eq!(answer.clone().count(), expected.len() - taken, "{blocks:?}");
        let mut text = Vec::new();
        answer.clone().write::<' '>(&mut io_fast::Writer::new(&mut text));
        assert_eq!(String::from_utf8(text).unwrap() + "\n", line(&expected[taken..]), "{blocks:?}");
        answer.next();
    }
    expected
}

#[track_caller]
fn assert_formula(blocks: &[u64]) {
    let expected = ufo::by_formula(&ufo::number_of(blocks));
    assert_eq!(solve(blocks), ufo::blocks_of(&expected), "{blocks:?}");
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

/// A vector has 16 blocks and a chunk 1,024. The last 64 long blocks are held back, and a batch is
/// read as 1,020 blocks, or else given as 1,024.
#[test]
fn every_count_of_blocks_crosses_the_edges_of_vectors_and_batches() {
    let mut rng = Rng::with_seed(1);
    for count in (30..400).chain(1015..1030).chain(2035..2052) {
        for (first, longest) in [(1, 1), (1, 2), (1, 3), (1, 30), (2, 1), (2, 2)] {
            let mut blocks: Vec<u64> = (0..count).map(|_| rng.u64(1..=longest)).collect();
            blocks[0] = first;
            blocks[count - rng.usize(1..30)] += rng.u64(..2) * 70_000;
            assert_formula(&blocks);
            let text = ufo::text(&blocks);
            let read: Rep = io_fast::Scanner::new(text.as_bytes()).read("count").unwrap();
            assert_eq!(read, Rep::new(blocks).unwrap());
        }
    }
}

#[test]
fn a_gap_crosses_every_edge_of_a_chunk() {
    for upper in (1..4).chain(1020..1030) {
        for gap in (1..13).chain(1022..1027).chain([2048, 65_536, 65_537]) {
            for (len, below) in [(2, 70), (2, 71), (3, 70), (70_000, 71)] {
                let mut blocks = vec![1; upper + gap + below];
                (blocks[upper], blocks[upper + gap]) = (len, 2);
                // These are held back, so the two above are on sheets.
                blocks.extend([2; 70]);
                assert_formula(&blocks);
            }
        }
    }
}

#[test]
fn rows_of_every_kind_mix_on_sheets() {
    let mut rng = Rng::with_seed(2);
    for singles_in_100 in [0, 30, 80, 95, 99] {
        for first in [1, 1, 2] {
            let mut block = |_| {
                let long = rng.choice([2, 2, 2, 3, 4, 1000, 9999, 10_002, 40_000, 70_000]).unwrap();
                if rng.u8(..100) < singles_in_100 {
                    1
                } else {
                    long
                }
            };
            assert_formula(
                &[first].into_iter().chain((0..3500).map(&mut block)).collect::<Vec<_>>(),
            );
        }
    }
}

#[test]
fn lengths_at_the_edges_of_the_tables_are_written_whole() {
    for edge in [10, 100, 1000, 10_000, 65_536] {
        for first in [1, 2] {
            let around = (edge - 2..edge + 4).flat_map(|len| [len, len, 1]);
            assert_formula(&[first].into_iter().chain(around).chain([2; 70]).collect::<Vec<_>>());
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
    for count in 60..200 {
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

#[test]
fn too_large_a_sum_is_refused_before_the_rest_is_read() {
    let text = "20000000 ".to_owned() + &"1000000000000000000 ".repeat(2000);
    let read = io_fast::Scanner::new(text.as_bytes()).read::<Rep>("block count");
    for error in [read, Rep::new(std::iter::repeat(1 << 59))].map(Result::unwrap_err) {
        assert!(
            error.is_bad_input() && error.to_string().contains("must sum to at most"),
            "{error}"
        );
    }
}
