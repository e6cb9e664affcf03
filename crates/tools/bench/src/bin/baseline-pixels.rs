//! The pixel solvers' baseline: a loop over pixels, with `std`'s own input and output.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let bytes = text.split_ascii_whitespace().skip(1).map(|word| word.parse().unwrap());
    let mut output = BufWriter::new(io::stdout().lock());
    encode(bytes, &mut output)?;
    writeln!(output)?;
    output.flush()
}

fn encode(bytes: impl Iterator<Item = u8>, output: &mut impl Write) -> io::Result<()> {
    let mut colour = 0;
    let mut length = 0;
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
