//! The steps of reading and writing that work on many bytes at once.
//!
//! | File | What it has | When it is used |
//! |---|---|---|
//! | `portable` | The steps for one token, in plain integers | Without the feature `simd`, or off x86-64 |
//! | `sse2` | The same steps in SSE2 | Otherwise |
//! | `avx2` | The steps for lists of *small* numbers, which are those below 10,000 | With `simd`, if `detect` finds AVX2 at run time |
//!
//! A *lane* is one of the numbers that a vector holds side by side.

#![allow(unsafe_code)]

#[cfg(feature = "simd")]
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(feature = "simd")]
mod detect;
#[cfg(any(test, not(all(feature = "simd", target_arch = "x86_64"))))]
mod portable;
#[cfg(feature = "simd")]
#[cfg(target_arch = "x86_64")]
mod sse2;
#[cfg(all(test, feature = "simd"))]
pub mod tests;

#[cfg(all(not(test), feature = "simd"))]
pub use self::detect::{read_small, sift, write_small, Step, LOOK_BACK};
#[cfg(not(all(test, feature = "simd")))]
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub use self::portable::{between, decimal};
#[cfg(all(not(test), feature = "simd"))]
#[cfg(target_arch = "x86_64")]
pub use self::sse2::{between, decimal};
/// In tests, each call goes through a function that checks its result against a simpler version.
#[cfg(all(test, feature = "simd"))]
pub use self::tests::{between, decimal, read_small, sift, write_small, Step, LOOK_BACK};

/// The first `len` of `bytes` as text, if they are UTF-8.
///
/// Testing for ASCII is much quicker than testing for UTF-8. The length is rounded up to a multiple
/// of 128 for that test, so that its loop mostly runs equally often, and is predicted well.
#[inline(always)]
pub fn utf8(bytes: &[u8], len: usize) -> Option<&str> {
    if !bytes.get(..=len | 127).map_or(false, <[u8]>::is_ascii) {
        return std::str::from_utf8(&bytes[..len]).ok();
    }
    // SAFETY: these are among the bytes that were found to be ASCII, which is UTF-8.
    Some(unsafe { std::str::from_utf8_unchecked(&bytes[..len]) })
}
