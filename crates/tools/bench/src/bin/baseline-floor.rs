//! The floor, which shows the least time that any program needs. It only reads the input, and
//! writes as many bytes as its argument says.

use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    while io::stdin().read(&mut buffer)? > 0 {}
    // With no line ends, `std` passes each piece on whole.
    buffer.fill(b'1');
    let size = std::env::args().nth(1).and_then(|size| size.parse().ok()).unwrap_or(0_usize);
    let mut starts = (0..size).step_by(buffer.len());
    starts.try_for_each(|start| io::stdout().write_all(&buffer[..buffer.len().min(size - start)]))
}
