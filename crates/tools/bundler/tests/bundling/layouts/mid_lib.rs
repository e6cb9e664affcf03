//! A library's doc goes.
#![no_std]
pub use base_lib;
#[macro_use]
mod macros {
    macro_rules! double { ($x:expr) => { $x * $crate::two() * base_lib::one() }; }
}
pub mod shapes;
/** A library's doc goes. */
pub const TEXT: &str = "crate::two() /// kept
    mod indented;";
pub(crate) fn hidden() -> u32 { ::base_lib::one() }
pub fn two() -> u32 { crate::hidden() + base_lib::one() } // a last comment
#[cfg(all(test, unix))]
mod tests { include!("only for tests"); }
#[test]
fn only_for_tests() {}
pub struct Unused;
impl Unused {
    #[cfg(test)]
    fn only_for_tests() {}
    #[cfg(not(test))]
    pub fn outside_tests() {}
}
