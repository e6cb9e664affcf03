//! The library workloads over `std` alone.

mod tasks;

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    let mut output = BufWriter::new(io::stdout().lock());
    macro_rules! read(($int:ty) => (words.next().unwrap().parse::<$int>().unwrap()));
    macro_rules! print(($value:expr) => (writeln!(output, "{}", $value)?));
    tasks::run!(read, print);
    output.flush()
}
