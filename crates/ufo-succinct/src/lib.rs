//! Counts utterly forlorn ones, on numbers held as blocks of equal bits.
//!
//! The first and the last 1 of a binary number are each a UFO if neither neighbour is
//! a 1; a sole 1 counts once. [`sks`] is the total over `1..=n`.

mod blocks;
mod rep;
mod rows;
mod sheet;
mod sks;
mod tail;
mod text;

pub use self::rep::{Rep, MAX_BITS, MAX_BLOCKS};
pub use self::sks::{sks, Sks};
