//! The data-parallel steps of scanning, in SSE2 and in plain integers.

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2;
#[cfg(test)]
mod tests;

#[cfg(not(target_arch = "x86_64"))]
use self::portable as native;
#[cfg(target_arch = "x86_64")]
use self::sse2 as native;

#[cfg(not(test))]
pub use self::native::{between, blanks, decimal, short_numbers, utf8};
// Every scanner test thereby checks both kernels, on each call that it makes.
#[cfg(test)]
pub use self::tests::{between, blanks, decimal, short_numbers, utf8};
