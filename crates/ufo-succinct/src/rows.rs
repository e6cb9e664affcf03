//! The rows that m + floor(m/2) is made of.

use super::blocks::Blocks;

/// A *long* block of m, which is one of 2 or more digits. Blocks of 1 only pass a carry on.
#[derive(Clone, Copy)]
pub struct Row<T = u64> {
    /// How many blocks it lies below the long block before it.
    pub gap: T,
    pub len: T,
    /// If so, the next long block has the other digit, and carries that into this one.
    pub is_next_gap_odd: bool,
}

impl Row {
    /// The blocks that it gives to m + floor(m/2). A 0 is no block.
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

/// The rows of a long block, and of those in `below` but the last, which only ends the row above it.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    pub gap: u64,
    pub len: u64,
    /// It is empty, or ends with a long block.
    pub below: Blocks<'a>,
}

impl Rows<'_> {
    /// The same rows in two parts. The second has over `count` of them, or else all.
    pub fn split_off_last(self, count: usize) -> (Self, Self) {
        let mut ends = self.below.long_ends().skip(count + 1);
        let cut = ends.next().unwrap_or(0);
        let (top, bottom) = self.below.split_at(cut);
        let mut second = Rows { below: bottom, ..self };
        if cut > 0 {
            // The long block that ends the first part starts the second.
            second.gap = (cut - ends.next().unwrap_or(0)) as u64;
            second.len = top.split_at(cut - 1).1.sum();
        }
        (Rows { below: top, ..self }, second)
    }

    /// The row of the first long block, if the next lies `gap` blocks below it and has `len` digits.
    pub fn step(&mut self, gap: u64, len: u64) -> Row {
        let row = Row { gap: self.gap, len: self.len, is_next_gap_odd: gap % 2 == 1 };
        (self.gap, self.len) = (gap, len);
        row
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (gap, len) = (1..).zip(&mut self.below).find(|&(_, len)| len > 1)?;
        Some(self.step(gap, len))
    }
}
