//! Run-length encodes a bitmap by a table of what each byte does to the last, *open* run.

use io_fast::Writer;

/// The most bytes that the solvers accept.
pub const MAX_BYTES: usize = 100_000_000;

const LONGEST: u64 = 127;
/// A segment is `colour * BLACK + length`, where a colour is one bit.
const BLACK: usize = 128;
/// How many bytes are compared at once, to pass over a long run.
const STRIDE: usize = 8;
/// The longest text of one segment, and of all those inside one byte.
const SEGMENT_BYTES: usize = 4;
const INSIDE_BYTES: usize = 24;
/// With these powers of two, `len % BOUND` is still `len`, and needs no bounds check.
const SEGMENT_BOUND: usize = (SEGMENT_BYTES + 1).next_power_of_two();
const INSIDE_BOUND: usize = (INSIDE_BYTES + 1).next_power_of_two();

/// What [`write_segments`] met on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many runs had over 127 pixels, and so became several segments.
    pub split_runs: usize,
}

/// Writes one line, with `colour * 128 + length` for each run of equal pixels.
///
/// A byte holds eight pixels, the most significant first, and 1 is black. A run of
/// over 127 is cut greedily from its start. Takes O(n) time and no extra memory.
///
/// ```
/// let mut line = Vec::new();
/// pixel_segments::write_segments(&[210, 0, 255], &mut io_fast::Writer::new(&mut line));
/// assert_eq!(line, b"130 1 129 2 129 9 136\n");
/// ```
pub fn write_segments(bitmap: &[u8], output: &mut Writer) -> Summary {
    let mut summary = Summary { split_runs: 0 };
    let mut colour = bitmap.first().map_or(0, |&byte| usize::from(byte >> 7));
    let mut length = 0;
    for bytes in bitmap.chunks(STRIDE) {
        if bytes == [if colour == 1 { 0xff } else { 0 }; STRIDE] {
            length += 8 * STRIDE as u64;
            continue;
        }
        for &byte in bytes {
            let step = &STEPS[(colour << 8) | usize::from(byte)];
            length += u64::from(step.head);
            if step.head < 8 {
                let (text, len) = SEGMENTS[cut(colour, length, output, &mut summary)];
                output.put_with(SEGMENT_BOUND + INSIDE_BOUND, |space| {
                    let len = usize::from(len) % SEGMENT_BOUND;
                    space[..SEGMENT_BYTES].copy_from_slice(&text);
                    space[len..len + INSIDE_BYTES].copy_from_slice(&step.text);
                    len + usize::from(step.text_len) % INSIDE_BOUND
                });
                colour = usize::from(byte & 1);
                length = u64::from(step.tail);
            }
        }
    }
    if length > 0 {
        let last = cut(colour, length, output, &mut summary);
        output.put(last);
    }
    output.put('\n');
    summary
}

/// Writes all of a run's segments but the last, and returns that one.
#[inline(always)]
fn cut(colour: usize, mut length: u64, output: &mut Writer, summary: &mut Summary) -> usize {
    if length > LONGEST {
        summary.split_runs += 1;
        while length > LONGEST {
            output.put_bytes(&SEGMENTS[colour * BLACK + LONGEST as usize].0);
            length -= LONGEST;
        }
    }
    colour * BLACK + length as usize
}

/// Each segment as text with a space after it, and the length of that text.
static SEGMENTS: [([u8; SEGMENT_BYTES], u8); 256] = {
    let mut table = [([0; SEGMENT_BYTES], 0); 256];
    let mut segment = 0;
    while segment < 256 {
        table[segment] = spell(segment as u8);
        segment += 1;
    }
    table
};

const fn spell(n: u8) -> ([u8; SEGMENT_BYTES], u8) {
    let hundreds = b'0' + n / 100;
    let tens = b'0' + n / 10 % 10;
    let ones = b'0' + n % 10;
    match n {
        0..=9 => ([ones, b' ', 0, 0], 2),
        10..=99 => ([tens, ones, b' ', 0], 3),
        _ => ([hundreds, tens, ones, b' '], 4),
    }
}

/// What one byte does to the open run.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Step {
    /// The segments of the runs that both start and end in the byte.
    text: [u8; INSIDE_BYTES],
    text_len: u8,
    /// How many pixels extend the open run: 8 if it stays open.
    head: u8,
    /// The length of the run that the byte leaves open.
    tail: u8,
}

/// Indexed by nine bits: the open run's colour, then the byte.
static STEPS: [Step; 512] = {
    let mut table = [step(0); 512];
    let mut index = 0;
    while index < 512 {
        table[index] = step(index);
        index += 1;
    }
    table
};

/// `pixels` has nine bits: the one before the byte, then the byte.
const fn step(pixels: usize) -> Step {
    let mut step = Step { text: [0; INSIDE_BYTES], text_len: 0, head: 8, tail: 0 };
    let mut bit = 8;
    while bit > 0 {
        let previous = (pixels >> bit) & 1;
        bit -= 1;
        if (pixels >> bit) & 1 != previous {
            if step.head == 8 {
                step.head = step.tail;
            } else {
                let (text, len) = spell((previous * BLACK) as u8 + step.tail);
                let mut at = 0;
                while at < len as usize {
                    step.text[step.text_len as usize] = text[at];
                    step.text_len += 1;
                    at += 1;
                }
            }
            step.tail = 0;
        }
        step.tail += 1;
    }
    step
}
