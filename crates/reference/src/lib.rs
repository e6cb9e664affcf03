//! Slow, obvious answers and input generators. They share no code with the solvers.
//!
//! Each problem has a binary, `SOLVER-reference`, whose `main` is [`run`].

#![warn(missing_docs, nonstandard_style, unused, clippy::complexity, clippy::style)]
#![deny(unsafe_code)]

pub mod pixels;
#[cfg(feature = "rug")]
pub mod ufo;

pub use fastrand::Rng;
use std::io::Read;
use std::process::ExitCode;
use std::str::{FromStr, SplitWhitespace};

/// An answer, or why the input has none.
pub type Result<T> = std::result::Result<T, String>;

/// The words of an input.
pub struct Words<'a>(SplitWhitespace<'a>);

impl Words<'_> {
    /// Parses the next word.
    pub fn read<T: FromStr>(&mut self) -> Result<T> {
        let word = self.0.next().ok_or("the input ends too early")?;
        word.parse().map_err(|_| format!("{word:?} is not a {}", std::any::type_name::<T>()))
    }

    /// Parses the next `count` words.
    pub fn read_vec<T: FromStr>(&mut self, count: usize) -> Result<Vec<T>> {
        (0..count).map(|_| self.read()).collect()
    }
}

/// With no arguments, prints the `answer` to standard input. With `SEED SIZE`, prints
/// the input that `generate` makes: a valid one, of up to about `SIZE` (1 or more) values.
pub fn run(
    answer: fn(&mut Words) -> Result<String>,
    generate: fn(&mut Rng, usize) -> String,
) -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let text = match arguments[..] {
        [] => read_input().and_then(|input| answer(&mut Words(input.split_whitespace()))),
        [Ok(seed), Ok(size @ 1..)] => Ok(generate(&mut Rng::with_seed(seed), size as usize)),
        _ => Err("give no arguments to solve standard input, or SEED SIZE to generate".into()),
    };
    match text {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("error: {reason}");
            ExitCode::from(2)
        }
    }
}

/// Standard input, without a byte order mark or a DOS end-of-file byte.
fn read_input() -> Result<String> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&bytes).replace(['\u{feff}', '\x1a'], " "))
}

/// Values on one line, with spaces between them.
pub fn line(values: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    itertools::join(values, " ") + "\n"
}
