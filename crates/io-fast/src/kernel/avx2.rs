//! Reading, sifting and writing lists of small numbers in AVX2. The safe functions in `detect` call
//! these, and say what each step promises.
//!
//! A vector is 32 bytes, or 16 lanes of `u16`. A comparison gives all ones where it holds, and
//! zeros elsewhere. The examples show the first few bytes or lanes of a vector, and `.` is a zero.

// Edition 2024 wants an `unsafe` block inside an `unsafe fn`, and Rust 1.63 calls it needless.
#![allow(unused_unsafe)]

use super::detect::{Step, LOOK_BACK};
use std::arch::x86_64::*;
// No closure here calls an intrinsic, since before Rust 1.86 a closure would be built without AVX2.
use std::arch::x86_64::{
    _mm256_and_si256 as and, _mm256_cmpgt_epi16 as is_above, _mm256_loadu_si256 as load,
    _mm256_set1_epi16 as lanes_of, _mm256_set1_epi8 as bytes_of, _mm256_xor_si256 as xor,
};

/// How many `u16`s a vector holds.
const LANES: usize = 16;

/// Each number is worked out at the blank that ends it. The text is loaded again one, two, three
/// and four bytes further back, which puts the ones, tens, hundreds and thousands under that blank.
/// Two neighbouring bytes cannot both end a number, so each lane of two bytes gets at most one.
///
/// ```text
/// text         7 _ 4 2 _ 1 2 3 4 _
/// ends           ^     ^         ^
/// ones         . 7 . . 2 . . . . 4
/// tens         . . . . 4 . . . . 3
/// hundreds     . . . . . . . . . 2
/// thousands    . . . . . . . . . 1
/// lanes          7   .  42   . 1234    `gather` then packs these to 7, 42, 1234
/// ```
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn read_small(text: &[u8], values: &mut [u16]) -> Step {
    // A byte is blank if looking up its low four bits in this table gives that same byte.
    const BLANKS: &[u8; 16] = b" \0\0\0\0\0\0\0\0\t\n\x0b\x0c\r\0\0";
    let mut step = Step::default();
    for text in text.windows(LOOK_BACK + 32).step_by(32) {
        if step.given + LANES > values.len() {
            break;
        }
        // SAFETY: the caller has checked the features. The loads lie within `text` and `BLANKS`,
        // and `values` has space for a vector.
        unsafe {
            let back = |bytes| text[LOOK_BACK - bytes..].as_ptr().cast();
            let bytes = load(back(0));
            let blanks = _mm256_broadcastsi128_si256(_mm_loadu_si128(BLANKS.as_ptr().cast()));
            let is_gap = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(blanks, bytes), bytes);
            let ends = and(is_gap, is_digit(back(1)));

            // `mask` is 15 at each blank whose number has a digit `place` bytes back, and 0
            // elsewhere. The low four bits of an ASCII digit are its value, so `and` with it picks
            // that out.
            let (mut mask, mut numbers) = (and(ends, bytes_of(15)), lanes_of(0));
            for place in 1..LOOK_BACK {
                let digits = and(load(back(place)), mask);
                // This adds the two bytes of each lane, of which at most one is not 0.
                let digits = _mm256_maddubs_epi16(digits, bytes_of(1));
                numbers = _mm256_add_epi16(numbers, times(digits, [0, 1, 10, 100, 1000][place]));
                mask = and(mask, is_digit(back(place + 1)));
            }
            // Each byte must be a blank or a digit. It is a fault too if `mask` is still set, since
            // that number has a fifth digit, or if a byte is above `9`.
            let is_known = xor(is_gap, is_digit(back(0)));
            let faults = _mm256_or_si256(mask, _mm256_subs_epu8(bytes, bytes_of(b'9' as i8)));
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

/// Marks the bytes from `0` up. That includes letters, which `read_small` refuses by another test.
///
/// # Safety
///
/// The processor must have AVX2, and `bytes` must point to 32 readable bytes.
#[inline(always)]
unsafe fn is_digit(bytes: *const __m256i) -> __m256i {
    // SAFETY: the caller has checked the features, and that there are 32 bytes.
    unsafe { _mm256_cmpgt_epi8(load(bytes), bytes_of(b'0' as i8 - 1)) }
}

/// Multiplies each lane by `factor`.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline(always)]
unsafe fn times(lanes: __m256i, factor: i16) -> __m256i {
    // SAFETY: the caller has checked the features.
    unsafe { _mm256_mullo_epi16(lanes, lanes_of(factor)) }
}

/// Both outputs are packed by the same comparison. With 1 as the common value:
///
/// ```text
/// lanes        1  7  1  5    packed:  7  5
/// places       0  1  2  3    packed:  1  3
/// is_common    ^     ^
/// ```
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn sift(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> Step {
    assert!(values.len() <= indices.len().min(kept.len()));
    let mut step = Step::default();
    // SAFETY: the caller has checked the features, and each load is of one chunk. No more has been
    // given than taken, so both outputs have space for that chunk.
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

/// For each set of lanes among eight, the shuffle that moves those to the front. A shuffle lists
/// the bytes to pick. The set 0b1010 has lanes 1 and 3, so its row starts with the bytes 2, 3, 6,
/// 7.
static GATHER: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        // Each lane goes after the members of the set that are below it. If it is no member itself,
        // the next lane overwrites it.
        let (set, lane) = (index / 8, index % 8);
        table[set][usize::count_ones(set % (1 << lane)) as usize] = 0x0100 + 0x0202 * lane as u16;
        index += 1;
    }
    table
};

/// Stores the `lanes` that are not `dropped` next to each other at `to`, and tells how many they
/// are.
///
/// A shuffle cannot cross the middle of a vector. So each half is packed by itself, and the second
/// half is stored right after the lanes that the first one keeps:
///
/// ```text
/// lanes     7 . 42 . 1234 . . . | . 9 . . . . . 5
/// halves    7 42 1234 ? ? ? ? ? | 9 5 ? ? ? ? ? ?
/// stored    7 42 1234 9 5
/// ```
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT, and `to` must have space for all 16 lanes.
#[inline(always)]
unsafe fn gather(lanes: __m256i, dropped: __m256i, to: *mut u16) -> usize {
    // SAFETY: each load is of a row of the table. Each store has half the lanes, and the second
    // starts at most half way.
    unsafe {
        // Each lane becomes one bit. Packing a vector with itself gives the eight bits of the first
        // half twice, and then those of the second half twice.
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

/// The shuffles that turn four numbers of four digits each into text. They drop the leading zeros,
/// and leave a zero byte for the separator before each number. An index of 0x80 gives a zero byte.
///
/// The table's index has two bits for each number, the first number's lowest: its count of digits,
/// less one. The last byte of a row is not part of the shuffle, but the length of the text.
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

/// Every number gets four digits, and then a shuffle drops the leading zeros:
///
/// ```text
/// values           7     42    305   1234
/// pairs         0  7   0 42   3  5  12 34    the hundreds, and the rest
/// fours         0007   0042   0305   1234    16 bytes, counted from 0
/// lengths          0      1      2      3    row 0b11_10_01_00 of `SPREAD`
/// that row      . 3   . 6 7   . 9 10 11   . 12 13 14 15
/// text          ,7,42,305,1234
/// ```
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn write_small(values: &[u16], separator: u8, text: &mut [u8]) -> Step {
    // The first twelve numbers take up to five bytes each. The store of the last four writes a
    // whole vector, though only its start counts.
    const SPACE: usize = 12 * 5 + 32;
    let mut step = Step::default();
    for chunk in values.chunks_exact(LANES) {
        // SAFETY: the caller has checked the features. The loads are of `chunk` and of a row of
        // the table, and the stores come after the check for space.
        unsafe {
            let smalls = _mm256_min_epu16(load(chunk.as_ptr().cast()), lanes_of(10_000));
            let is_large = _mm256_cmpeq_epi16(smalls, lanes_of(10_000));
            if _mm256_movemask_epi8(is_large) != 0 || step.given + SPACE > text.len() {
                break;
            }

            // Below 10,000, dividing by 100 is multiplying by 5,243 / 2^19.
            let hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(smalls, lanes_of(5243)), 3);
            let mut pairs = [hundreds, _mm256_sub_epi16(smalls, times(hundreds, 100))];
            // The digits are XORed with the separator here, and again when they are stored. That
            // restores them, and turns each zero byte between them into the separator.
            let separators = bytes_of(separator as i8);
            for pair in &mut pairs {
                // Below 100, dividing by 10 is multiplying by 103 / 2^10. `digits` gets the tens in
                // its first byte and the ones in its second: tens + 256 * (pair - 10 * tens).
                let tens = _mm256_srli_epi16(times(*pair, 1024 / 10 + 1), 10);
                let digits = _mm256_sub_epi16(times(*pair, 256), times(tens, 10 * 256 - 1));
                *pair = xor(digits, xor(bytes_of(b'0' as i8), separators));
            }
            let [high, low] = pairs;
            let fours = [_mm256_unpacklo_epi16(high, low), _mm256_unpackhi_epi16(high, low)];

            // A count of digits, less one, has two bits. The low one is set for two or four digits,
            // and goes in the lane's first byte. The high one is set above 99, and goes in its
            // second.
            let is_middle = xor(is_above(smalls, lanes_of(9)), is_above(smalls, lanes_of(999)));
            let lengths = xor(_mm256_srli_epi16(is_middle, 8), is_above(smalls, lanes_of(99)));
            let lengths = _mm256_movemask_epi8(lengths).to_le_bytes();
            for (quarter, &lengths) in lengths.iter().enumerate() {
                // These four numbers are copied to both halves, which a shuffle cannot cross.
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
