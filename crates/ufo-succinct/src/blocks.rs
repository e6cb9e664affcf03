//! Some blocks of a number, and masks that test 64 of them at once.

use std::convert::TryInto;

/// How many blocks one mask covers.
pub const MASK: usize = 64;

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
        let chunks = self.short.chunks(MASK).enumerate().rev();
        chunks.filter(|(_, chunk)| long_mask(chunk) != 0).flat_map(|(number, chunk)| {
            (0..chunk.len())
                .rev()
                .filter(move |&i| chunk[i] != 1)
                .map(move |i| number * MASK + i + 1)
        })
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

    #[inline]
    fn fold<B, F: FnMut(B, u64) -> B>(mut self, state: B, mut visit: F) -> B {
        self.short.iter().fold(state, |state, &short| visit(state, self.widen(short)))
    }
}

/// Bit `i` is set where `chunk[i]` has 2 or more digits.
#[inline(always)]
pub fn long_mask(chunk: &[u16]) -> u64 {
    mask(chunk, |block| block != 1)
}

/// Bit `i` is set where `chunk[i]` passes `test`.
#[inline(always)]
pub fn mask(chunk: &[u16], test: impl Fn(u16) -> bool) -> u64 {
    // Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; MASK];
    flags.iter_mut().zip(chunk).for_each(|(flag, &block)| *flag = u8::from(test(block)));
    flags.chunks_exact(8).rev().fold(0, |mask, eight| {
        (mask << 8) | (u64::from_le_bytes(eight.try_into().unwrap()).wrapping_mul(GATHER) >> 56)
    })
}
