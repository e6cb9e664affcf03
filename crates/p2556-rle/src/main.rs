//! Cuts a bitmap, given by its pixel count, into segments of one colour.

use io_fast::{Error, Result, Scanner, Writer};
use pixel_segments::{write_segments, MAX_BYTES};
use std::process::ExitCode;

const USAGE: &str = "\
Input:  n, the count of pixels, then n / 8 bytes in decimal: 8 pixels each, 1 is black.
Output: colour * 128 + length for each run of pixels.
Sample: \"24 210 0 255\" gives \"130 1 129 2 129 9 136\".";

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let pixels = input.read_in("pixel count", 1..=8 * MAX_BYTES)?;
    if pixels % 8 != 0 {
        let reason = format!("pixel count must be a multiple of 8, but it is {pixels}");
        return Err(Error::invalid(reason));
    }
    let bitmap: Vec<u8> = input.read_vec("byte", pixels / 8)?;
    if write_segments(&bitmap, output).split_runs > 0 {
        io_fast::warn("the statement rules out runs of over 127 pixels; they were split");
    }
    Ok(())
}

fn main() -> ExitCode {
    io_fast::run(USAGE, solve)
}
