//! Many rows at once, in arrays that the compiler can work on a vector at a time.

use super::rows::{Row, Rows};
use std::ops::Range;

/// How many blocks one sheet is made from.
pub const CHUNK: usize = 1024;

/// The rows that one chunk completes. A row needs the gap to the next long block, so each long
/// block here completes the row of the one before it. A huge block has the length 0 in them.
pub struct Sheet {
    /// The first two rows. They reach into earlier chunks, so their gaps may need over two bytes.
    pub edge: Vec<Row>,
    /// Where each long block is in the chunk.
    places: [u16; CHUNK],
    lens: [u16; CHUNK],
    count: usize,
}

impl Sheet {
    /// Visits all of `rows`, in their order.
    #[inline(never)]
    pub fn for_each(mut rows: Rows, visit: &mut dyn FnMut(&Sheet)) {
        let mut sheet = Sheet { edge: Vec::new(), places: [0; CHUNK], lens: [0; CHUNK], count: 0 };
        // How far the last long block lies above the chunk.
        let mut above = 1;
        for chunk in rows.below.short.chunks(CHUNK) {
            let Sheet { edge, places, lens, count } = &mut sheet;
            *count = io_fast::sparse(chunk, 1, places, lens);
            let mut step = |index: usize| {
                let place = u64::from(places[index]);
                let gap = if index == 0 { above + place } else { place - places[index - 1] as u64 };
                rows.step(gap, lens[index].into())
            };
            edge.clear();
            edge.extend((0..2.min(*count)).map(&mut step));
            if *count > 2 {
                // The next sheet's first row is that of the last long block here.
                step(*count - 1);
            }
            above = match places[..*count].last() {
                Some(&last) => CHUNK as u64 - u64::from(last),
                None => CHUNK as u64 + above,
            };
            visit(&sheet);
        }
    }

    /// The indices of the rows after the edge.
    #[inline(always)]
    pub fn inner(&self) -> Range<usize> {
        // The bound spares the loops over these their checks.
        0..self.count.saturating_sub(2).min(CHUNK - 2)
    }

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
