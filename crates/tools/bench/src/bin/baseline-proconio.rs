//! The shared tasks over proconio, with the source that `input_once!` uses.

mod tasks;

use proconio::source::{Readable, once::OnceSource};
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut source = OnceSource::new(io::stdin().lock());
    let mut output = BufWriter::new(io::stdout().lock());
    macro_rules! read(($int:ty) => (<$int>::read(&mut source)));
    macro_rules! print(($value:expr) => (writeln!(output, "{}", $value)?));
    tasks::run!(read, print);
    output.flush()
}
