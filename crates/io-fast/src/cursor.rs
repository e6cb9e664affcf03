//! Walks plain tokens in the buffer, 64 bytes at a time.

use super::kernel;
use super::number::TAIL;
use std::convert::TryInto;

pub const CAPACITY: usize = 1 << 16;
pub const WINDOW: usize = 64;

/// Every position is below this power of two, so a remainder by it spares a bounds check.
/// A buffer so large comes as fresh pages from the system, and nothing clears the unused ones.
const REACH: usize = 4 * CAPACITY;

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
    pub fn next_word(&mut self, buffer: &Buffer) -> Option<std::ops::Range<usize>> {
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

    /// Moves past the numbers of up to four digits that come next, if `accept` takes the least and
    /// the greatest of them. The last token must have been taken whole.
    #[inline(always)]
    pub fn next_shorts<'a>(
        &mut self,
        buffer: &Buffer,
        space: &'a mut [u16],
        accept: impl Fn(u16) -> bool,
    ) -> &'a [u16] {
        let start = self.position();
        let step = kernel::read_shorts(&buffer[TAIL + start - kernel::LOOK_BACK..], space);
        let shorts = &space[..step.given];
        // SSE2 has the least and the greatest only of signed lanes.
        let signed = shorts.iter().map(|&short| short as i16);
        let (least, most) = signed.fold((i16::MAX, 0), |(low, high), n| (n.min(low), n.max(high)));
        if shorts.is_empty() || !accept(least as u16) || !accept(most as u16) {
            return &[];
        }
        // The last vector may end inside a number.
        let mut end = start + step.taken;
        while buffer[TAIL + end - 1] > b' ' {
            end -= 1;
        }
        *self = Cursor::at(end);
        shorts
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
