//! A number as the lengths of its blocks.

use io_fast::{Error, Readable, Result, Scanner};

/// The most blocks that a [`Rep`] may declare when it is read.
pub const MAX_BLOCKS: usize = 20_000_000;
/// The most bits that a [`Rep`] may have.
pub const MAX_BITS: u64 = 1_000_000_000_000_000_000;

/// A positive number, as the lengths of its blocks of equal binary digits from the top:
/// 408 = 110011000 is `[2, 2, 2, 3]`. It is read as the block count, then the blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rep {
    // Touching fresh memory costs more than the arithmetic, so a block takes two bytes.
    // One too long for that is a 0 here, and its length is the next in `long`.
    short: Vec<u16>,
    long: Vec<u64>,
    bits: u128,
}

impl Rep {
    /// Refuses an empty list, a zero block, and a sum of over [`MAX_BITS`].
    pub fn new(blocks: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut n = Rep::EMPTY;
        let mut blocks = blocks.into_iter();
        let mut batch = Vec::new();
        loop {
            batch.clear();
            batch.extend(blocks.by_ref().take(1024));
            if batch.contains(&0) || batch.is_empty() && n.bits == 0 {
                return Err(Error::invalid("the block count and every block must be positive"));
            } else if batch.is_empty() {
                return n.checked();
            }
            n.extend(&batch)?;
        }
    }

    pub(crate) fn unpacker(&self) -> Unpacker<'_> {
        Unpacker { short: &self.short, long: &self.long }
    }

    pub(crate) fn bits(&self) -> u64 {
        self.bits as u64
    }

    const EMPTY: Rep = Rep { short: Vec::new(), long: Vec::new(), bits: 0 };

    fn extend(&mut self, blocks: &[u64]) -> Result<()> {
        let is_long = |block: u64| block > u16::MAX.into();
        self.short.try_reserve(blocks.len())?;
        if is_long(blocks.iter().fold(0, |all, block| all | block)) {
            self.long.try_reserve(blocks.len())?;
            self.long.extend(blocks.iter().filter(|&&block| is_long(block)));
            self.short.extend(blocks.iter().map(|&b| if is_long(b) { 0 } else { b as u16 }));
            self.bits += blocks.iter().map(|&block| u128::from(block)).sum::<u128>();
        } else {
            // The same for the usual batch, in loops that vectorise.
            self.short.extend(blocks.iter().map(|&block| block as u16));
            self.bits += u128::from(blocks.iter().sum::<u64>());
        }
        Ok(())
    }

    fn checked(self) -> Result<Self> {
        if self.bits > MAX_BITS.into() {
            let reason =
                format!("the blocks must sum to at most {MAX_BITS}, but sum to {}", self.bits);
            return Err(Error::invalid(reason));
        }
        Ok(self)
    }
}

impl Readable for Rep {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        let count = input.read_in(name, 1..=MAX_BLOCKS)?;
        let mut n = Rep::EMPTY;
        input.read_batches("block", count, 1..=MAX_BITS, |blocks| n.extend(blocks))?;
        n.checked()
    }
}

/// The blocks of a [`Rep`] that have not been handed out yet.
#[derive(Clone, Debug)]
pub struct Unpacker<'a> {
    short: &'a [u16],
    long: &'a [u64],
}

impl Unpacker<'_> {
    pub fn remaining(&self) -> usize {
        self.short.len()
    }

    /// Moves up to `most` blocks from the top to the end of `blocks`, and counts them.
    pub fn unpack(&mut self, most: usize, blocks: &mut Vec<u64>) -> usize {
        let (batch, rest) = self.short.split_at(most.min(self.short.len()));
        self.short = rest;
        let start = blocks.len();
        blocks.extend(batch.iter().map(|&block| u64::from(block)));
        if !self.long.is_empty() {
            for block in blocks[start..].iter_mut().filter(|block| **block == 0) {
                *block = self.long[0];
                self.long = &self.long[1..];
            }
        }
        batch.len()
    }
}
