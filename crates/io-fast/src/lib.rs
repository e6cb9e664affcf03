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
//! # Features
//!
//! Both are on by default. Neither changes which input is accepted, or which calls exist.
//!
//! | Feature | What it adds | In a `submit.rs` |
//! |---|---|---|
//! | `simd` | On x86-64, SSE2 in place of the portable kernel, and AVX2 for lists | with `tuned-io = true` |
//! | `help` | Long error messages, the warning on unread values, `--help` and a file argument | never |
//!
//! # Reading the source
//!
//! | File | Its job |
//! |---|---|
//! | `scanner`, `blanks` | Fill the input buffer, and find the next token in it. |
//! | `integers`, `floats`, `text` | Convert a token to a number, a word or a character, and read lines. |
//! | `readable`, `lists`, `batches`, `grids`, `scan` | Read values that are made of other values. |
//! | `writer`, `print`, `fixed` | Buffer the output, and convert values to text. |
//! | `kernel` | Works on many bytes at once. It alone has a portable and a vector version. |
//! | `run`, `files`, `error` | Are a solver's `main`. |
//! | `help` | Holds all of the feature `help`. |
//!
//! Comments with two slashes go into a `submit.rs`, and doc comments do not.

mod batches;
mod blanks;
mod error;
mod files;
mod fixed;
mod floats;
mod grids;
#[cfg(feature = "help")]
mod help;
mod integers;
mod kernel;
mod lists;
mod print;
mod readable;
mod run;
mod scan;
mod scanner;
mod sparse;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use self::error::{Error, Result};
pub use self::files::run_on_files;
pub use self::fixed::Fixed;
pub use self::print::Printable;
pub use self::readable::{Number, Readable};
pub use self::run::{run, warn};
pub use self::scanner::Scanner;
// This is for the Ones solvers. It is in this crate only because it shares the kernel's code.
#[doc(hidden)]
pub use self::sparse::sparse;
pub use self::writer::Writer;
