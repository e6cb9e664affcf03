//! Writes the blocks of the answer, each with a separator before it.

use super::blocks::Blocks;
use super::rows::{Row, Rows};
use super::sheet::{Sheet, CHUNK};
use io_fast::Writer;

/// The table has the lengths below this.
const LIMIT: usize = 10_000;
/// A text is up to seven bytes, the first in the lowest, and has their count from this bit on.
const COUNT: u32 = 56;
const ONE_BYTE: u64 = 1 << COUNT;
/// A row is stored as a separator, a digit and a text.
const ROW_ROOM: usize = 2 + 8;

pub struct Text<const SEPARATOR: char>;

impl<const SEPARATOR: char> Text<SEPARATOR> {
    /// The text of a row after its first block. The key is twice its length, and one more if its
    /// next gap is odd.
    const RESTS: &'static [u64; 2 * (LIMIT + 2)] = &{
        assert!(SEPARATOR.is_ascii());
        let (separator, one) = (SEPARATOR as u64, SEPARATOR as u64 | ((b'1' as u64) << 8));
        // This is `Row::blocks` again, since a call for each row would slow the judge's compiler.
        let mut rests = [0; 2 * (LIMIT + 2)];
        let mut block = 1;
        while block < LIMIT {
            let start = if block < 10 { separator + ONE_BYTE } else { rests[2 * (block / 10 + 1)] };
            let end = 8 * (start >> COUNT);
            let text = start + ((b'0' as u64 + block as u64 % 10) << end) + ONE_BYTE;
            rests[2 * (block + 1)] = text;
            rests[2 * (block + 2) + 1] = text + (one << (end + 8)) + 2 * ONE_BYTE;
            block += 1;
        }
        rests
    };

    /// Nearly every row starts with one digit, and takes no branch that depends on its values.
    pub fn write_rows(rows: Rows, output: &mut Writer) {
        let mut below = rows.below;
        let mut write_row = |mut row: Row, output: &mut Writer| {
            if row.len == 0 {
                row.len = below.widen(0);
            }
            Self::write_slowly(&row.blocks(), output);
        };
        let (mut starts, mut keys) = ([0; CHUNK], [0; CHUNK]);
        Sheet::for_each(rows, &mut |sheet| {
            sheet.edge.iter().for_each(|&row| write_row(row, output));
            for index in sheet.inner() {
                (starts[index], keys[index]) = Self::start_and_key(sheet.row(index));
            }
            let mut left = sheet.inner();
            loop {
                left.start +=
                    Self::write_quickly(&starts[left.clone()], &keys[left.clone()], output);
                let Row { gap, len, is_next_gap_odd } = match left.next() {
                    Some(index) => sheet.row(index),
                    None => break,
                };
                write_row(Row { gap: gap.into(), len: len.into(), is_next_gap_odd }, output);
            }
        });
    }

    /// The two bytes that `row` starts with, and the key of the rest. If that is not how it is
    /// written, the key is past the table.
    #[inline(always)]
    fn start_and_key(Row { gap, len, is_next_gap_odd }: Row<u16>) -> (u16, u16) {
        // This is `Row::blocks` again, without its branches.
        let first = gap + u16::from(is_next_gap_odd & (len == 2));
        let is_quick = (first < 10) & (1..LIMIT as u16).contains(&len);
        let key = if is_quick { 2 * len + u16::from(is_next_gap_odd) } else { u16::MAX };
        (SEPARATOR as u16 | ((b'0' as u16 + first) << 8), key)
    }

    /// Writes rows up to the first whose key is past the table, and tells how many they were.
    #[inline(always)]
    fn write_quickly(starts: &[u16], keys: &[u16], output: &mut Writer) -> usize {
        let mut count = 0;
        output.put_with(ROW_ROOM * CHUNK, |space| {
            let mut len = 0;
            for (start, &key) in starts.iter().zip(keys) {
                let rest = match Self::RESTS.get(usize::from(key)) {
                    Some(rest) => rest,
                    None => break,
                };
                let space = &mut space[len..len + ROW_ROOM];
                space[..2].copy_from_slice(&start.to_le_bytes());
                space[2..].copy_from_slice(&rest.to_le_bytes());
                len += 2 + (rest >> COUNT) as usize;
                count += 1;
            }
            len
        });
        count
    }

    pub fn write_blocks(Blocks { mut short, huge }: Blocks, output: &mut Writer) {
        for &length in huge {
            let run = short.iter().take_while(|&&block| block > 0).count();
            if run > 0 {
                output.put_each(SEPARATOR, &short[..run]);
            }
            output.put(SEPARATOR);
            output.put(length);
            short = &short[run + 1..];
        }
        output.put_each(SEPARATOR, short);
    }

    #[inline(never)]
    pub fn write_slowly(blocks: &[u64], output: &mut Writer) {
        for &block in blocks.iter().filter(|&&block| block > 0) {
            output.put(SEPARATOR);
            output.put(block);
        }
    }
}
