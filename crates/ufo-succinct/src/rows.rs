//! Finds the rows that m + floor(m/2) is made of, and counts their blocks without making them.

use super::blocks::{long_mask, mask, Blocks, MASK};

/// A *long* block of m, which is one of 2 or more digits. Blocks of 1 only pass a carry on.
#[derive(Clone, Copy)]
pub struct Row {
    /// How many blocks it lies below the long block before it.
    pub gap: u64,
    pub len: u64,
    /// If so, the next long block has the other digit, and carries that into this one.
    pub is_next_gap_odd: bool,
}

impl Row {
    /// The blocks that it gives to m + floor(m/2). A 0 is no block.
    #[inline(always)]
    pub const fn blocks(self) -> [u64; 3] {
        match (self.is_next_gap_odd, self.len) {
            (false, len) => [self.gap, len - 1, 0],
            (true, 2) => [self.gap + 1, 0, 0],
            (true, len) => [self.gap, len - 2, 1],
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
    #[inline(always)]
    fn step(&mut self, gap: u64, len: u64) -> Row {
        let row = Row { gap: self.gap, len: self.len, is_next_gap_odd: gap % 2 == 1 };
        (self.gap, self.len) = (gap, len);
        row
    }

    /// How many blocks the rows give: 2 each, 1 more if the next gap is odd, and 2 fewer if the
    /// length is then 2. One addition finds the odd gaps of a whole mask. Its carries run leftwards,
    /// and tell each block whether the nearest long block below it has an odd index:
    ///
    /// ```text
    /// index         0 1 2 3 4 5 6 7
    /// length        3 1 2 2 1 1 5 4
    /// starts_carry  0 0 0 1 0 0 0 1   long, at an odd index
    /// passes_carry  0 1 0 1 1 1 0 1   all but the long ones at even indices
    /// carries       0 0 1 0 0 0 1 1   what comes in from the right
    /// odd_gaps      0 0 1 1 0 0 1 0   long, and the carry differs from the index's parity
    /// ```
    pub fn block_count(self) -> usize {
        // With the first block in the top bit, carries run from each block to those above it.
        const ODD_INDICES: u64 = 0x5555_5555_5555_5555;
        if self.below.short.is_empty() {
            return 0;
        }
        // The last block gets its own parity, so it counts as a row of 2, which is taken off below.
        let mut carry = self.below.len() % 2 == 0;
        let mut count = 0;
        for chunk in self.below.short.chunks(MASK).rev() {
            let long = long_mask(chunk).reverse_bits();
            let twos = mask(chunk, |block| block == 2).reverse_bits();
            let starts_carry = long & ODD_INDICES;
            let passes_carry = starts_carry | !long;
            let sum = u128::from(starts_carry) + u128::from(passes_carry) + u128::from(carry);
            let carries = sum as u64 ^ starts_carry ^ passes_carry;
            let odd_gaps = long & (carries ^ ODD_INDICES);
            let ones = |mask: u64| mask.count_ones() as usize;
            count += 2 * ones(long) + ones(odd_gaps) - 2 * ones(odd_gaps & twos);
            carry = sum >> MASK == 1;
        }
        let first = Row { gap: self.gap, len: self.len, is_next_gap_odd: !carry };
        count - 2 + first.blocks().iter().filter(|&&block| block > 0).count()
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (gap, len) = (1..).zip(&mut self.below).find(|&(_, len)| len > 1)?;
        Some(self.step(gap, len))
    }

    /// It visits only the long blocks, so random short ones cost no mispredicted branch.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Row) -> B>(mut self, mut state: B, mut visit: F) -> B {
        let mut above = -1;
        for chunk in self.below.short.chunks(MASK) {
            let mut long = long_mask(chunk);
            while long != 0 {
                let index = long.trailing_zeros() as i64;
                let len = self.below.widen(chunk[index as usize]);
                state = visit(state, self.step((index - above) as u64, len));
                above = index;
                long &= long - 1;
            }
            above -= MASK as i64;
        }
        state
    }
}
