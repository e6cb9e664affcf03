//! Counts the utterly forlorn ones in 1..=n, and prints the blocks as a tuple.

use io_fast::{Result, Scanner, Writer};
use std::process::ExitCode;
use ufo_succinct::{sks, Rep};

const USAGE: &str = "\
Input:  k, then the k lengths of the blocks of equal digits in binary n, from the top.
Output: the blocks of sks(n), the count of utterly forlorn ones in 1..=n, as (a,b,c).
Sample: \"2 1 6\" gives \"(3,1,2)\".";

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let n: Rep = input.read("block count")?;
    output.put('(');
    sks(&n).write::<','>(output);
    output.line(')');
    Ok(())
}

fn main() -> ExitCode {
    io_fast::run(USAGE, solve)
}
