//! Luogu P2556 (AHOI 2002) <https://www.luogu.com.cn/problem/P2556>
//! The input is n, the count of pixels, and then n / 8 bytes.
//!
//! A byte is eight pixels, the most significant first, and 1 is black. Print each run of one
//! colour as `colour * 128 + length`. A run of over 127 pixels is cut greedily from its start.
//!
//! Walk the pixels: each one either lengthens the last segment or starts a new one.
//! This takes O(n) time and memory.

use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;

fn segments(bitmap: &[u8]) -> Vec<u8> {
    let mut segments: Vec<u8> = Vec::new();
    for byte in bitmap {
        for bit in (0..8).rev() {
            let colour = (byte >> bit) & 1;
            match segments.last_mut() {
                Some(last) if *last / 128 == colour && *last % 128 < 127 => *last += 1,
                _ => segments.push(colour * 128 + 1),
            }
        }
    }
    segments
}

fn main() -> io::Result<()> {
    let mut read = reader();
    let pixels = read("the pixel count", 1..=800_000_000);
    if pixels % 8 != 0 {
        refuse("the pixel count must be a multiple of 8");
    }
    let mut bitmap = Vec::new();
    for _ in 0..pixels / 8 {
        bitmap.push(read("a byte", 0..=255) as u8);
    }
    let mut output = BufWriter::new(io::stdout().lock());
    for (index, segment) in segments(&bitmap).iter().enumerate() {
        let gap = if index > 0 { " " } else { "" };
        write!(output, "{gap}{segment}")?;
    }
    writeln!(output)?;
    output.flush()
}

/// Each call gives the next word of standard input, which must be a number in the range.
fn reader() -> impl FnMut(&str, RangeInclusive<u32>) -> u32 {
    // Old judge data can hold a byte order mark, or the end-of-file byte of DOS.
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a';
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut numbers = lines.flat_map(move |line| {
        let line = String::from_utf8_lossy(&line);
        line.split(is_gap).filter(|word| !word.is_empty()).map(str::parse).collect::<Vec<_>>()
    });
    move |name, range| match numbers.next() {
        Some(Ok(number)) if range.contains(&number) => number,
        Some(_) => refuse(&format!("{name} must be a whole number in {range:?}")),
        None => refuse(&format!("the input ends before {name}")),
    }
}

fn refuse(reason: &str) -> ! {
    eprintln!("error: {reason}");
    std::process::exit(2)
}
