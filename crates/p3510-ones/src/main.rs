//! Counts the utterly forlorn ones in 1..=n, and prints the block count and the blocks.

use io_fast::{Result, Scanner, Writer};
use std::process::ExitCode;
use ufo_succinct::{sks, Rep};

const USAGE: &str = "\
Input:  k, then the k lengths of the blocks of equal digits in binary n, from the top.
Output: sks(n), the count of utterly forlorn ones in 1..=n, in the same form.
Sample: \"6 1 1 1 1 1 1\" gives \"5\", then \"1 1 2 1 1\".";

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let n: Rep = input.read("block count")?;
    let answer = sks(&n);
    output.line(answer.clone().count());
    answer.write::<' '>(output);
    output.put('\n');
    Ok(())
}

fn main() -> ExitCode {
    io_fast::run(USAGE, solve)
}
