//! The shared tasks over atoi_simd and itoa.

mod tasks;

use std::io::{self, BufWriter, Read, Write};

#[inline(always)]
fn next<T: atoi_simd::Parse>(rest: &mut &[u8]) -> T {
    let text = rest.trim_ascii_start();
    let (value, len) = atoi_simd::parse_prefix::<T, false, false>(text).unwrap();
    *rest = &text[len..];
    value
}

fn main() -> io::Result<()> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    let mut rest = &text[..];
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut digits = itoa::Buffer::new();
    macro_rules! read(($int:ty) => (next::<$int>(&mut rest)));
    macro_rules! print(($value:expr) => ({
        output.write_all(digits.format($value).as_bytes())?;
        output.write_all(b"\n")?
    }));
    tasks::run!(read, print);
    output.flush()
}
