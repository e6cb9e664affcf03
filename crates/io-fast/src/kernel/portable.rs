//! The kernel for any processor. A `u64` stands in for a vector of eight bytes.

use std::convert::TryInto;

/// A 1 in each byte.
const ONES: u64 = u64::MAX / 255;

/// Bit `i` is set if `window[i]` is from `low` to `high`.
///
/// The compiler vectorises the loop. The product then brings eight flags side by side in its highest
/// byte.
#[inline(always)]
pub fn between(window: &[u8; 64], low: u8, high: u8) -> u64 {
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(window) {
        *flag = u8::from(byte.wrapping_sub(low) <= high - low);
    }
    let gather = |eight| load(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.chunks_exact(8).rev().fold(0, |mask, eight| mask << 8 | gather(eight))
}

/// The value of the last `len` bytes, if all of them are digits.
#[inline(always)]
pub fn decimal(text: &[u8; 16], len: usize) -> Option<u64> {
    if len < 8 {
        return eight_digits(&text[8..], len);
    }
    Some(eight_digits(&text[..8], len - 8)? * 100_000_000 + eight_digits(&text[8..], 8)?)
}

/// The same for eight bytes. Adding 118 sets the top bit of each byte that is above 9, and so was no
/// digit. Each product then joins neighbours: 1, 2, 3, 4 become 12, 34, and then 1234.
#[inline(always)]
fn eight_digits(text: &[u8], len: usize) -> Option<u64> {
    const KEEP: [u64; 9] =
        [0, !0 << 56, !0 << 48, !0 << 40, !0 << 32, !0 << 24, !0 << 16, !0 << 8, !0];
    let digits = (load(text) ^ (ONES * b'0' as u64)) & KEEP[len];
    if (digits | digits.wrapping_add(ONES * 118)) & (ONES * 128) != 0 {
        return None;
    }
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

#[inline]
fn load(eight: &[u8]) -> u64 {
    u64::from_le_bytes(eight.try_into().unwrap())
}
