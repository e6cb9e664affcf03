//! Luogu P2556 (AHOI 2002) <https://www.luogu.com.cn/problem/P2556>
//! The input is n, the count of pixels, and then n / 8 bytes.
//!
//! A byte is eight pixels, the most significant first, and 1 is black. Print each run of one
//! colour as `colour * 128 + length`. A run of over 127 pixels is cut greedily from its start.
//!
//! Walk the pixels: each one either lengthens the last segment or starts a new one.
//! This takes O(n) time and memory.

use std::convert::TryFrom;
use std::io::{self, Write};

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

fn read_bitmap() -> Result<Vec<u8>, &'static str> {
    let mut numbers = numbers();
    let pixels = numbers.next().flatten();
    let pixels = pixels.filter(|pixels| (1..=800_000_000).contains(pixels) && pixels % 8 == 0);
    let pixels = pixels.ok_or("the pixel count must be a multiple of 8, from 8 to 8 * 10^8")?;
    let mut bitmap = Vec::new();
    for _ in 0..pixels / 8 {
        let byte = numbers.next().ok_or("there are fewer bytes than were declared")?;
        let byte = byte.and_then(|byte| u8::try_from(byte).ok());
        bitmap.push(byte.ok_or("each byte must be from 0 to 255")?);
    }
    Ok(bitmap)
}

/// The words of standard input as numbers, or `None` for a word that is not one.
fn numbers() -> impl Iterator<Item = Option<u32>> {
    // Old judge data can hold a byte order mark, or the end-of-file byte of DOS.
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a';
    let parse = |word: &str| if word.len() <= 4096 { word.parse().ok() } else { None };
    io::stdin().lines().map_while(Result::ok).flat_map(move |line| {
        line.split(is_gap).filter(|word| !word.is_empty()).map(parse).collect::<Vec<_>>()
    })
}

fn main() -> io::Result<()> {
    let bitmap = read_bitmap().unwrap_or_else(|reason| {
        eprintln!("error: {reason}");
        std::process::exit(2)
    });
    // Formatting would take most of the time, so the digits are written one by one.
    let mut line = Vec::new();
    for segment in segments(&bitmap) {
        if segment >= 100 {
            line.push(b'0' + segment / 100);
        }
        if segment >= 10 {
            line.push(b'0' + segment / 10 % 10);
        }
        line.push(b'0' + segment % 10);
        line.push(b' ');
    }
    line.pop();
    line.push(b'\n');
    io::stdout().write_all(&line)
}
