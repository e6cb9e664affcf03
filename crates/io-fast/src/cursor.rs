//! Walks plain numbers in the buffer, 64 bytes at a time.

use crate::kernel;
use crate::number::TAIL;
use std::convert::TryInto;

pub const CAPACITY: usize = 1 << 16;
pub const WINDOW: usize = 64;

/// The data starts at `TAIL`. The margins let loads of a fixed size overhang it.
pub type Buffer = [u8; TAIL + CAPACITY + WINDOW];

/// The first and the last byte of each unread token, as bits, in the window at `base`.
#[derive(Clone, Copy)]
pub struct Cursor {
    base: usize,
    starts: u64,
    ends: u64,
}

impl Cursor {
    #[inline(always)]
    pub fn at(base: usize) -> Self {
        Cursor { base, starts: 1, ends: 0 }
    }

    #[inline(always)]
    pub fn position(&self) -> usize {
        self.base + self.starts.trailing_zeros() as usize
    }

    /// Offers the next token to `parse`, as the bytes up to its end and its length,
    /// and moves past it on success. It never reads the source.
    #[inline(always)]
    pub fn next<T>(
        &mut self,
        buffer: &Buffer,
        parse: impl FnOnce(&[u8; TAIL], usize) -> Option<T>,
    ) -> Option<T> {
        if self.ends == 0 {
            self.base = self.position();
            let window = &buffer[TAIL + self.base..][..WINDOW];
            let blanks = kernel::blanks(window.try_into().unwrap());
            self.starts = !blanks & ((blanks << 1) | 1);
            self.ends = !blanks & (blanks >> 1);
            if self.ends == 0 {
                return None;
            }
        }
        let first = self.starts.trailing_zeros() as usize;
        let last = self.ends.trailing_zeros() as usize;
        // The remainder changes nothing, but spares a bounds check.
        let tail = &buffer[(self.base + last) % CAPACITY + 1..][..TAIL];
        let value = parse(tail.try_into().unwrap(), last - first + 1)?;
        self.starts &= self.starts - 1;
        self.ends &= self.ends - 1;
        Some(value)
    }

    /// Fills `slots` a whole window at a time, for as long as the windows hold only
    /// numbers of up to four digits that `accept` takes. Tells how many it filled.
    #[inline(always)]
    pub fn fill_short<T>(
        &mut self,
        buffer: &Buffer,
        slots: &mut [T],
        accept: impl Fn(u16) -> Option<T>,
    ) -> usize {
        let (mut done, mut values) = (0, [0; WINDOW]);
        while let Some(slots) = slots.get_mut(done..done + WINDOW / 2) {
            let base = self.position();
            let text = &buffer[TAIL + base - 3..][..3 + WINDOW];
            let blanks = kernel::blanks(text[3..].try_into().unwrap());
            let pairs = !blanks & (!blanks >> 1);
            let has_long = pairs & (pairs >> 2) & (pairs >> 3) != 0;
            // The last byte of a wide space, just before the window, would spoil a value.
            if has_long
                || text[2] > b' '
                || kernel::short_numbers(text.try_into().unwrap(), &mut values) != !blanks
            {
                break;
            }
            let (mut ends, mut count) = (!blanks & (blanks >> 1), 0);
            while ends != 0 {
                match accept(values[ends.trailing_zeros() as usize]) {
                    Some(value) => slots[count] = value,
                    None => return done,
                }
                count += 1;
                ends &= ends - 1;
            }
            *self = Cursor::at(base + WINDOW - blanks.leading_zeros() as usize);
            done += count;
        }
        done
    }
}
