//! The rows of many blocks at once, in arrays that the compiler can work on a vector at a time.
//!
//! Walking the blocks one by one takes a branch on each length, which is often mispredicted. Here
//! `sparse` lists the long blocks without a branch, and the gaps are the differences of their
//! places:
//!
//! ```text
//! blocks    1 5 1 1 2 9 1 4
//! places    1, 4, 5, 7
//! lens      5, 2, 9, 4
//! ```
//!
//! The block of 2 has the gap 4 - 1, and its next gap is 5 - 4. So these four give the rows of 2
//! and of 9. The row of 5 needs the long block before these, and the row of 4 the one after them.

use super::rows::{Row, Rows};
use std::ops::Range;

/// How many blocks a chunk is made from.
pub const CHUNK: usize = 1024;

/// The rows that some blocks complete. Each long block completes the row of the long block before
/// it. A huge block's row has `HUGE` as its length.
pub struct Chunk {
    /// The first two rows, which depend on earlier chunks. Their gaps may be too large for a `u16`.
    pub edge: Vec<Row>,
    /// Where each long block is in the chunk.
    places: [u16; CHUNK],
    /// How many digits each of them has.
    lens: [u16; CHUNK],
    /// How many long blocks there are.
    count: usize,
}

impl Chunk {
    /// Cuts `rows` into chunks, and visits each in turn.
    #[inline(never)]
    pub fn for_each(mut rows: Rows, visit: &mut dyn FnMut(&Chunk)) {
        let mut chunk = Chunk { edge: Vec::new(), places: [0; CHUNK], lens: [0; CHUNK], count: 0 };
        // The last long block so far lies this many blocks above the chunk's first block.
        let mut above = 1;
        for blocks in rows.below.lens.chunks(CHUNK) {
            let Chunk { edge, places, lens, count } = &mut chunk;
            *count = io_fast::sparse(blocks, 1, places, lens);
            let mut step = |index: usize| {
                let place = u64::from(places[index]);
                let gap = if index == 0 { above + place } else { place - places[index - 1] as u64 };
                rows.step(gap, lens[index].into())
            };
            edge.clear();
            edge.extend((0..2.min(*count)).map(&mut step));
            if *count > 2 {
                // This moves `rows` on to the last long block here, whose row the next chunk
                // completes.
                step(*count - 1);
            }
            above = match places[..*count].last() {
                Some(&last) => CHUNK as u64 - u64::from(last),
                None => CHUNK as u64 + above,
            };
            visit(&chunk);
        }
    }

    /// The indices of the rows after the edge.
    #[inline(always)]
    pub fn inner(&self) -> Range<usize> {
        // `min` changes nothing, but it proves to the compiler that these indices need no bounds
        // check.
        0..self.count.saturating_sub(2).min(CHUNK - 2)
    }

    /// The row at one of the `inner` indices.
    #[inline(always)]
    pub fn row(&self, index: usize) -> Row<u16> {
        let gap = |index: usize| self.places[index + 1] - self.places[index];
        Row { gap: gap(index), len: self.lens[index + 1], is_next_gap_odd: gap(index + 1) % 2 == 1 }
    }

    /// How many blocks its rows give.
    pub fn block_count(&self) -> usize {
        let edge = self.edge.iter().map(Row::block_count);
        let inner = self.inner().map(|index| self.row(index).block_count());
        usize::from(edge.sum::<u16>() + inner.sum::<u16>())
    }
}
