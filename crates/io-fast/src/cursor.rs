//! The quick way through the buffer, which looks at a *window* of 64 bytes at a time.
//!
//! One vector step gives a bit for each byte of the window that is not blank. The tokens are then
//! the runs of set bits, and a few integer operations find where the next one starts and ends.
//! Whatever is unusual gets `None` here, and is left to the careful way in `tokens`.

use super::kernel;
use super::number::TAIL;
use std::convert::TryInto;

pub const CAPACITY: usize = 1 << 16;
pub const WINDOW: usize = 64;

/// A power of two above every position. `position % BOUND` changes nothing, but it proves to the
/// compiler that an index is in the buffer, so no bounds check is needed. Most of so large a buffer
/// is never touched, and costs nothing: the system hands out its pages only when they are used.
const BOUND: usize = 4 * CAPACITY;

/// The data starts at index `TAIL`. With spare bytes before and after it, 64 bytes can be loaded
/// at any position, backwards or forwards.
pub type Buffer = [u8; TAIL + BOUND + WINDOW];

/// A position in the buffer, and what is known of the window around it.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// Where the window starts.
    base: usize,
    /// Bit `i` is set if byte `i` of the window is neither blank nor read. The position is that of
    /// the lowest set bit. If no bit is set, the position is just after the window.
    pub unread: u64,
    /// Whether the window is known to hold only blanks and printable ASCII.
    is_plain: bool,
}

impl Cursor {
    /// A cursor at `position` that knows nothing yet. Its window ends there, and is all read.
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

    /// `unread` with its lowest run of set bits cleared, and the bit after that run set. So its
    /// lowest set bit is where the next token ends. It is 0 if no token ends within the window.
    ///
    /// With the lowest bit on the left, for the window `  12 345 `:
    ///
    /// ```text
    /// unread                   0 0 1 1 0 1 1 1 0
    /// unread | (unread - 1)    1 1 1 1 0 1 1 1 0
    /// that + 1                 0 0 0 0 1 1 1 1 0    the token ends at byte 4
    /// that & unread            0 0 0 0 0 1 1 1 0    this is left once it is read
    /// ```
    #[inline(always)]
    fn carried(&self) -> u64 {
        (self.unread | self.unread.wrapping_sub(1)).wrapping_add(1)
    }

    /// Gives `parse` the 64 bytes that end with the next token, and that token's length. If `parse`
    /// accepts it, the cursor moves on. This never reads from the source.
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
        let tail = &buffer[(self.base + end) % BOUND..][..TAIL];
        let value = parse(tail.try_into().unwrap(), end - start)?;
        self.unread &= self.carried();
        Some(value)
    }

    /// Moves past the next word, if it ends within the window and the window is plain.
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
        let byte = Some(buffer[TAIL + self.position() % BOUND]).filter(u8::is_ascii_graphic)?;
        self.unread &= self.unread - 1;
        Some(byte)
    }

    /// Reads as many of the next small numbers as the kernel will, into `space`. It reads none
    /// unless `accept` takes the least and the greatest of them.
    ///
    /// The last read must have been a call of `next`, which leaves the cursor just after a blank.
    #[inline(always)]
    pub fn next_small<'a>(
        &mut self,
        buffer: &Buffer,
        space: &'a mut [u16],
        accept: impl Fn(u16) -> bool,
    ) -> &'a [u16] {
        let start = self.position();
        let step = kernel::read_small(&buffer[TAIL + start - kernel::LOOK_BACK..], space);
        let smalls = &space[..step.given];
        // SSE2 can find the least and the greatest of `i16`s, but not of `u16`s.
        let signed = smalls.iter().map(|&small| small as i16);
        let (least, most) = signed.fold((i16::MAX, 0), |(low, high), n| (n.min(low), n.max(high)));
        if smalls.is_empty() || !accept(least as u16) || !accept(most as u16) {
            return &[];
        }
        // The last vector may end inside a number. That one is not read yet, so go back to its
        // start.
        let mut end = start + step.taken;
        while buffer[TAIL + end - 1] > b' ' {
            end -= 1;
        }
        *self = Cursor::at(end);
        smalls
    }
}

#[inline(always)]
pub fn window(buffer: &Buffer, start: usize) -> &[u8; WINDOW] {
    buffer[TAIL + start % BOUND..][..WINDOW].try_into().unwrap()
}

/// The bytes of `window` that are not blank, as bits.
///
/// It is not inlined, because the speed of a longer loop over characters would depend on where the
/// linker puts it. It returns only the bits, because a whole `Cursor` would be returned through
/// memory, and the next read would have to wait for that.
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
