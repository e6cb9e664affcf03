//! sks, by methods of growing reach. The tests check each against the one before.

mod generate;
#[cfg(test)]
mod tests;

use crate::{Result, Words, line};
pub use generate::{generate, generate_huge};
use itertools::Itertools;
use rug::Integer;
use std::collections::HashMap;

/// The UFOs in `x`, straight from the definition.
pub fn ufos(x: u64) -> u64 {
    let digits = format!("0{x:b}0");
    let ends = [digits.find('1'), digits.rfind('1')];
    ends.into_iter().flatten().dedup().filter(|&at| &digits[at - 1..=at + 1] == "010").count()
        as u64
}

/// A digit DP that counts the numbers up to `n` by what their UFOs depend on.
pub fn by_digits(n: &Integer) -> Integer {
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    struct Prefix {
        below_n: bool,
        ends_in_one: bool,
        ones_up_to_two: u8,
        first_is_alone: bool,
        last_is_alone: bool,
    }
    let mut counts = HashMap::from([(Prefix::default(), Integer::from(1))]);
    for limit in (0..n.significant_bits()).rev().map(|place| n.get_bit(place)) {
        for (prefix, count) in std::mem::take(&mut counts) {
            for one in [false, true].into_iter().filter(|&one| prefix.below_n || one <= limit) {
                let below_n = prefix.below_n || one != limit;
                let mut next = Prefix { below_n, ends_in_one: one, ..prefix };
                if one {
                    next.ones_up_to_two = 2.min(prefix.ones_up_to_two + 1);
                    next.last_is_alone = !prefix.ends_in_one;
                    next.first_is_alone |= prefix.ones_up_to_two == 1 && !prefix.ends_in_one;
                }
                *counts.entry(next).or_default() += &count;
            }
        }
    }
    let ufos = |number: Prefix| u8::from(number.first_is_alone) + u8::from(number.last_is_alone);
    counts.into_iter().map(|(number, count)| count * ufos(number)).sum()
}

/// The closed form on the expanded number, for sizes that the DP is too slow for.
pub fn by_formula(n: &Integer) -> Integer {
    let bits = n.significant_bits();
    let first = match bits {
        1 => Integer::from(1),
        _ if n.get_bit(bits - 2) => Integer::from(1) << (bits - 1),
        _ => n - (Integer::from(1) << (bits - 2)) + 1,
    };
    first + (n.clone() + blocks_of(n).len()) / 2 - bits
}

/// Three families of any length over 70 bits, counted from the definition.
///
/// Of the numbers with L >= 2 bits, 2^(L-2) start with a UFO, and one fewer end with a
/// second one. Summed, sks(2^b - 1) = 2^b - b, and 2^b itself adds one. Of the b-bit
/// numbers that start with 10, all 2^(b-2) start with a UFO and half end with a second,
/// so sks(10 1...1) = 7 * 2^(b-3) - (b - 1).
pub fn by_family(blocks: &[u64]) -> Option<Vec<u64>> {
    // The answer is `eighths` * 2^(b-3) - `less`.
    let (eighths, b, less) = match *blocks {
        [b] => (8, b, b),
        [1, b] => (8, b, b - 1),
        [1, 1, ones] => (7, ones + 2, ones + 1),
        _ => return None,
    };
    // Work at 70 bits, then lengthen the run of ones that the borrow leaves.
    let mut answer = blocks_of(&((Integer::from(eighths) << 67) - less));
    answer[if eighths == 8 { 0 } else { 2 }] += b.checked_sub(70)?;
    Some(answer)
}

/// The blocks of sks(n), by the most obvious method that reaches n.
pub fn sks(blocks: &[u64]) -> Result<Vec<u64>> {
    match blocks.iter().sum() {
        ..=3_000 => Ok(blocks_of(&by_digits(&number_of(blocks)))),
        bits => by_family(blocks)
            .or_else(|| (bits < 1_u64 << 31).then(|| blocks_of(&by_formula(&number_of(blocks)))))
            .ok_or(format!("a number of {bits} bits is too long for the reference")),
    }
}

/// Reads k and the blocks, and returns the answer's blocks.
pub fn answer(input: &mut Words) -> Result<Vec<u64>> {
    let count = input.read()?;
    sks(&input.read_vec(count)?)
}

/// The block count, then a line of blocks: the form of the input.
pub fn text(blocks: &[u64]) -> String {
    line([blocks.len()]) + &line(blocks)
}

/// The number that has these blocks: each run of ones is a difference of two powers.
pub fn number_of(blocks: &[u64]) -> Integer {
    let mut place: u64 = blocks.iter().sum();
    let mut powers = [Integer::new(), Integer::new()];
    for (index, block) in blocks.iter().chain(&[0]).enumerate() {
        if index % 2 == 1 || *block > 0 {
            powers[index % 2].set_bit(place as u32, true);
        }
        place -= block;
    }
    let [added, taken] = powers;
    added - taken
}

/// REP(x).
pub fn blocks_of(x: &Integer) -> Vec<u64> {
    let tops = x.clone() ^ (x.clone() >> 1_u32);
    let ends = std::iter::successors(Some(0), |&end| Some(tops.find_one(end)? + 1));
    let lengths = ends.tuple_windows().map(|(start, end)| u64::from(end - start));
    lengths.collect_vec().into_iter().rev().collect()
}
