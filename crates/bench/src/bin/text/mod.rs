//! What the text workloads do besides input and output.

/// Depends on where a word or a line starts and ends, and costs next to nothing.
pub fn digest(text: &[u8]) -> u64 {
    text.len() as u64 + u64::from(text[0]) + u64::from(text[text.len() - 1])
}

/// `count` numbers below 10^6 with all their bits in use.
#[allow(dead_code)]
pub fn decimals(count: usize) -> impl Iterator<Item = f64> {
    let scattered = |index: u64| index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11;
    (0..count as u64).map(move |index| scattered(index) as f64 / 9_007_199_254.740_992)
}
