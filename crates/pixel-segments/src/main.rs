//! Cuts a bitmap, given by its byte count, into segments of one colour.

use io_fast::{Result, Scanner, Writer};
use pixel_segments::{write_segments, MAX_BYTES};
use std::process::ExitCode;

const USAGE: &str = "\
Input:  N, the count of bytes, then N bytes in decimal: 8 pixels each, 1 is black.
Output: colour * 128 + length for each run of pixels, cut into lengths up to 127.
Sample: \"3 210 0 255\" gives \"130 1 129 2 129 9 136\".";

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let count = input.read_in("byte count", 1..=MAX_BYTES)?;
    let bitmap: Vec<u8> = input.read_vec("byte", count)?;
    write_segments(&bitmap, output);
    Ok(())
}

fn main() -> ExitCode {
    io_fast::run(USAGE, solve)
}
