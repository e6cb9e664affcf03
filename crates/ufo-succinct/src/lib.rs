//! Counts utterly forlorn ones, on numbers held as blocks of equal bits.
//!
//! The first and the last 1 of a binary number are each a UFO if neither neighbour is
//! a 1; a sole 1 counts once. [`sks`] is the total over `1..=n`.
//!
//! # From `short.rs` to here
//!
//! `short.rs` sorts the terms of a formula, adds them up from the lowest digit, and stores the
//! answer. This crate uses the same formula, but works from the top, so that it can print the
//! answer as it goes. If n has b bits in k blocks, the answer is a huge *bulk* less a *correction*
//! of up to 60 bits:
//!
//! | If n | the bulk is | and the correction is |
//! |---|---|---|
//! | is 1, or starts with `11` | 2^(b-1) + floor(n/2) | b - ceil(k/2) |
//! | starts with `10`, and m = n - 2^(b-1) | 2^(b-1) + m + floor(m/2) | b - ceil(k/2) - 1 |
//!
//! The first bulk has nearly the same blocks as n. In the second, each *long* block of m, which is
//! one of two or more digits, gives up to three blocks of the answer. We call those its *row*.
//! `docs/algorithms.md` derives all this. Read the files in this order:
//!
//! | File | What it has |
//! |---|---|
//! | `rep`, `blocks` | The input, as two bytes for each block |
//! | `rows` | The table that gives a row, and a plain walk through the rows |
//! | `tail` | The last few blocks of the bulk, from which the correction is subtracted |
//! | `sks` | The two bulks. With this file, the algorithm is whole. |
//! | `chunk` | For speed: the rows of 1,024 blocks at once, found by io-fast's AVX2 kernel |
//! | `text` | For speed: a row's text from a table |

mod blocks;
mod chunk;
mod rep;
mod rows;
mod sks;
mod tail;
mod text;

pub use self::rep::{Rep, MAX_BITS, MAX_BLOCKS};
pub use self::sks::{sks, Sks};
