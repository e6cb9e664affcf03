//! The steps of `lists` in AVX2. The processor must have that, and POPCNT.

// Edition 2024 wants an `unsafe` block inside an `unsafe fn`, and Rust 1.63 calls it needless.
#![allow(unused_unsafe)]

use super::lists::{Step, LANES, LOOK_BACK};
use std::arch::x86_64::*;
// Before Rust 1.86 a closure does not get its function's features, so none here holds an intrinsic.
use std::arch::x86_64::{
    _mm256_and_si256 as and, _mm256_cmpgt_epi16 as is_above, _mm256_loadu_si256 as load,
    _mm256_set1_epi16 as lanes_of, _mm256_set1_epi8 as bytes_of, _mm256_xor_si256 as xor,
};

/// Neighbouring bytes cannot both end a number, so each `u16` lane holds at most one.
#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn read_shorts(text: &[u8], values: &mut [u16]) -> Step {
    // Each blank is at the place of its low four bits.
    const BLANKS: &[u8; 16] = b" \0\0\0\0\0\0\0\0\t\n\x0b\x0c\r\0\0";
    let mut step = Step::default();
    for text in text.windows(LOOK_BACK + 32).step_by(32) {
        if step.given + LANES > values.len() {
            break;
        }
        // SAFETY: the caller has checked the features. The loads lie within `text` and `BLANKS`,
        // and `values` has room for a vector.
        unsafe {
            let back = |bytes| text[LOOK_BACK - bytes..].as_ptr().cast();
            let bytes = load(back(0));
            let blanks = _mm256_broadcastsi128_si256(_mm_loadu_si128(BLANKS.as_ptr().cast()));
            let is_gap = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(blanks, bytes), bytes);
            let ends = and(is_gap, is_digit(back(1)));

            // `reach` has a digit's bits where a number ends that goes back this far.
            let (mut reach, mut numbers) = (and(ends, bytes_of(15)), lanes_of(0));
            for place in 1..LOOK_BACK {
                let digits = and(load(back(place)), reach);
                let digits = _mm256_maddubs_epi16(digits, bytes_of(1));
                numbers = _mm256_add_epi16(numbers, times(digits, [0, 1, 10, 100, 1000][place]));
                reach = and(reach, is_digit(back(place + 1)));
            }
            // No blank is a digit.
            let is_known = xor(is_gap, is_digit(back(0)));
            let faults = _mm256_or_si256(reach, _mm256_subs_epu8(bytes, bytes_of(b'9' as i8)));
            if _mm256_movemask_epi8(and(is_known, _mm256_cmpeq_epi8(faults, lanes_of(0)))) != -1 {
                break;
            }
            let is_empty = _mm256_cmpeq_epi16(ends, lanes_of(0));
            step.given += gather(numbers, is_empty, values.as_mut_ptr().add(step.given));
        }
        step.taken += 32;
    }
    step
}

/// A byte above `9` ends the reading, so it need not be told from a digit.
#[inline(always)]
unsafe fn is_digit(bytes: *const __m256i) -> __m256i {
    // SAFETY: the caller has checked the features, and that there are 32 bytes.
    unsafe { _mm256_cmpgt_epi8(load(bytes), bytes_of(b'0' as i8 - 1)) }
}

#[inline(always)]
unsafe fn times(lanes: __m256i, factor: i16) -> __m256i {
    // SAFETY: the caller has checked the features.
    unsafe { _mm256_mullo_epi16(lanes, lanes_of(factor)) }
}

#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn sift_shorts(
    values: &[u16],
    common: u16,
    indices: &mut [u16],
    kept: &mut [u16],
) -> Step {
    assert!(values.len() <= indices.len().min(kept.len()));
    let mut step = Step::default();
    // SAFETY: the caller has checked the features, and each load is of one chunk. No more has been
    // given than taken, so both outputs have room for that chunk.
    unsafe {
        let mut places = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        for chunk in values.chunks_exact(LANES) {
            let lanes = load(chunk.as_ptr().cast());
            let is_common = _mm256_cmpeq_epi16(lanes, lanes_of(common as i16));
            gather(places, is_common, indices.as_mut_ptr().add(step.given));
            step.given += gather(lanes, is_common, kept.as_mut_ptr().add(step.given));
            step.taken += LANES;
            places = _mm256_add_epi16(places, lanes_of(LANES as i16));
        }
    }
    step
}

/// For each set of eight `u16` lanes, the shuffle that moves them to the front.
static GATHER: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        // A lane that is not in the set is overwritten by the next that is.
        let (set, lane) = (index / 8, index % 8);
        table[set][usize::count_ones(set % (1 << lane)) as usize] = 0x0100 + 0x0202 * lane as u16;
        index += 1;
    }
    table
};

