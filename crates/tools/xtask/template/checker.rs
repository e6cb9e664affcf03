//! Decides whether an output is right. It is called as `checker INPUT OUTPUT ANSWER`.

use io_fast::*;
use std::{fmt::Display, fs::File, process::exit};

/// Call `reject` for a fault of the solver's. An `Err` is a fault of the case or of this
/// checker. `_answer` is empty if the case has no answer file.
fn check(input: &mut Scanner, output: &mut Scanner, _answer: &mut Scanner) -> Result<()> {
    scan!(input, n: usize, a: [i64; n]);
    let expected: i64 = a.iter().sum();
    let sum: i64 = output.read("sum").unwrap_or_else(|error| reject(error));
    if sum != expected {
        reject(format!("the sum is {expected}, not {sum}"));
    }
    Ok(())
}

fn reject(reason: impl Display) -> ! {
    eprintln!("{reason}");
    exit(1)
}

fn run_check() -> Result<()> {
    let open =
        |index| File::open(std::env::args_os().nth(index).unwrap_or_default()).map(Scanner::new);
    let mut output = open(2)?;
    check(&mut open(1)?, &mut output, &mut open(3)?)?;
    if output.has_more()? {
        reject("the output goes on after the answer");
    }
    Ok(())
}

fn main() {
    if let Err(error) = run_check() {
        eprintln!("{error}");
        exit(3);
    }
}
