//! Pixel segments, one pixel at a time.

use crate::Rng;
use itertools::{Itertools, repeat_n};

/// The segments of `bitmap`.
pub fn encode(bitmap: &[u8]) -> Vec<u8> {
    let pixels = bitmap.iter().flat_map(|byte| (0..8).rev().map(move |bit| (byte >> bit) & 1));
    let mut segments = Vec::new();
    for (colour, run) in &pixels.chunk_by(|&pixel| pixel) {
        for piece in &run.chunks(127) {
            segments.push(colour * 128 + piece.count() as u8);
        }
    }
    segments
}

/// The bitmap that `segments` describe.
pub fn decode(segments: &[u8]) -> Vec<u8> {
    pack(segments.iter().flat_map(|segment| repeat_n(segment / 128, usize::from(segment % 128))))
}

/// Eight pixels to a byte, the first in the top bit.
pub fn pack(pixels: impl Iterator<Item = u8>) -> Vec<u8> {
    let bytes = pixels.chunks(8);
    bytes.into_iter().map(|byte| byte.fold(0, |byte, pixel| 2 * byte + pixel)).collect()
}

/// Up to `size` bytes: noise, or runs that favour the lengths at which one is cut.
pub fn generate(rng: &mut Rng, size: usize) -> Vec<u8> {
    let bytes = rng.usize(1..=size);
    if rng.u8(..4) == 0 {
        return (0..bytes).map(|_| rng.u8(..)).collect();
    }
    let runs = (rng.usize(0..2)..).flat_map(|index| {
        let length = match rng.u8(..4) {
            0 | 1 => rng.usize(1..=9),
            2 => 127 * rng.usize(1..=3) + rng.usize(0..=2) - 1,
            _ => rng.usize(1..=600),
        };
        repeat_n((index % 2) as u8, length)
    });
    pack(runs.take(8 * bytes))
}

#[test]
fn the_statement_s_examples_hold() {
    assert_eq!(encode(&[210, 0, 255]), [130, 1, 129, 2, 129, 9, 136]);
    assert_eq!(decode(&[130, 1, 129, 2, 129, 9, 136]), [210, 0, 255]);
    assert_eq!(encode(&pack(repeat_n(1, 300).chain([0; 4]))), [255, 255, 174, 4]);
    assert_eq!(encode(&pack(repeat_n(0, 254).chain([1; 2]))), [127, 127, 130]);
}