/// Stores the `lanes` that are not `dropped` in a row, and tells how many they are. The processor
/// must have the features, and there must be room for all the lanes.
#[inline(always)]
unsafe fn gather(lanes: __m256i, dropped: __m256i, to: *mut u16) -> usize {
    // SAFETY: each load is of a row of the table. Each store has half the lanes, and the second
    // starts at most half way.
    unsafe {
        // Each half's set comes twice.
        let sets = !_mm256_movemask_epi8(_mm256_packs_epi16(dropped, dropped)) as u32;
        let [front, _, back, _] = sets.to_le_bytes();
        let row = |set: u8| GATHER[usize::from(set)].as_ptr().cast();
        let halves = _mm256_shuffle_epi8(lanes, _mm256_loadu2_m128i(row(back), row(front)));
        let middle = to.add(front.count_ones() as usize);
        _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(halves));
        _mm_storeu_si128(middle.cast(), _mm256_extracti128_si256(halves, 1));
        sets.count_ones() as usize / 2
    }
}

/// For the lengths of four numbers, each less one and in two bits, the shuffle that picks their
/// digits from four bytes each, with a zero before each number. Its last byte is the text's length.
static SPREAD: [[u8; 32]; 256] = {
    let mut table = [[0x80; 32]; 256];
    let mut lengths = 0;
    while lengths < 256 {
        let (mut from, mut to) = (0, 0);
        while from < 16 {
            if from % 4 == 0 {
                from += 3 - (lengths >> (from / 2)) % 4;
                to += 1;
            }
            table[lengths][to] = from as u8;
            from += 1;
            to += 1;
        }
        table[lengths][31] = to as u8;
        lengths += 1;
    }
    table
};

#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn write_shorts(values: &[u16], separator: u8, text: &mut [u8]) -> Step {
    // Twelve numbers take up to five bytes each, and the last four are stored as a vector.
    const ROOM: usize = 12 * 5 + 32;
    let mut step = Step::default();
    for chunk in values.chunks_exact(LANES) {
        // SAFETY: the caller has checked the features. The loads are of `chunk` and of a row of
        // the table, and the stores come after the check for room.
        unsafe {
            let shorts = _mm256_min_epu16(load(chunk.as_ptr().cast()), lanes_of(10_000));
            let is_long = _mm256_cmpeq_epi16(shorts, lanes_of(10_000));
            if _mm256_movemask_epi8(is_long) != 0 || step.given + ROOM > text.len() {
                break;
            }

            // Below 10,000, dividing by 100 is multiplying by 5,243 / 2^19.
            let hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(shorts, lanes_of(5243)), 3);
            let mut pairs = [hundreds, _mm256_sub_epi16(shorts, times(hundreds, 100))];
            // All that is stored is XORed with the separator, so that a zero becomes that.
            let separators = bytes_of(separator as i8);
            for pair in &mut pairs {
                let tens = _mm256_srli_epi16(times(*pair, 1024 / 10 + 1), 10);
                let digits = _mm256_sub_epi16(times(*pair, 256), times(tens, 10 * 256 - 1));
                *pair = xor(digits, xor(bytes_of(b'0' as i8), separators));
            }
            let [high, low] = pairs;
            let fours = [_mm256_unpacklo_epi16(high, low), _mm256_unpackhi_epi16(high, low)];

            // Each lane's two bytes get the two bits of its length, less one.
            let is_middle = xor(is_above(shorts, lanes_of(9)), is_above(shorts, lanes_of(999)));
            let lengths = xor(_mm256_srli_epi16(is_middle, 8), is_above(shorts, lanes_of(99)));
            let lengths = _mm256_movemask_epi8(lengths).to_le_bytes();
            for (quarter, &lengths) in lengths.iter().enumerate() {
                let digits = match quarter {
                    0 | 1 => _mm256_permute4x64_epi64(fours[quarter], 0b01_00_01_00),
                    _ => _mm256_permute4x64_epi64(fours[quarter - 2], 0b11_10_11_10),
                };
                let spread = &SPREAD[usize::from(lengths)];
                let bytes = _mm256_shuffle_epi8(digits, load(spread.as_ptr().cast()));
                let to = text.as_mut_ptr().add(step.given);
                _mm256_storeu_si256(to.cast(), xor(bytes, separators));
                step.given += usize::from(spread[31]);
            }
        }
        step.taken += LANES;
    }
    step
}
