//! Fast, validating input and output for online judges, using only `std`.
//!
//! [`run`] is a solver's whole `main`. It hands over a [`Scanner`] and a
//! [`Writer`], and turns an [`Error`] into one line on stderr.
//!
//! ```
//! use io_fast::{Result, Scanner, Writer};
//!
//! fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
//!     let count = input.read_in("pair count", 1..=1000)?;
//!     let pairs: Vec<(i64, i64)> = input.read_vec("pair", count)?;
//!     output.join(pairs.iter().map(|(a, b)| a + b), ' ');
//!     output.put('\n');
//!     Ok(())
//! }
//!
//! // In a solver: fn main() -> ExitCode { io_fast::run("How to use it", solve) }
//! let mut answer = Vec::new();
//! solve(&mut Scanner::new(&b"2\n1 2\n-7 3\n"[..]), &mut Writer::new(&mut answer))?;
//! assert_eq!(answer, b"3 -4\n");
//! # Ok::<(), io_fast::Error>(())
//! ```
//!
//! The source is valid in every edition from 2015 on, and needs Rust 1.63.
//!
//! # Reading the source
//!
//! This is the tuned version. Start with `plain.rs`, which does the same in one file of safe Rust.
//! The folder `shared` holds what both use. The rest is here for speed, or for better messages:
//!
//! | File | Its job |
//! |---|---|
//! | `scanner`, `text` | The methods that read. Each tries a *quick* way, and else a *careful* one. |
//! | `tokens` | Fills the buffer. It has the careful way, which takes any input a byte at a time. |
//! | `cursor`, `number` | The quick way: find a token by bit masks, and convert its digits together. |
//! | `writer`, `print`, `decimals` | The output buffer, and numbers as text. |
//! | `kernel` | The vector instructions behind all of those. |
//! | `run`, `error` | A solver's `main`, and the messages. |
//!
//! A *small* number is one below 10,000. Lists of those are read and written 16 at a time.

mod cursor;
mod decimals;
mod error;
mod kernel;
mod number;
mod print;
mod run;
mod scanner;
mod sparse;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod writer;

// The plain version, in `plain.rs`, has these modules too.
#[path = "shared/blanks.rs"]
mod blanks;
#[path = "shared/files.rs"]
mod files;
#[path = "shared/fixed.rs"]
mod fixed;
#[path = "shared/grids.rs"]
mod grids;
#[path = "shared/printable.rs"]
mod printable;
#[path = "shared/readable.rs"]
mod readable;
#[path = "shared/scan.rs"]
mod scan;

pub use self::error::{Error, Result};
pub use self::number::Number;
pub use self::print::Printable;
pub use self::run::{run, warn};
pub use self::scanner::Scanner;
// This is for the Ones solvers. It is in this crate only because it shares the kernel's code.
#[doc(hidden)]
pub use self::sparse::sparse;
pub use self::writer::Writer;
pub use self::{files::run_on_files, fixed::Fixed, readable::Readable};
