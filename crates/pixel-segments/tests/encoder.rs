//! The encoder against the per-pixel reference.

use io_fast::Writer;
use pixel_segments::write_segments;
use reference::{line, pixels, Rng};
use std::iter::repeat;

/// Returns how many runs the encoder says that it split.
fn check(bitmap: &[u8]) -> usize {
    let mut text = Vec::new();
    let summary = write_segments(bitmap, &mut Writer::new(&mut text));
    let text = String::from_utf8(text).unwrap();
    assert_eq!(text, line(pixels::encode(bitmap)), "{bitmap:?}");
    let segments: Vec<u8> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert_eq!(pixels::decode(&segments), bitmap);
    summary.split_runs
}

#[test]
fn every_bitmap_of_up_to_two_bytes() {
    check(&[]);
    (0..=u8::MAX).for_each(|byte| assert_eq!(check(&[byte]), 0));
    (0..=u16::MAX).for_each(|pair| assert_eq!(check(&pair.to_be_bytes()), 0));
}

#[test]
fn every_run_length_at_every_offset() {
    for (colour, offset) in (0..16).map(|n| (n as u8 % 2, n / 2)) {
        for length in 1..=400 {
            let run = repeat(1 - colour).take(offset).chain(repeat(colour).take(length));
            let padded = run.chain(repeat(1 - colour)).take((offset + length + 7) / 8 * 8);
            assert_eq!(check(&pixels::pack(padded)), usize::from(length > 127));
        }
    }
}

#[test]
fn random_bitmaps() {
    let rng = &mut Rng::with_seed(1);
    for size in 1..400 {
        check(&pixels::generate(rng, size));
    }
}
