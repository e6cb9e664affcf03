//! Writes the rows of a sum from a table of finished text. Each block gets a separator before it.

use super::blocks::Blocks;
use super::rows::Rows;
use super::sks::Row;
use io_fast::Writer;

/// The table has the lengths below this.
const LIMIT: usize = 10_000;
/// A text is up to seven bytes, the first in the lowest, and has their count from this bit on.
const COUNT: u32 = 56;

pub struct Text<const SEPARATOR: char>;

impl<const SEPARATOR: char> Text<SEPARATOR> {
    /// The text of a row after its first block, by its length and by whether its next gap is odd.
    const ROWS: &'static [[u64; 2]; LIMIT] = &{
        assert!(SEPARATOR.is_ascii());
        // The text of each block. A 0 is no block, and has none.
        let mut blocks = [0; LIMIT];
        let mut len = 1;
        while len < LIMIT {
            let start = if len < 10 { SEPARATOR as u64 | (1 << COUNT) } else { blocks[len / 10] };
            blocks[len] = join(start, (b'0' as u64 + len as u64 % 10) | (1 << COUNT));
            len += 1;
        }
        let mut rows = [[0; 2]; LIMIT];
        // The index is twice the length, plus 1 for an odd gap. No long block is shorter than 2.
        let mut index = 2 * 2;
        while index < 2 * LIMIT {
            let row = Row { gap: 0, len: index as u64 >> 1, is_next_gap_odd: index & 1 == 1 };
            let [_, second, third] = row.blocks();
            rows[index >> 1][index & 1] = join(blocks[second as usize], blocks[third as usize]);
            index += 1;
        }
        rows
    };

    /// Nearly every row starts with one digit, and takes no branch that depends on its values.
    pub fn write_rows(rows: Rows, output: &mut Writer) {
        rows.for_each(|row| {
            // This is `row.blocks()[0]`, for which the compiler would branch.
            let first = row.gap + u64::from(row.is_next_gap_odd & (row.len == 2));
            if first < 10 && row.len < LIMIT as u64 {
                let rest = Self::ROWS[row.len as usize][usize::from(row.is_next_gap_odd)];
                output.put_with(2 + 8, |space| {
                    space[..2].copy_from_slice(&[SEPARATOR as u8, b'0' + first as u8]);
                    2 + copy(rest, &mut space[2..])
                });
            } else {
                Self::write_slowly(&row.blocks(), output);
            }
        });
    }

    pub fn write_blocks(blocks: Blocks, output: &mut Writer) {
        if !blocks.short.is_empty() {
            output.put(SEPARATOR);
            output.join(blocks, SEPARATOR);
        }
    }

    #[inline(never)]
    pub fn write_slowly(blocks: &[u64], output: &mut Writer) {
        for &block in blocks.iter().filter(|&&block| block > 0) {
            output.put(SEPARATOR);
            output.put(block);
        }
    }
}

/// The text `left` and then the text `right`, which have at most seven bytes together.
const fn join(left: u64, right: u64) -> u64 {
    let (left_count, right_count) = (left >> COUNT, right >> COUNT);
    let right_bytes = right % (1 << COUNT);
    left + (right_bytes << (8 * left_count)) + (right_count << COUNT)
}

/// Stores `text` in eight bytes, and tells how many of them count.
#[inline(always)]
fn copy(text: u64, space: &mut [u8]) -> usize {
    space.copy_from_slice(&text.to_le_bytes());
    (text >> COUNT) as usize % 8
}
