//! The steps of reading and writing that work on many bytes at once.
//!
//! | File | What it has | Where it runs |
//! |---|---|---|
//! | `sse2` | The steps for one token | Every x86-64 processor |
//! | `portable` | The same steps in plain integers | Any other processor |
//! | `avx2` | The steps for whole lists of small numbers | Where `lists` finds AVX2, at run time |
//!
//! A *lane* is one of the numbers that a vector holds side by side.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
// On other processors than x86-64, its functions ignore their arguments.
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

#[cfg(not(test))]
pub use self::{
    lists::{read_small, sift, write_small},
    native::{between, blanks, decimal, utf8},
};
// In tests, each call goes through a function that checks its result against a simpler version.
#[cfg(test)]
pub use self::tests::{between, blanks, decimal, read_small, sift, utf8, write_small};

/// How many `u16`s an AVX2 vector holds.
pub const LANES: usize = 16;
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
