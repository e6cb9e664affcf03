//! A number as the lengths of its blocks.

use super::blocks::Blocks;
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
    // One too long for that is a 0 here, and its length is the next in `huge`.
    short: Vec<u16>,
    huge: Vec<u64>,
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
                return Ok(n);
            }
            n.extend(&batch)?;
        }
    }

    pub(crate) fn blocks(&self) -> Blocks<'_> {
        Blocks { short: &self.short, huge: &self.huge }
    }

    pub(crate) fn bits(&self) -> u64 {
        self.bits as u64
    }

    const EMPTY: Rep = Rep { short: Vec::new(), huge: Vec::new(), bits: 0 };

    fn extend(&mut self, blocks: &[u64]) -> Result<()> {
        let is_huge = |block: u64| block > u16::MAX.into();
        let start = self.short.len();
        self.short.try_reserve(blocks.len())?;
        self.short.extend(blocks.iter().map(|&block| block as u16));
        let added = &mut self.short[start..];
        if is_huge(blocks.iter().fold(0, |all, block| all | block)) {
            self.huge.try_reserve(blocks.len())?;
            for (short, &block) in added.iter_mut().zip(blocks).filter(|pair| is_huge(*pair.1)) {
                *short = 0;
                self.huge.push(block);
                self.bits += u128::from(block);
            }
        }
        // A batch has few enough blocks for this sum.
        self.bits += u128::from(added.iter().map(|&short| u32::from(short)).sum::<u32>());
        if self.bits > MAX_BITS.into() {
            let (count, sum) = (self.short.len(), self.bits);
            return Err(Error::invalid(format!(
                "the blocks must sum to at most {MAX_BITS}, but the first {count} sum to {sum}"
            )));
        }
        Ok(())
    }
}

impl Readable for Rep {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        // With the blocks' own type, the judge compiles the code that reads it only once.
        let count = input.read_in(name, 1..=MAX_BLOCKS as u64)? as usize;
        let mut n = Rep::EMPTY;
        input.read_batches("block", count, 1..=MAX_BITS, |blocks| n.extend(blocks))?;
        Ok(n)
    }
}
