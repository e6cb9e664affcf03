//! Safe calls of the steps in `avx2`, which work on lists of small numbers.
//!
//! A step may stop early, and without AVX2 it does nothing at all. Its caller then deals with the
//! rest of the list one number at a time.

// Off x86-64, the functions ignore their arguments.
#![allow(unused_variables)]

/// How many bytes before a blank `read_small` looks at: four digits, and one more to see that the
/// number starts there.
pub const LOOK_BACK: usize = 5;

/// How far a step on a list got.
#[derive(Default)]
pub struct Step {
    /// How many items of its input it has used.
    pub taken: usize,
    /// How many items it has put in its output.
    pub given: usize,
}

macro_rules! if_supported {
    ($step:ident $arguments:tt) => {{
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: those features are all that a step asks of its caller.
            return unsafe { super::avx2::$step $arguments };
        }
        Step::default()
    }};
}

/// Reads the numbers in `text` into `values`, 32 bytes at a time.
///
/// The first `LOOK_BACK` bytes are not read, and the last of them must be blank. Otherwise the end
/// of the token before would be read again as a number.
///
/// It stops at 32 bytes that hold anything but blanks and small numbers, or when `values` has fewer
/// than 16 free places. A number counts as read only once the blank after it is.
pub fn read_small(text: &[u8], values: &mut [u16]) -> Step {
    debug_assert!(text[LOOK_BACK - 1] <= b' ');
    if_supported!(read_small(text, values))
}

/// Writes `values` into `text`, 16 at a time, with `separator` before each.
///
/// It stops at 16 values that are not all small, or when `text` is nearly full.
pub fn write_small(values: &[u16], separator: u8, text: &mut [u8]) -> Step {
    if_supported!(write_small(values, separator, text))
}

/// Does what [`sparse`](crate::sparse) does, 16 values at a time. Up to 15 at the end are left.
pub fn sift(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> Step {
    if_supported!(sift(values, common, indices, kept))
}
