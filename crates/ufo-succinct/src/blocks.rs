//! Some blocks of a number.

/// Blocks from the top. One of over 65,535 digits is a 0 in `short`, and the next in `huge`.
#[derive(Clone, Copy, Debug)]
pub struct Blocks<'a> {
    pub short: &'a [u16],
    pub huge: &'a [u64],
}

impl<'a> Blocks<'a> {
    pub fn len(self) -> usize {
        self.short.len()
    }

    /// The first `count` blocks, and the others.
    #[inline(never)]
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (top, bottom) = self.short.split_at(count);
        let huge_below =
            if self.huge.is_empty() { 0 } else { bottom.iter().filter(|&&b| b == 0).count() };
        let (huge_top, huge_bottom) = self.huge.split_at(self.huge.len() - huge_below);
        (Blocks { short: top, huge: huge_top }, Blocks { short: bottom, huge: huge_bottom })
    }

    /// The length that `short` stands for. Call it on the huge blocks in their order.
    #[inline(always)]
    pub fn widen(&mut self, short: u16) -> u64 {
        if short != 0 {
            return short.into();
        }
        let length = self.huge[0];
        self.huge = &self.huge[1..];
        length
    }

    /// The index after each block of 2 or more digits, from the bottom up.
    pub fn long_ends(self) -> impl Iterator<Item = usize> + 'a {
        (1..self.len() + 1).rev().filter(move |end| self.short[end - 1] != 1)
    }
}

impl Iterator for Blocks<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let (&first, rest) = self.short.split_first()?;
        self.short = rest;
        Some(self.widen(first))
    }
}
