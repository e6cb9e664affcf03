//! The data-parallel steps of scanning, in SSE2 and in plain integers.

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod sse2;
#[cfg(test)]
mod tests;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use self::portable as native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use self::sse2 as native;

#[cfg(not(test))]
pub use self::native::{between, blanks, decimal, short_numbers, utf8};
// Every scanner test thereby checks both kernels, on each call that it makes.
#[cfg(test)]
pub use self::tests::{between, blanks, decimal, short_numbers, utf8};
