//! Cuts a stream into tokens: quickly where they are plain, carefully elsewhere.

use crate::kernel;
use crate::number::TAIL;
use std::convert::TryInto;
use std::io::{self, Read};

const CAPACITY: usize = 1 << 16;
const WINDOW: usize = 64;
const DOS_END_OF_FILE: u8 = 0x1a;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The spaces that text copied from a web page brings along.
const WIDE_SPACES: [&str; 5] = ["\u{a0}", "\u{2002}", "\u{2003}", "\u{202f}", "\u{3000}"];

/// The data starts at `TAIL`. The margins let loads of a fixed size overhang it.
type Buffer = [u8; TAIL + CAPACITY + WINDOW];

/// The first and the last byte of each unread token, as bits, in the window at `base`.
#[derive(Clone, Copy)]
pub struct Cursor {
    base: usize,
    starts: u64,
    ends: u64,
}

impl Cursor {
    #[inline(always)]
    fn at(base: usize) -> Self {
        Cursor { base, starts: 1, ends: 0 }
    }

    #[inline(always)]
    fn position(&self) -> usize {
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

/// A source, and the part of it that has been read but not yet used.
pub struct Tokens<'a> {
    pub cursor: Cursor,
    pub buffer: Box<Buffer>,
    filled: usize,
    /// `None` once it has ended: a terminal would otherwise be asked again.
    source: Option<Box<dyn Read + 'a>>,
    token: Vec<u8>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let buffer = vec![0; TAIL + CAPACITY + WINDOW].into_boxed_slice();
        Tokens {
            cursor: Cursor::at(0),
            buffer: buffer.try_into().unwrap(),
            filled: 0,
            source: Some(source),
            token: Vec::new(),
        }
    }

    /// The bytes in hand.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[TAIL + self.cursor.position()..TAIL + self.filled]
    }

    /// Moves to the start of the next token, and tells whether there is one.
    pub fn seek(&mut self) -> io::Result<bool> {
        while self.skip_separator()? || self.skip(BYTE_ORDER_MARK)? {}
        Ok(!self.unread().is_empty())
    }

    /// Takes the token that `seek` found, giving up once it exceeds `limit` bytes.
    pub fn take(&mut self, limit: usize) -> io::Result<&mut Vec<u8>> {
        self.token.clear();
        while self.token.len() <= limit && !self.skip_separator()? && self.peek(0)?.is_some() {
            let rest = self.unread()[1..].iter();
            let len = 1 + rest.take_while(|byte| byte.is_ascii_graphic()).count();
            let start = TAIL + self.cursor.position();
            self.token.try_reserve(len).map_err(|_| io::ErrorKind::OutOfMemory)?;
            self.token.extend_from_slice(&self.buffer[start..start + len]);
            self.advance(len);
        }
        Ok(&mut self.token)
    }

    fn skip_separator(&mut self) -> io::Result<bool> {
        match self.peek(0)? {
            Some(b' ' | b'\t'..=b'\r' | DOS_END_OF_FILE) => {
                self.advance(1);
                return Ok(true);
            }
            Some(0xc0..=0xff) => {
                for space in WIDE_SPACES {
                    if self.skip(space)? {
                        return Ok(true);
                    }
                }
            }
            _ => {}
        }
        Ok(false)
    }

    /// Moves past `text` if it comes next, reading only as far as it matches.
    fn skip(&mut self, text: &str) -> io::Result<bool> {
        for (offset, byte) in text.bytes().enumerate() {
            if self.peek(offset)? != Some(byte) {
                return Ok(false);
            }
        }
        self.advance(text.len());
        Ok(true)
    }

    fn advance(&mut self, len: usize) {
        self.cursor = Cursor::at(self.cursor.position() + len);
    }

    #[inline]
    fn peek(&mut self, offset: usize) -> io::Result<Option<u8>> {
        while offset >= self.unread().len() && self.source.is_some() {
            self.refill()?;
        }
        Ok(self.unread().get(offset).copied())
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let start = self.cursor.position();
        let data = &mut self.buffer[TAIL..];
        data.copy_within(start..self.filled, 0);
        self.filled -= start;
        self.cursor = Cursor::at(0);
        let space = &mut data[self.filled..CAPACITY];
        let read = self.source.as_mut().map_or(Ok(0), |source| source.read(space));
        self.filled += *read.as_ref().unwrap_or(&0);
        // No blank may follow the data, or a token cut short would look whole.
        data[self.filled..][..WINDOW].fill(0);
        match read {
            Ok(0) => self.source = None,
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        Ok(())
    }
}
