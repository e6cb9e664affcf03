//! A number as the lengths of its blocks.

use super::blocks::Blocks;
use io_fast::{Error, Readable, Result, Scanner};
use std::cell::RefCell;
use std::convert::TryFrom;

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
    pub(crate) bits: u128,
    /// How many blocks of one digit it ends with. Counted later, they would be out of the cache.
    pub(crate) singles: usize,
}

impl Rep {
    /// Refuses an empty list, a zero block, and a sum of over [`MAX_BITS`].
    pub fn new(blocks: impl IntoIterator<Item = u64>) -> Result<Self> {
        let (mut n, huge) = (Rep::EMPTY, RefCell::default());
        let mut blocks = blocks.into_iter();
        loop {
            let batch: Vec<_> = blocks.by_ref().take(1024).collect();
            if batch.contains(&0) || batch.is_empty() && n.bits == 0 {
                return Err(Error::invalid("the block count and every block must be positive"));
            } else if batch.is_empty() {
                return Ok(n);
            }
            let short: Vec<_> = batch.iter().map(|&block| narrow(block, &huge)).collect();
            n.extend(&short, huge.take())?;
        }
    }

    pub(crate) fn blocks(&self) -> Blocks<'_> {
        Blocks { short: &self.short, huge: &self.huge }
    }

    const EMPTY: Rep = Rep { short: Vec::new(), huge: Vec::new(), bits: 0, singles: 0 };

    fn extend(&mut self, short: &[u16], huge: Vec<u64>) -> Result<()> {
        self.short.try_reserve(short.len())?;
        self.huge.try_reserve(huge.len())?;
        self.short.extend(short);
        // A batch has few enough blocks for this sum.
        let sum: u32 = short.iter().map(|&block| u32::from(block)).sum();
        let bits = huge.iter().fold(sum.into(), |bits: u128, &block| bits + u128::from(block));
        self.huge.extend(huge);
        self.bits += bits;
        if bits == short.len() as u128 {
            self.singles += short.len();
        } else {
            self.singles = short.iter().rev().take_while(|&&block| block == 1).count();
        }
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
        let (mut n, huge) = (Rep::EMPTY, RefCell::default());
        // The statement's limit needs no growing. Past it, a count may well be false.
        n.short.try_reserve_exact(count.min(1_000_000))?;
        let narrow = |block| narrow(block, &huge);
        input.read_mapped("block", count, 1..=MAX_BITS, narrow, |short| {
            n.extend(short, huge.take())
        })?;
        Ok(n)
    }
}

/// The two bytes for `block`. If it is too long for them, they are 0, and it is added to `huge`.
#[inline(always)]
fn narrow(block: u64, huge: &RefCell<Vec<u64>>) -> u16 {
    u16::try_from(block).unwrap_or_else(|_| {
        huge.borrow_mut().push(block);
        0
    })
}
