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
    let mut rest = n.unpacker();
    let mut batch = Vec::new();
    let blocks_of_ones = (rest.remaining() as u64 + 1) / 2;
    rest.unpack(2, &mut batch);
    let starts_with_10 = matches!(batch[..], [1, _]);
    let mut tail = Tail::default();
    let mut open = None;
    if starts_with_10 {
        // Without its top 1, n starts with a long block of zeros. Their sum restores that 1.
        open = Some(Open { len: batch[1] + 1, gap: 1, place: -1 });
    } else {
        tail.push(true, 1 + batch[0]);
        tail.push(false, batch[1..].iter().sum());
    }
    let correction = Some(n.bits() - blocks_of_ones - u64::from(starts_with_10));
    Sks { rest, batch, open, correction, tail, given: 0, settled: 0 }
}

/// The last long block, one of 2 or more digits. It waits for the carry from the next.
#[derive(Clone, Copy, Debug)]
struct Open {
    len: u64,
    /// How many blocks it is below the long block before it.
    gap: u64,
    /// Its index, counted from the start of the next batch.
    place: i64,
}

impl Open {
    /// Stores its part of m + floor(m/2), given the `next` long block's place, and counts
    /// those blocks. Nothing branches: short random blocks would mispredict it.
    #[inline(always)]
    fn close(self, next: i64, slots: &mut [u64]) -> usize {
        // A carry of the other digit splits off the lowest place.
        let split = (next - self.place) as u64 % 2;
        let middle = self.len - 1 - split;
        slots.copy_from_slice(&[self.gap + u64::from(middle == 0), middle, 1]);
        2 + split as usize - 2 * usize::from(middle == 0)
    }
}

/// The iterator that [`sks`] returns.
#[derive(Clone, Debug)]
pub struct Sks<'a> {
    rest: Unpacker<'a>,
    batch: Vec<u64>,
    /// `None` unless n starts with 10.
    open: Option<Open>,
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
        match self.open {
            Some(open) => self.add_half(open),
            // Halving moves every block down a place, unchanged.
            None => self.tail.last_digit ^= self.rest.unpack(BATCH, &mut self.tail.blocks) % 2 == 1,
        }
        self.given = 0;
        self.settled = self.tail.blocks.len().saturating_sub(REACH);
        if self.rest.remaining() == 0 {
            match self.open {
                Some(open) => self.end_sum(open),
                None => drop(self.tail.pop(1)),
            }
            self.tail.subtract(correction);
            self.correction = None;
            self.settled = self.tail.blocks.len();
        }
        Some(())
    }

    /// Appends a batch of m + floor(m/2). Blocks of 1 only pass a carry on.
    fn add_half(&mut self, mut open: Open) {
        self.batch.clear();
        self.rest.unpack(BATCH, &mut self.batch);
        let mut places = [0; BATCH];
        let mut count = 0;
        for (place, &len) in self.batch.iter().enumerate() {
            places[count % BATCH] = place as u16;
            count += usize::from(len > 1);
        }
        let start = self.tail.blocks.len();
        self.tail.blocks.resize(start + 3 * count, 0);
        let batch = &self.batch[..];
        let mut slots = &mut self.tail.blocks[start..];
        for &index in &places[..count] {
            let len = batch[usize::from(index)];
            let place = i64::from(index);
            let used = open.close(place, &mut slots[..3]);
            slots = &mut slots[used..];
            open = Open { len, gap: (place - open.place) as u64, place };
        }
        let end = start + 3 * count - slots.len();
        self.tail.blocks.truncate(end);
        self.tail.last_digit ^= (end - start) % 2 == 1;
        self.open = Some(Open { place: open.place - self.batch.len() as i64, ..open });
    }

    /// Nothing is carried into the lowest digit, as if a long block of zeros came next.
    fn end_sum(&mut self, open: Open) {
        let mut slots = [0; 3];
        let place_of_zeros = 1 + self.batch.len() as i64 % 2;
        let used = open.close(place_of_zeros, &mut slots);
        slots[..used].iter().for_each(|&len| self.tail.push(!self.tail.last_digit, len));
        self.tail.push(true, (-1 - open.place) as u64);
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
            for &block in &self.tail.blocks[self.given..self.settled] {
                state = step(state, block);
            }
            if self.advance().is_none() {
                return state;
            }
        }
    }
}
