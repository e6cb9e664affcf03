//! Steps on lists of *short* numbers, which are those below 10,000, a vector at a time.
//!
//! Without AVX2 they take nothing. Their callers take what is left one number at a time.

/// The most numbers in a vector.
pub const LANES: usize = 16;
/// Four digits, and the byte that shows whether there are more.
pub const LOOK_BACK: usize = 5;

/// How far a step got: what it took from its input, and what it gave to its output.
#[derive(Default)]
pub struct Step {
    pub taken: usize,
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

/// Takes the bytes of `text` after the first `LOOK_BACK`, the last of which must be blank, and gives
/// the numbers that a blank among them ends. It stops before a vector with anything but blanks and
/// short numbers, and once `values` has no room for a vector.
pub fn read_shorts(text: &[u8], values: &mut [u16]) -> Step {
    if_supported!(read_shorts(text, values))
}

/// Takes `values`, and gives their text, with `separator` before each. It stops before a vector
/// with a number that is not short, and once `text` has no room for a vector.
pub fn write_shorts(values: &[u16], separator: u8, text: &mut [u8]) -> Step {
    if_supported!(write_shorts(values, separator, text))
}

/// Takes the whole vectors of `values`, and gives what [`sparse`](crate::sparse) does for them.
pub fn sift_shorts(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> Step {
    if_supported!(sift_shorts(values, common, indices, kept))
}
