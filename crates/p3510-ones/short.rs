//! POI XVII Ones <https://www.luogu.com.cn/problem/P3510>
//!
//! The first and the last 1 of a binary number are each a UFO if neither neighbour is a 1; a sole
//! 1 counts once. Find sks(n), the count of UFOs in 1..=n. Both n and the answer are written as
//! the lengths of their blocks of equal bits. If n has b bits in k blocks,
//!
//! ```text
//! sks(n) = first(n) + (n + k) / 2 - b
//! first(n) = n - 2^(b-2) + 1 if n starts with 10, and 2^(b-1) otherwise.
//! ```
//!
//! `first(n)` numbers start with a UFO, (n + k) / 2 end with one, and the b powers of two were
//! counted twice. A block of ones is a difference of two powers of two, so the formula is a sum
//! of about k such powers, and n is never expanded. This takes O(k log k) time and O(k) memory.

use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;

/// The number `times * 2^place`.
struct Term {
    times: i64,
    place: i64,
}

/// The blocks of sks(n), given those of n. Both start at the top.
fn sks(n: &[i64]) -> Vec<i64> {
    let k = n.len() as i64;
    let b: i64 = n.iter().sum();
    let starts_with_10 = b > 1 && n[0] == 1;

    // Twice the formula needs no division: 2 sks(n) = 2 first(n) + n + k - 2b.
    let mut terms = vec![Term { times: k - 2 * b, place: 0 }];
    let copies_of_n = if starts_with_10 {
        // 2 first(n) + n = 3n - 2^(b-1) + 2
        terms.push(Term { times: -1, place: b - 1 });
        terms.push(Term { times: 2, place: 0 });
        3
    } else {
        // 2 first(n) + n = n + 2^b
        terms.push(Term { times: 1, place: b });
        1
    };
    let mut low = 0;
    for (index, length) in n.iter().enumerate().rev() {
        let high = low + length;
        // A block of ones from place `low` to below `high` is 2^high - 2^low.
        if index % 2 == 0 {
            terms.push(Term { times: -copies_of_n, place: low });
            terms.push(Term { times: copies_of_n, place: high });
        }
        low = high;
    }

    // The sum is twice a number, so its lowest block is of zeros. To halve it, drop one of them.
    let mut blocks = add_up(terms, b + 2);
    blocks[0] -= 1;
    blocks.retain(|&length| length > 0);
    blocks.reverse();
    blocks
}

/// The blocks of a positive sum below 2^bits, from the bottom. The first is of zeros, and
/// is empty if the sum is odd.
fn add_up(mut terms: Vec<Term>, bits: i64) -> Vec<i64> {
    // This term makes the loop go on to a leading zero, which ends the top block.
    terms.push(Term { times: 0, place: bits + 1 });
    terms.sort_by_key(|term| term.place);
    let mut blocks = Vec::with_capacity(3 * terms.len());
    let mut digit = 0;
    let mut block_start = 0;
    let mut place = 0;
    let mut carry = 0;
    for term in terms {
        while place < term.place {
            if carry & 1 != digit {
                blocks.push(place - block_start);
                block_start = place;
                digit = carry & 1;
            }
            // A carry of 0 or -1 repeats its digit all the way to the next term.
            place = if carry == 0 || carry == -1 { term.place } else { place + 1 };
            carry >>= 1;
        }
        carry += term.times;
    }
    blocks
}

fn main() -> io::Result<()> {
    let mut read = reader();
    let mut n = Vec::new();
    let mut bits_left = 10_i64.pow(18);
    for _ in 0..read("the block count", 1..=20_000_000) {
        let length = read("a block (all sum to at most 10^18)", 1..=bits_left);
        bits_left -= length;
        n.push(length);
    }
    let answer = sks(&n);
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "{}", answer.len())?;
    for (index, length) in answer.iter().enumerate() {
        let gap = if index > 0 { " " } else { "" };
        write!(output, "{gap}{length}")?;
    }
    writeln!(output)?;
    output.flush()
}

/// Each call gives the next word of standard input, which must be a number in the range.
fn reader() -> impl FnMut(&str, RangeInclusive<i64>) -> i64 {
    // Old judge data can hold a byte order mark, or the end-of-file byte of DOS.
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a';
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut numbers = lines.flat_map(move |line| {
        let line = String::from_utf8_lossy(&line);
        line.split(is_gap).filter(|word| !word.is_empty()).map(str::parse).collect::<Vec<_>>()
    });
    move |name, range| match numbers.next() {
        Some(Ok(number)) if range.contains(&number) => number,
        Some(_) => refuse(&format!("{name} must be a whole number in {range:?}")),
        None => refuse(&format!("the input ends before {name}")),
    }
}

fn refuse(reason: &str) -> ! {
    eprintln!("error: {reason}");
    std::process::exit(2)
}
