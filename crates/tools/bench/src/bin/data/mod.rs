//! The work that a task does besides input and output. It is kept cheap, so that the timing shows
//! the library.

/// A checksum of a word or a line, from its length and its first and last bytes.
pub fn digest(text: &[u8]) -> u64 {
    text.len() as u64 + u64::from(text[0]) + u64::from(text[text.len() - 1])
}

/// The sum of `value` over `items`, modulo 2^64.
pub fn total<T>(items: &[T], value: impl Fn(&T) -> u64) -> u64 {
    items.iter().fold(0, |sum, item| sum.wrapping_add(value(item)))
}

/// `count` numbers that look random, each of so many `bits`.
pub fn scattered(count: usize, bits: u32) -> impl Iterator<Item = u64> {
    (0..count as u64).map(move |index| index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits))
}

/// `count` numbers below 10^6, with all their bits in use.
pub fn decimals(count: usize) -> impl Iterator<Item = f64> {
    scattered(count, 53).map(|bits| bits as f64 / 9_007_199_254.740_992)
}

/// One row of a maze.
pub fn row(width: usize) -> Vec<char> {
    scattered(width, 1).map(|bit| if bit == 0 { '.' } else { '#' }).collect()
}
