//! The text workloads over `std` alone.

mod text;

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use text::{decimals, digest};

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let mut output = BufWriter::new(io::stdout().lock());
    input.read_until(b'\n', &mut line)?;
    let count: usize = str::from_utf8(&line)?.trim().parse()?;
    let task = std::env::args().nth(1).ok_or("name the task")?;
    if task == "write" {
        decimals(count).try_for_each(|value| writeln!(output, "{value:.12}"))?;
        return Ok(output.flush()?);
    }
    let mut sum = 0;
    for _ in 0..count {
        line.clear();
        input.read_until(b'\n', &mut line)?;
        line.pop();
        sum += digest(&line);
    }
    writeln!(output, "{sum}")?;
    Ok(output.flush()?)
}
