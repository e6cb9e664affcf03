//! The rows that m + floor(m/2) is made of.
//!
//! That sum adds each digit of m to the digit above it. A block of one digit only passes a carry
//! on. A long block always carries its own digit out, whatever comes in. So all that a long block
//! needs to know is how far away the long blocks above and below it are.

use super::blocks::Blocks;

/// A long block of m, with all that decides which blocks it gives to the sum.
#[derive(Clone, Copy)]
pub struct Row<T = u64> {
    /// How many blocks it lies below the long block before it.
    pub gap: T,
    /// How many digits it has.
    pub len: T,
    /// Whether the `gap` of the next long block is odd. Digits alternate from block to block, so
    /// that one then has the other digit, and carries it into this one.
    pub is_next_gap_odd: bool,
}

impl Row {
    /// The blocks that it gives to m + floor(m/2), and then zeros to fill the array.
    ///
    /// This is the one table of rows. `block_count` and `text` have faster forms of it, which are
    /// tested against this one.
    pub fn blocks(self) -> [u64; 3] {
        match (self.is_next_gap_odd, self.len) {
            (false, len) => [self.gap, len - 1, 0],
            (true, 2) => [self.gap + 1, 0, 0],
            (true, len) => [self.gap, len - 2, 1],
        }
    }
}

impl<T: PartialEq + From<u8>> Row<T> {
    /// How many of its `blocks` are not 0.
    #[inline(always)]
    pub fn block_count(&self) -> u16 {
        let odd = u16::from(self.is_next_gap_odd);
        if self.len == 2.into() {
            2 - odd
        } else {
            2 + odd
        }
    }
}

/// Some rows, from the top. The first is that of the long block that `gap` and `len` describe, and
/// the others are those of the long blocks in `below`.
///
/// A row depends on the long block after it. So the last long block here has no row yet.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    pub gap: u64,
    pub len: u64,
    /// The blocks after that first one. They are none, or else end with a long block.
    pub below: Blocks<'a>,
}

impl Rows<'_> {
    /// The same rows in two parts. The second part has `count + 1` rows, or all if there are fewer.
    pub fn split_off_last(self, count: usize) -> (Self, Self) {
        let mut ends = self.below.long_ends().skip(count + 1);
        let cut = ends.next().unwrap_or(0);
        let (top, bottom) = self.below.split_at(cut);
        let mut second = Rows { below: bottom, ..self };
        if cut > 0 {
            // The long block that ends the first part starts the second.
            second.gap = (cut - ends.next().unwrap_or(0)) as u64;
            second.len = top.split_at(cut - 1).1.pop().unwrap_or(0);
        }
        (Rows { below: top, ..self }, second)
    }

    /// Gives the first row, and moves on to the next long block. That one has this `gap` and `len`.
    pub fn step(&mut self, gap: u64, len: u64) -> Row {
        let row = Row { gap: self.gap, len: self.len, is_next_gap_odd: gap % 2 == 1 };
        (self.gap, self.len) = (gap, len);
        row
    }

    /// Removes the first row, and gives it.
    pub fn pop(&mut self) -> Option<Row> {
        let mut gap = 1;
        loop {
            match self.below.pop()? {
                1 => gap += 1,
                len => return Some(self.step(gap, len)),
            }
        }
    }
}
