//! A view of some of a number's blocks.

/// This stands for the length of a *huge* block, which is one too long for a `u16`. No real block
/// has the length 0.
pub const HUGE: u16 = 0;

/// Blocks from the top. With `lens` as `[3, HUGE, 1]` and `huge` as `[70000]`, they are 3, 70000,
/// 1.
#[derive(Clone, Copy, Debug)]
pub struct Blocks<'a> {
    pub lens: &'a [u16],
    /// The true length of each block that is `HUGE` in `lens`, in the same order.
    pub huge: &'a [u64],
}

impl<'a> Blocks<'a> {
    pub fn len(self) -> usize {
        self.lens.len()
    }

    /// The first `count` blocks, and the others.
    #[inline(never)]
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (top, bottom) = self.lens.split_at(count);
        let huge_below =
            if self.huge.is_empty() { 0 } else { bottom.iter().filter(|&&b| b == HUGE).count() };
        let (huge_top, huge_bottom) = self.huge.split_at(self.huge.len() - huge_below);
        (Blocks { lens: top, huge: huge_top }, Blocks { lens: bottom, huge: huge_bottom })
    }

    /// Removes the top block, and gives its length.
    pub fn pop(&mut self) -> Option<u64> {
        let (&len, rest) = self.lens.split_first()?;
        self.lens = rest;
        Some(if len == HUGE { self.pop_huge() } else { len.into() })
    }

    /// Removes the first length from `huge`, and gives it.
    pub fn pop_huge(&mut self) -> u64 {
        let len = self.huge[0];
        self.huge = &self.huge[1..];
        len
    }

    /// The index after each long block, from the bottom up.
    pub fn long_ends(self) -> impl Iterator<Item = usize> + 'a {
        (1..self.len() + 1).rev().filter(move |end| self.lens[end - 1] != 1)
    }
}
