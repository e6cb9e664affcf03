//! The data-parallel steps of reading and writing: in SSE2, in AVX2 and in plain integers.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
// Without x86-64, its functions ignore their arguments.
#[allow(unused_variables)]
mod lists;
#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse2;
#[cfg(test)]
pub mod tests;

#[cfg(not(target_arch = "x86_64"))]
use self::portable as native;
#[cfg(target_arch = "x86_64")]
use self::sse2 as native;

pub use self::lists::{LANES, LOOK_BACK};
#[cfg(not(test))]
pub use self::{
    lists::{read_shorts, sift_shorts, write_shorts},
    native::{between, blanks, decimal, utf8},
};
// Every test thereby checks both kernels, on each call that it makes.
#[cfg(test)]
pub use self::tests::{between, blanks, decimal, read_shorts, sift_shorts, utf8, write_shorts};
