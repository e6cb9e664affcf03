//! The closed form of sks, worked out on blocks.

// For n of b bits in k blocks, sks(n) = bulk - (b - ceil(k/2) - [n starts with 10]), where
//   bulk = 2^(b-1) + floor(n/2)       if n is 1 or starts with 11,
//   bulk = 2^(b-1) + m + floor(m/2)   if n starts with 10, and m = n - 2^(b-1).
// The bulk streams from the top; only its last blocks wait for the subtraction.

use super::rep::{Rep, Unpacker};
use super::tail::{Tail, REACH};

/// Few enough blocks of n to stay in the fastest cache. Even, so that a batch starts with ones.
const BATCH: usize = 512;

/// The blocks of sks(n), from the top. Takes O(k) time and O(1) memory for k blocks.
///
/// ```
/// use ufo_succinct::{sks, Rep};
///
/// // sks(64) = 59, and 59 is 111011.
/// let n = Rep::new([1, 6])?;
/// assert_eq!(sks(&n).collect::<Vec<_>>(), [3, 1, 2]);
/// # Ok::<(), io_fast::Error>(())
/// ```
pub fn sks(n: &Rep) -> Sks<'_> {
    let (mut rest, mut batch) = (n.unpacker(), Vec::new());
    let blocks_of_ones = (rest.remaining() as u64 + 1) / 2;
    rest.unpack(2, &mut batch);
    let starts_with_10 = matches!(batch[..], [1, _]);
    let mut tail = Tail::default();
    tail.push(true, 1);
    if starts_with_10 {
        tail.push(false, batch[1] - 1);
    } else {
        tail.push(true, batch[0]);
        tail.push(false, batch[1..].iter().sum());
    }
    let correction = Some(n.bits() - blocks_of_ones - u64::from(starts_with_10));
    Sks { rest, batch, starts_with_10, singles: 0, correction, tail, given: 0, settled: 0 }
}

/// The iterator that [`sks`] returns.
#[derive(Clone, Debug)]
pub struct Sks<'a> {
    rest: Unpacker<'a>,
    batch: Vec<u64>,
    starts_with_10: bool,
    /// Blocks of length 1 that wait to learn their carry from a longer block below.
    singles: u64,
    /// What is still to be subtracted; `None` once the answer is complete.
    correction: Option<u64>,
    tail: Tail,
    /// `tail.blocks[given..settled]` is final, and not yet returned.
    given: usize,
    settled: usize,
}

impl Sks<'_> {
    /// Replaces the settled blocks with the next ones; `None` at the end.
    fn advance(&mut self) -> Option<()> {
        let correction = self.correction?;
        self.tail.blocks.drain(..self.settled);
        if self.starts_with_10 {
            self.add_half();
        } else {
            // Halving moves every block down a place, unchanged.
            self.tail.last_digit ^= self.rest.unpack(BATCH, &mut self.tail.blocks) % 2 == 1;
        }
        self.given = 0;
        self.settled = self.tail.blocks.len().saturating_sub(REACH);
        if self.rest.remaining() == 0 {
            if self.starts_with_10 {
                // Nothing is carried into the lowest digit.
                self.tail.push(false, 1);
                self.tail.push(true, self.singles);
            } else {
                self.tail.pop(1);
            }
            self.tail.subtract(correction);
            self.correction = None;
            self.settled = self.tail.blocks.len();
        }
        Some(())
    }

    /// Appends a batch of m + floor(m/2). A block of 2 or more carries out its own digit.
    /// That carry flips through the singles above it, and ends the next longer block.
    fn add_half(&mut self) {
        self.batch.clear();
        self.rest.unpack(BATCH, &mut self.batch);
        let (tail, mut digit) = (&mut self.tail, false);
        for &len in &self.batch {
            digit = !digit;
            if len == 1 {
                self.singles += 1;
                continue;
            }
            let blocks = [1, std::mem::take(&mut self.singles) + 1, len - 2];
            if len > 2 && digit != tail.last_digit {
                // Nothing merges, as is usual.
                tail.blocks.extend_from_slice(&blocks);
                tail.last_digit = digit;
            } else {
                tail.push(digit, blocks[0]);
                tail.push(!digit, blocks[1]);
                tail.push(digit, blocks[2]);
            }
        }
    }
}

impl Iterator for Sks<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        while self.given == self.settled {
            self.advance()?;
        }
        self.given += 1;
        Some(self.tail.blocks[self.given - 1])
    }

    // `count` and `for_each` come through here, and get a plain loop over each batch.
    #[inline]
    fn fold<B, F: FnMut(B, u64) -> B>(mut self, mut state: B, mut step: F) -> B {
        loop {
            let settled = &self.tail.blocks[self.given..self.settled];
            state = settled.iter().copied().fold(state, &mut step);
            if self.advance().is_none() {
                return state;
            }
        }
    }
}
