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
    pub(crate) blocks: Vec<u64>,
    pub(crate) bits: u64,
}

impl Rep {
    /// Refuses an empty list, a zero block, and a sum of over [`MAX_BITS`].
    pub fn new(blocks: Vec<u64>) -> Result<Self> {
        if blocks.is_empty() || blocks.contains(&0) {
            return Err(Error::invalid("the block count and every block must be positive"));
        }
        Self::from_positive(blocks)
    }

    fn from_positive(blocks: Vec<u64>) -> Result<Self> {
        let sum: u128 = blocks.iter().map(|&block| u128::from(block)).sum();
        if sum > MAX_BITS.into() {
            let reason = format!("the blocks must sum to at most {MAX_BITS}, but sum to {sum}");
            return Err(Error::invalid(reason));
        }
        Ok(Rep { blocks, bits: sum as u64 })
    }
}

impl Readable for Rep {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        let count = input.read_in(name, 1..=MAX_BLOCKS)?;
        Self::from_positive(input.read_vec_in("block", count, 1..=MAX_BITS)?)
    }
}
