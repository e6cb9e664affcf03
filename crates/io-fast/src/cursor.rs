//! Walks plain tokens in the buffer, 64 bytes at a time.

use super::kernel;
use super::number::TAIL;
use std::convert::TryInto;
use std::ops::Range;

pub const CAPACITY: usize = 1 << 16;
pub const WINDOW: usize = 64;

/// Every position is below this power of two, so a remainder by it spares a bounds check.
const REACH: usize = 2 * CAPACITY;

/// The data starts at `TAIL`. The margins let loads of a fixed size overhang it.
pub type Buffer = [u8; TAIL + REACH + WINDOW];

/// The unread bytes that are not blank, as bits, in the window at `base`.
#[derive(Clone, Copy)]
pub struct Cursor {
    base: usize,
    /// With none, the position is just after the window.
    pub unread: u64,
    /// Whether the window is known to hold only blanks and printable ASCII.
    is_plain: bool,
}

impl Cursor {
    /// As if the window before `position` were used up.
    #[inline(always)]
    pub fn at(position: usize) -> Self {
        Cursor { base: position.wrapping_sub(WINDOW), unread: 0, is_plain: false }
    }

    #[inline(always)]
    pub fn position(&self) -> usize {
        self.base.wrapping_add(self.unread.trailing_zeros() as usize)
    }

    /// Starts a new window at the position.
    #[inline(always)]
    fn mark(&mut self, buffer: &Buffer) {
        let base = self.position();
        *self = Cursor { base, unread: !kernel::blanks(window(buffer, base)), is_plain: false };
    }

    /// `unread` after a carry through its first token, which sets the bit after that. It is 0
    /// unless a token ends within the window.
    #[inline(always)]
    fn carried(&self) -> u64 {
        (self.unread | self.unread.wrapping_sub(1)).wrapping_add(1)
    }

    /// Offers the next token to `parse`, as the bytes up to its end and its length,
    /// and moves past it on success. It never reads the source.
    #[inline(always)]
    pub fn next<T>(
        &mut self,
        buffer: &Buffer,
        parse: impl FnOnce(&[u8; TAIL], usize) -> Option<T>,
    ) -> Option<T> {
        if self.carried() == 0 {
            self.mark(buffer);
            if self.carried() == 0 {
                return None;
            }
        }
        let start = self.unread.trailing_zeros() as usize;
        let end = self.carried().trailing_zeros() as usize;
        let tail = &buffer[(self.base + end) % REACH..][..TAIL];
        let value = parse(tail.try_into().unwrap(), end - start)?;
        self.unread &= self.carried();
        Some(value)
    }

    /// Moves past the next word, if it ends within a plain window.
    #[inline(always)]
    pub fn next_word(&mut self, buffer: &Buffer) -> Option<Range<usize>> {
        if self.carried() == 0 || !self.is_plain {
            self.mark(buffer);
            self.is_plain = self.unread == !unprintable(window(buffer, self.base));
            if self.carried() == 0 || !self.is_plain {
                return None;
            }
        }
        let word = self.position()..self.base + self.carried().trailing_zeros() as usize;
        self.unread &= self.carried();
        Some(word)
    }

    /// Moves past the next character, if it is printable ASCII.
    #[inline(always)]
    pub fn next_ascii(&mut self, buffer: &Buffer) -> Option<u8> {
        if self.unread == 0 {
            let base = self.position();
            *self = Cursor { base, unread: unread_in(window(buffer, base)), is_plain: false };
            if self.unread == 0 {
                return None;
            }
        }
        let byte = Some(buffer[TAIL + self.position() % REACH]).filter(u8::is_ascii_graphic)?;
        self.unread &= self.unread - 1;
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
    buffer[TAIL + start % REACH..][..WINDOW].try_into().unwrap()
}

/// Kept apart, this leaves a loop over characters short enough to run alike at any address. It gives
/// no whole `Cursor`, since that would come back through memory and stall the next read.
#[cold]
#[inline(never)]
fn unread_in(window: &[u8; WINDOW]) -> u64 {
    !kernel::blanks(window)
}

/// The bytes that cannot be part of a plain word, as bits.
#[inline(always)]
pub fn unprintable(window: &[u8; WINDOW]) -> u64 {
    !kernel::between(window, b'!', b'~')
}
