//! The closed form of sks, worked out on blocks. `docs/algorithms.md` derives it.

// For n of b bits in k blocks, sks(n) = bulk - (b - ceil(k/2) - [n starts with 10]), where
//   bulk = 2^(b-1) + floor(n/2)       if n is 1 or starts with 11,
//   bulk = 2^(b-1) + m + floor(m/2)   if n starts with 10, and m = n - 2^(b-1).
// The subtraction changes only the last few blocks of the bulk, so those are worked out at once.
// The others are never stored.

use super::blocks::Blocks;
use super::chunk::Chunk;
use super::rep::Rep;
use super::rows::{Row, Rows};
use super::tail::{Tail, HELD};
use super::text::Text;
use io_fast::Writer;

/// The blocks of sks(n), from the top. Takes O(k) time and O(1) memory for k blocks.
///
/// ```
/// use ufo_succinct::{sks, Rep};
///
/// // sks(64) = 59, and 59 is 111011.
/// let n = Rep::new([1, 6])?;
/// assert_eq!(sks(&n).collect::<Vec<_>>(), [3, 1, 2]);
/// # Ok::<(), io_fast::Error>(())
/// ```
pub fn sks(n: &Rep) -> Sks<'_> {
    let blocks = n.blocks();
    let starts_with_10 = matches!(blocks.lens, [1, _, ..]);
    let mut bulk = if starts_with_10 { add_half(blocks, n.singles) } else { halve(blocks) };
    let blocks_of_ones = (blocks.len() as u64 + 1) / 2;
    bulk.tail.subtract(n.bits as u64 - blocks_of_ones - u64::from(starts_with_10));
    Sks { ready: [bulk.first, 0, 0], middle: bulk.middle, last: bulk.tail.blocks.into_iter() }
}

/// The answer before the correction is subtracted, in three parts from the top.
struct Bulk<'a> {
    /// Its first block, or 0 if that block is in one of the other parts.
    first: u64,
    middle: Middle<'a>,
    tail: Tail,
}

/// The blocks that the correction cannot reach. They are worked out from n when they are needed.
#[derive(Clone, Debug)]
enum Middle<'a> {
    Unchanged(Blocks<'a>),
    Rows(Rows<'a>),
}

/// 2^(b-1) + floor(n/2) is n with its first block one longer, and its last one shorter.
fn halve(n: Blocks) -> Bulk {
    let (mut top, mut bottom) = n.split_at(n.len().saturating_sub(HELD + 1));
    let mut tail = Tail::starting_with(top.len() % 2 == 0);
    while let Some(len) = bottom.pop() {
        tail.append(len);
    }
    let first = top.pop().map_or(0, |len| len + 1);
    if first == 0 {
        tail.blocks[0] += 1;
    }
    tail.pop(1);
    Bulk { first, middle: Middle::Unchanged(top), tail }
}

/// 2^(b-1) + m + floor(m/2) is the rows of m, and then a 1 for each block after its last long one.
fn add_half(mut n: Blocks, singles: usize) -> Bulk {
    // In m, the top 1 of n has become a 0. With the zeros after it, that makes a long block. The
    // first block of its row is a single 1, which is the term 2^(b-1).
    let top_zeros = (0..2).flat_map(|_| n.pop()).sum();
    let (below, singles) = n.split_at(n.len().saturating_sub(singles));
    let (middle, mut rest) = Rows { gap: 1, len: top_zeros, below }.split_off_last(HELD);

    let mut tail = Tail::starting_with(middle.below.len() % 2 == 0);
    let mut append = |row: Row| row.blocks().iter().for_each(|&len| tail.append(len));
    while let Some(row) = rest.pop() {
        append(row);
    }
    // Nothing is carried into the last long block, just as if a long block of zeros came after it.
    let is_of_ones = below.len() % 2 == 1;
    append(Row { gap: rest.gap, len: rest.len, is_next_gap_odd: is_of_ones });
    tail.push(true, singles.len() as u64);
    Bulk { first: 0, middle: Middle::Rows(middle), tail }
}

/// The iterator that [`sks`] returns. `count` and [`write`](Sks::write) are faster than a loop.
#[derive(Clone, Debug)]
pub struct Sks<'a> {
    /// The blocks of the current row that have not been given yet, and then zeros.
    ready: [u64; 3],
    middle: Middle<'a>,
    last: std::vec::IntoIter<u64>,
}

impl Sks<'_> {
    /// Writes the blocks, with `SEPARATOR` between them. That must be ASCII, or this does not
    /// compile.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// let n = ufo_succinct::Rep::new([1, 6])?;
    /// ufo_succinct::sks(&n).write::<','>(&mut io_fast::Writer::new(&mut text));
    /// assert_eq!(text, b"3,1,2");
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn write<const SEPARATOR: char>(mut self, output: &mut Writer) {
        if let Some(first) = self.next() {
            output.put(first);
        }
        Text::<SEPARATOR>::write_slowly(&self.ready, output);
        match self.middle {
            Middle::Unchanged(blocks) => Text::<SEPARATOR>::write_blocks(blocks, output),
            Middle::Rows(rows) => Text::<SEPARATOR>::write_rows(rows, output),
        }
        Text::<SEPARATOR>::write_slowly(self.last.as_slice(), output);
    }
}

impl Iterator for Sks<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.ready[0] == 0 {
            self.ready = match &mut self.middle {
                Middle::Unchanged(blocks) => return blocks.pop().or_else(|| self.last.next()),
                Middle::Rows(rows) => match rows.pop() {
                    Some(row) => row.blocks(),
                    None => return self.last.next(),
                },
            };
        }
        let [first, second, third] = self.ready;
        self.ready = [second, third, 0];
        Some(first)
    }

    fn count(self) -> usize {
        let mut middle = 0;
        match self.middle {
            Middle::Unchanged(blocks) => middle = blocks.len(),
            Middle::Rows(rows) => Chunk::for_each(rows, &mut |chunk| middle += chunk.block_count()),
        }
        self.ready.iter().filter(|&&block| block > 0).count() + middle + self.last.len()
    }
}
