//! The closed form of sks, worked out on blocks.

// For n of b bits in k blocks, sks(n) = bulk - (b - ceil(k/2) - [n starts with 10]), where
//   bulk = 2^(b-1) + floor(n/2)       if n is 1 or starts with 11,
//   bulk = 2^(b-1) + m + floor(m/2)   if n starts with 10, and m = n - 2^(b-1).
// The bulk streams from the top; only its last blocks wait for the subtraction.

use crate::rep::Rep;
use crate::tail::{Tail, REACH};

/// Few enough blocks of n that what they make stays in the fastest cache.
const BATCH: usize = 512;

/// The blocks of sks(n), from the top. Takes O(k) time and O(1) memory for k blocks.
///
/// ```
/// use ufo_succinct::{sks, Rep};
///
/// // sks(64) = 59, and 59 is 111011.
/// let n = Rep::new(vec![1, 6])?;
/// assert_eq!(sks(&n).collect::<Vec<_>>(), [3, 1, 2]);
/// # Ok::<(), io_fast::Error>(())
/// ```
pub fn sks(n: &Rep) -> Sks<'_> {
    let starts_with_10 = n.blocks[0] == 1 && n.blocks.len() > 1;
    let blocks_of_ones = (n.blocks.len() as u64 + 1) / 2;
    let mut tail = Tail::default();
    tail.push(true, 1);
    if starts_with_10 {
        tail.push(false, n.blocks[1] - 1);
    }
    Sks {
        n: &n.blocks,
        used: if starts_with_10 { 2 } else { 0 },
        starts_with_10,
        singles: 0,
        correction: Some(n.bits - blocks_of_ones - u64::from(starts_with_10)),
        tail,
        given: 0,
        settled: 0,
    }
}

/// The iterator that [`sks`] returns.
#[derive(Clone, Debug)]
pub struct Sks<'a> {
    n: &'a [u64],
    used: usize,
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
        let tail = &mut self.tail;
        tail.blocks.drain(..self.settled);
        let batch = self.used..self.n.len().min(self.used + BATCH);
        for (index, &len) in batch.clone().zip(&self.n[batch.clone()]) {
            let digit = index % 2 == 0;
            if !self.starts_with_10 {
                tail.push(digit, len);
            } else if len == 1 {
                self.singles += 1;
            } else {
                // In m + m/2, a longer block carries out its own digit. That carry
                // ends the longer block above, and flips through the singles between.
                tail.push(digit, 1);
                tail.push(!digit, self.singles + 1);
                tail.push(digit, len - 2);
                self.singles = 0;
            }
        }
        self.used = batch.end;
        self.given = 0;
        self.settled = tail.blocks.len().saturating_sub(REACH);
        if self.used == self.n.len() {
            if self.starts_with_10 {
                // Nothing is carried into the lowest digit.
                tail.push(false, 1);
                tail.push(true, self.singles);
            } else {
                tail.pop(1);
            }
            tail.subtract(correction);
            self.correction = None;
            self.settled = tail.blocks.len();
        }
        Some(())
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
