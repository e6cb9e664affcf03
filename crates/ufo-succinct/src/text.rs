//! Writes the blocks of the answer, each with a separator before it.
//!
//! A row's text has two parts. Its *start* is the separator and its first block, which nearly
//! always has one digit. Its *rest* depends only on its length and on whether its next gap is odd,
//! so that comes from a table. With a gap of 3, a length of 57 and an odd next gap, the blocks are
//! 3, 55, 1: the start is ` 3`, and the rest is ` 55 1`.

use super::blocks::{Blocks, HUGE};
use super::chunk::{Chunk, CHUNK};
use super::rows::{Row, Rows};
use io_fast::Writer;

/// The table covers the rows whose length is below this.
const LIMIT: usize = 10_000;
/// A `u64` in the table holds up to seven bytes of text, the first in its lowest byte. From this
/// bit on, it holds how many they are.
const COUNT: u32 = 56;
/// Adding this to such a `u64` makes its text one byte longer.
const ONE_BYTE: u64 = 1 << COUNT;
/// Writing a row stores two bytes for its start, and a whole `u64` for its rest.
const ROW_BYTES: usize = 2 + 8;

pub struct Text<const SEPARATOR: char>;

impl<const SEPARATOR: char> Text<SEPARATOR> {
    /// The rest of each row. A row's *key* here is twice its length, plus 1 if its next gap is odd.
    const RESTS: &'static [u64; 2 * (LIMIT + 2)] = &{
        assert!(SEPARATOR.is_ascii());
        let (separator, one) = (SEPARATOR as u64, SEPARATOR as u64 | ((b'1' as u64) << 8));
        // Calling `Row::blocks` 20,000 times would slow the judge's compiler. So this goes by the
        // row's second block instead, whose text is that of `block / 10` with one more digit. That
        // block is the row's length less 1, or less 2 if a 1 follows it.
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

    /// Writes `rows` from the table. The few that it does not cover are written block by block.
    pub fn write_rows(rows: Rows, output: &mut Writer) {
        let mut below = rows.below;
        let mut write_row = |mut row: Row, output: &mut Writer| {
            if row.len == HUGE.into() {
                row.len = below.pop_huge();
            }
            Self::write_slowly(&row.blocks(), output);
        };
        let (mut starts, mut keys) = ([0; CHUNK], [0; CHUNK]);
        Chunk::for_each(rows, &mut |chunk| {
            chunk.edge.iter().for_each(|&row| write_row(row, output));
            for index in chunk.inner() {
                (starts[index], keys[index]) = Self::start_and_key(chunk.row(index));
            }
            let mut left = chunk.inner();
            loop {
                left.start +=
                    Self::write_quickly(&starts[left.clone()], &keys[left.clone()], output);
                let Row { gap, len, is_next_gap_odd } = match left.next() {
                    Some(index) => chunk.row(index),
                    None => break,
                };
                write_row(Row { gap: gap.into(), len: len.into(), is_next_gap_odd }, output);
            }
        });
    }

    /// The start of a row, and the key of its rest. The key is past the end of the table if the
    /// row's first block has two or more digits, or if its length is not in the table.
    #[inline(always)]
    fn start_and_key(Row { gap, len, is_next_gap_odd }: Row<u16>) -> (u16, u16) {
        // With `&` in place of `&&` there is no branch, so the compiler does many rows at once.
        let first = gap + u16::from(is_next_gap_odd & (len == 2));
        let is_quick = (first < 10) & (1..LIMIT as u16).contains(&len);
        let key = if is_quick { 2 * len + u16::from(is_next_gap_odd) } else { u16::MAX };
        (SEPARATOR as u16 | ((b'0' as u16 + first) << 8), key)
    }

    /// Writes rows up to the first whose key is past the table, and tells how many they were.
    #[inline(always)]
    fn write_quickly(starts: &[u16], keys: &[u16], output: &mut Writer) -> usize {
        let mut count = 0;
        output.put_with(ROW_BYTES * CHUNK, |space| {
            let mut len = 0;
            for (start, &key) in starts.iter().zip(keys) {
                let rest = match Self::RESTS.get(usize::from(key)) {
                    Some(rest) => rest,
                    None => break,
                };
                let space = &mut space[len..len + ROW_BYTES];
                space[..2].copy_from_slice(&start.to_le_bytes());
                space[2..].copy_from_slice(&rest.to_le_bytes());
                len += 2 + (rest >> COUNT) as usize;
                count += 1;
            }
            len
        });
        count
    }

    /// Writes `blocks` as they are. Those between two huge ones go out as one list.
    pub fn write_blocks(Blocks { mut lens, huge }: Blocks, output: &mut Writer) {
        for &length in huge {
            let run = lens.iter().take_while(|&&block| block != HUGE).count();
            if run > 0 {
                output.put_each(SEPARATOR, &lens[..run]);
            }
            output.put(SEPARATOR);
            output.put(length);
            lens = &lens[run + 1..];
        }
        output.put_each(SEPARATOR, lens);
    }

    /// Writes each of `blocks` that is not 0.
    #[inline(never)]
    pub fn write_slowly(blocks: &[u64], output: &mut Writer) {
        for &block in blocks.iter().filter(|&&block| block > 0) {
            output.put(SEPARATOR);
            output.put(block);
        }
    }
}

#[test]
fn the_faster_forms_of_a_row_agree_with_its_blocks() {
    for (gap, len) in (1..12).flat_map(|gap| (2..LIMIT as u16 + 3).map(move |len| (gap, len))) {
        for is_next_gap_odd in [false, true] {
            let row = Row { gap, len, is_next_gap_odd };
            let blocks = Row { gap: gap.into(), len: len.into(), is_next_gap_odd }.blocks();
            let blocks = blocks.iter().filter(|&&block| block > 0);
            assert_eq!(usize::from(row.block_count()), blocks.clone().count());

            let (start, key) = Text::<' '>::start_and_key(row);
            if key == u16::MAX {
                assert!(gap > 8 || usize::from(len) >= LIMIT);
                continue;
            }
            let rest = Text::<' '>::RESTS[usize::from(key)];
            let text = [&start.to_le_bytes(), &rest.to_le_bytes()[..(rest >> COUNT) as usize]];
            let wanted: String = blocks.map(|block| format!(" {block}")).collect();
            assert_eq!(text.concat(), wanted.as_bytes());
        }
    }
}
