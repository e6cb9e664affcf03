//! Walks plain tokens in the buffer, 64 bytes at a time.

use super::kernel;
use super::number::TAIL;
use std::convert::TryInto;
use std::ops::Range;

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
    /// Whether the window is known to hold only blanks and printable ASCII.
    is_plain: bool,
}

impl Cursor {
    #[inline(always)]
    pub fn at(base: usize) -> Self {
        Cursor { base, starts: 1, ends: 0, is_plain: false }
    }

    #[inline(always)]
    pub fn position(&self) -> usize {
        self.base + self.starts.trailing_zeros() as usize
    }

    /// Starts a new window at the position, and gives its blanks.
    #[inline(always)]
    fn mark(&mut self, buffer: &Buffer) -> u64 {
        let base = self.position();
        let blanks = kernel::blanks(window(buffer, base));
        let starts = !blanks & ((blanks << 1) | 1);
        *self = Cursor { base, starts, ends: !blanks & (blanks >> 1), is_plain: false };
        blanks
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
            self.mark(buffer);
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

    /// Moves past the next word, if it ends within a plain window.
    #[inline(always)]
    pub fn next_word(&mut self, buffer: &Buffer) -> Option<Range<usize>> {
        if self.ends == 0 || !self.is_plain {
            self.is_plain = self.mark(buffer) == unprintable(window(buffer, self.base));
            if self.ends == 0 || !self.is_plain {
                return None;
            }
        }
        let word = self.position()..self.base + self.ends.trailing_zeros() as usize + 1;
        self.starts &= self.starts - 1;
        self.ends &= self.ends - 1;
        Some(word)
    }

    /// Moves past the next character, if it is printable ASCII.
    #[inline(always)]
    pub fn next_ascii(&mut self, buffer: &Buffer) -> Option<u8> {
        let printable = |at: usize| Some(buffer[TAIL + at]).filter(u8::is_ascii_graphic);
        let byte = printable(self.position()).or_else(|| {
            self.mark(buffer);
            printable(self.position())
        })?;
        if self.ends == 0 {
            self.base += 1;
        } else {
            // The rest of its token, if there is any, now starts one place later.
            let first = self.starts & self.starts.wrapping_neg();
            self.starts ^= first | ((first & !self.ends) << 1);
            self.ends &= !first;
        }
        Some(byte)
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
        let mut done = 0;
        let mut values = [0; WINDOW];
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
            let mut ends = !blanks & (blanks >> 1);
            let mut count = 0;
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

#[inline(always)]
pub fn window(buffer: &Buffer, start: usize) -> &[u8; WINDOW] {
    buffer[TAIL + start..][..WINDOW].try_into().unwrap()
}

/// The bytes that cannot be part of a plain word, as bits.
#[inline(always)]
pub fn unprintable(window: &[u8; WINDOW]) -> u64 {
    !kernel::between(window, b'!', b'~')
}
