//! A number as the lengths of its blocks.

use super::blocks::{Blocks, HUGE};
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
    // Touching fresh memory costs more than all the arithmetic, so a block takes only two bytes.
    // `Blocks` explains these two lists.
    lens: Vec<u16>,
    huge: Vec<u64>,
    pub(crate) bits: u128,
    /// How many blocks of one digit it ends with. They are counted while they are read, because
    /// they are in the processor's cache then.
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
            let lens: Vec<_> = batch.iter().map(|&block| narrow(block, &huge)).collect();
            n.extend(&lens, huge.take())?;
        }
    }

    pub(crate) fn blocks(&self) -> Blocks<'_> {
        Blocks { lens: &self.lens, huge: &self.huge }
    }

    const EMPTY: Rep = Rep { lens: Vec::new(), huge: Vec::new(), bits: 0, singles: 0 };

    /// Appends a batch of about a thousand blocks, in the form that `Blocks` has.
    fn extend(&mut self, lens: &[u16], huge: Vec<u64>) -> Result<()> {
        self.lens.try_reserve(lens.len())?;
        self.huge.try_reserve(huge.len())?;
        self.lens.extend(lens);
        // A batch has too few blocks to overflow this, and a sum of `u32`s is quicker than a wider
        // one.
        let sum: u32 = lens.iter().map(|&block| u32::from(block)).sum();
        let bits = huge.iter().fold(sum.into(), |bits: u128, &block| bits + u128::from(block));
        self.huge.extend(huge);
        self.bits += bits;
        // This holds only if every block of the batch has one digit.
        if bits == lens.len() as u128 {
            self.singles += lens.len();
        } else {
            self.singles = lens.iter().rev().take_while(|&&block| block == 1).count();
        }
        if self.bits > MAX_BITS.into() {
            let (count, sum) = (self.lens.len(), self.bits);
            return Err(Error::invalid(format!(
                "the blocks must sum to at most {MAX_BITS}, but the first {count} sum to {sum}"
            )));
        }
        Ok(())
    }
}

impl Readable for Rep {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        // The count is read as a `u64`, as the blocks are. A second type would make the judge's
        // compiler build the reading code twice.
        let count = input.read_in(name, 1..=MAX_BLOCKS as u64)? as usize;
        let (mut n, huge) = (Rep::EMPTY, RefCell::default());
        // Up to the statement's limit, all memory is taken at once. A larger count may be false, so
        // more is taken only as blocks arrive.
        n.lens.try_reserve_exact(count.min(1_000_000))?;
        // The first closure collects the huge blocks of a batch, and the second takes them over.
        let narrow = |block| narrow(block, &huge);
        input.read_mapped("block", count, 1..=MAX_BITS, narrow, |lens| {
            n.extend(lens, huge.take())
        })?;
        Ok(n)
    }
}

/// The two bytes for `block`. If it is too long for them, they are `HUGE`, and it is added to
/// `huge`.
#[inline(always)]
fn narrow(block: u64, huge: &RefCell<Vec<u64>>) -> u16 {
    u16::try_from(block).unwrap_or_else(|_| {
        huge.borrow_mut().push(block);
        HUGE
    })
}
