//! The steps of `sse2` for any processor. A `u64` stands in for a vector of eight bytes.

use std::convert::TryInto;

/// A 1 in each byte.
const ONES: u64 = u64::MAX / 255;
/// The top bit of each byte.
const TOPS: u64 = ONES * 128;

/// Bit `i` is set where `window[i]` is a space or one of `\t\n\v\f\r`.
#[inline]
pub fn blanks(window: &[u8; 64]) -> u64 {
    mask(window, |bytes| within(bytes, b' ', b' ') | within(bytes, b'\t', b'\r'))
}

/// Bit `i` is set where `window[i]` is from `low` to `high`, which is below 127.
#[inline]
pub fn between(window: &[u8; 64], low: u8, high: u8) -> u64 {
    mask(window, |bytes| within(bytes, low, high))
}

/// The value of the last `len` bytes (up to 16), if all of them are digits.
#[inline]
pub fn decimal(text: &[u8; 16], len: usize) -> Option<u64> {
    let digits = &text[16 - len..];
    let append = |value, digit: &u8| 10 * value + u64::from(digit - b'0');
    digits.iter().all(u8::is_ascii_digit).then(|| digits.iter().fold(0, append))
}

/// Bit `i` is set if `test` sets the top bit of byte `i` of `window`.
#[inline]
fn mask(window: &[u8], test: impl Fn(u64) -> u64) -> u64 {
    let mut mask = 0;
    for (index, chunk) in window.chunks_exact(8).enumerate() {
        let found = test(u64::from_le_bytes(chunk.try_into().unwrap()));
        // The product adds up shifted copies of `found`, such that the eight top bits land side by
        // side in its highest byte.
        mask |= (found.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    mask
}

#[inline]
fn within(bytes: u64, low: u8, high: u8) -> u64 {
    at_least(bytes, low) & !at_least(bytes, high + 1)
}

/// Sets the top bit of each byte that is `bound` or more. `bound` is at most 128.
///
/// With its top bit set first, no byte borrows from the next. It keeps that bit unless its low
/// seven bits are below `bound`.
#[inline]
fn at_least(bytes: u64, bound: u8) -> u64 {
    (((bytes | TOPS) - ONES * u64::from(bound)) | bytes) & TOPS
}

/// The first `len` of `bytes` as text, if they are UTF-8.
#[inline]
pub fn utf8(bytes: &[u8], len: usize) -> Option<&str> {
    std::str::from_utf8(&bytes[..len]).ok()
}
