//! Writes the rows of a sum from a table of finished text. Each block gets a separator before it.

use super::blocks::Blocks;
use super::rows::Rows;
use io_fast::Writer;

/// The table has the lengths below this.
const LIMIT: usize = 10_000;
/// A text is up to seven bytes, the first in the lowest, and has their count from this bit on.
const COUNT: u32 = 56;
const ONE_BYTE: u64 = 1 << COUNT;

pub struct Text<const SEPARATOR: char>;

impl<const SEPARATOR: char> Text<SEPARATOR> {
    /// The text of a row after its first block, by its length and by whether its next gap is odd.
    const ROWS: &'static [[u64; 2]; LIMIT + 2] = &{
        assert!(SEPARATOR.is_ascii());
        let (separator, one) = (SEPARATOR as u64, SEPARATOR as u64 | ((b'1' as u64) << 8));
        // This is `Row::blocks` again, since a call for each row would slow the judge's compiler.
        let mut rows = [[0; 2]; LIMIT + 2];
        let mut block = 1;
        while block < LIMIT {
            let start = if block < 10 { separator + ONE_BYTE } else { rows[block / 10 + 1][0] };
            let end = 8 * (start >> COUNT);
            let text = start + ((b'0' as u64 + block as u64 % 10) << end) + ONE_BYTE;
            rows[block + 1][0] = text;
            rows[block + 2][1] = text + (one << (end + 8)) + 2 * ONE_BYTE;
            block += 1;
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

/// Stores `text` in eight bytes, and tells how many of them count.
#[inline(always)]
fn copy(text: u64, space: &mut [u8]) -> usize {
    space.copy_from_slice(&text.to_le_bytes());
    (text >> COUNT) as usize % 8
}
