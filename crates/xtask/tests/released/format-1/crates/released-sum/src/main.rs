//! Adds up a list of numbers.

use io_fast::{Result, Scanner, Writer};
use std::process::ExitCode;

const USAGE: &str = "\
Input:  n, then n whole numbers.
Output: their sum.
Sample: \"3 1 -2 4\" gives \"3\".";

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let count = input.read_in("number count", 1..=1_000_000)?;
    let numbers: Vec<i64> = input.read_vec_in("number", count, -1_000_000_000..=1_000_000_000)?;
    output.line(numbers.iter().sum::<i64>());
    Ok(())
}

fn main() -> ExitCode {
    io_fast::run(USAGE, solve)
}
