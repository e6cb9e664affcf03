//! The UFO solvers' baseline: their own arithmetic, with `std`'s input and output.

#[rustfmt::skip]
#[allow(unused)]
#[clippy::msrv = "1.63"] // A solver cannot take advice that needs this crate's newer Rust.
#[path = "../../../../ufo-succinct/src/lib.rs"]
mod ufo;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use ufo::{Rep, sks};

fn main() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    let count: usize = words.next().ok_or("no count")?.parse()?;
    let mut output = BufWriter::new(io::stdout().lock());
    let n = Rep::new(words.take(count).map(|word| word.parse().unwrap()))?;
    if std::env::args().nth(1).ok_or("name the solver")? == "ufo-succinct" {
        write!(output, "(")?;
        join(sks(&n), b",", &mut output)?;
        write!(output, ")")?;
    } else {
        writeln!(output, "{}", sks(&n).count())?;
        join(sks(&n), b" ", &mut output)?;
    }
    writeln!(output)?;
    Ok(output.flush()?)
}

fn join(blocks: impl Iterator<Item = u64>, gap: &[u8], output: &mut impl Write) -> io::Result<()> {
    for (index, block) in blocks.enumerate() {
        if index > 0 {
            output.write_all(gap)?;
        }
        write!(output, "{block}")?;
    }
    Ok(())
}
