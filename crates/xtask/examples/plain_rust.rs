//! The solvers' baseline: sensible linear solutions over `std`'s own input and output.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use ufo_succinct::{Rep, sks};

fn main() -> Result<(), Box<dyn Error>> {
    let problem = std::env::args().nth(1).ok_or("name the problem")?;
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    let count: usize = words.next().ok_or("no count")?.parse()?;
    let mut output = BufWriter::new(io::stdout().lock());
    if problem == "pixel-segments" || problem == "p2556-rle" {
        encode(words.map(|word| word.parse().unwrap()), &mut output)?;
    } else {
        let n = Rep::new(words.take(count).map(|word| word.parse().unwrap()))?;
        if problem == "ufo-succinct" {
            write!(output, "(")?;
            join(sks(&n), b",", &mut output)?;
            write!(output, ")")?;
        } else {
            writeln!(output, "{}", sks(&n).count())?;
            join(sks(&n), b" ", &mut output)?;
        }
    }
    writeln!(output)?;
    Ok(output.flush()?)
}

fn encode(bytes: impl Iterator<Item = u8>, output: &mut impl Write) -> io::Result<()> {
    let (mut colour, mut length) = (0, 0);
    for byte in bytes {
        for bit in (0..8).rev() {
            let pixel = (byte >> bit) & 1;
            if length > 0 && (pixel != colour || length == 127) {
                write!(output, "{} ", colour * 128 + length)?;
                length = 0;
            }
            colour = pixel;
            length += 1;
        }
    }
    write!(output, "{}", colour * 128 + length)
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
