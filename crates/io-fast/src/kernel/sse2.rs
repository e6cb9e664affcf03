//! The kernel in SSE2, which every x86-64 processor has.

use std::arch::x86_64::*;

/// Bit `i` is set if `window[i]` is from `low` to `high`, which is below 128.
#[inline(always)]
pub fn between(window: &[u8; 64], low: u8, high: u8) -> u64 {
    let mut mask = 0;
    for (index, chunk) in window.chunks_exact(16).enumerate() {
        // SAFETY: this module is built only for x86-64, and `chunk` has 16 bytes.
        let bits = unsafe {
            // This moves `high` to 127. Larger bytes wrap to negative values, so only the lower
            // bound is left to compare with.
            let bytes = _mm_loadu_si128(chunk.as_ptr().cast());
            let moved = _mm_add_epi8(bytes, _mm_set1_epi8(i8::MAX - high as i8));
            let below_low = _mm_set1_epi8(i8::MAX - 1 - (high - low) as i8);
            _mm_movemask_epi8(_mm_cmpgt_epi8(moved, below_low))
        };
        mask |= (bits as u64) << (16 * index);
    }
    mask
}

/// The value of the last `len` bytes (up to 16), if all of them are digits.
///
/// ```text
/// text      ... 9 9 _ 1 2 3 4 5    with `len` 5
/// digits    ... 0 0 0 1 2 3 4 5
/// twos      ...   0   1  23  45
/// fours     ...       1    2345
/// halves    ...           12345
/// ```
#[inline(always)]
pub fn decimal(text: &[u8; 16], len: usize) -> Option<u64> {
    // Loaded from its byte `len` on, this is all ones in the last `len` bytes, and 0 before those.
    const KEEP: &[u128; 2] = &[0, u128::MAX];
    assert!(len <= 16);
    // SAFETY: this module is built only for x86-64. `text` has 16 bytes, and so has `KEEP` from
    // its byte `len` on.
    let halves = unsafe {
        let bytes = _mm_loadu_si128(text.as_ptr().cast());
        let digits = _mm_xor_si128(bytes, _mm_set1_epi8(b'0' as i8));
        let keep = _mm_loadu_si128(KEEP.as_ptr().cast::<u8>().add(len).cast());
        let digits = _mm_and_si128(digits, keep);
        // Adding 118 sets the top bit of each byte that is above 9, and so was no digit.
        if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(127 - 9))) != 0 {
            return None;
        }
        // Join neighbours into numbers of two, four and then eight digits.
        let twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 * 256 + 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(100 + (1 << 16)));
        let fours = _mm_packs_epi32(fours, fours);
        _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(10_000 + (1 << 16)))) as u64
    };
    Some((halves & 0xffff_ffff) * 100_000_000 + (halves >> 32))
}
