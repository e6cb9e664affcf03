//! Fills the buffer from the source, and cuts it into tokens and lines.
//!
//! A token or a line may go on past the end of the buffer. It is then copied *aside*, piece by
//! piece.

use super::blanks::{gap, skippable_len};
use super::cursor::{unprintable, window, Buffer, Cursor, CAPACITY, WINDOW};
use super::kernel;
use super::number::TAIL;
use super::readable::LONGEST_NUMBER;
use std::collections::VecDeque;
use std::convert::TryInto;
use std::io::{self, Read};
use std::ops::Range;

/// Where a word or a line is.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    InBuffer(Range<usize>),
    CopiedAside,
}

/// A source, and the part of it that has been read but not yet used.
pub struct Tokens<'a> {
    pub cursor: Cursor,
    pub buffer: Box<Buffer>,
    /// How many bytes of input the buffer holds.
    filled: usize,
    /// It is `None` once it has ended. Reading a terminal again would wait for more typing.
    source: Option<Box<dyn Read + 'a>>,
    aside: Vec<u8>,
    /// The separators that `look_ahead` has moved past. A line that is read next starts with them.
    passed: VecDeque<u8>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let buffer = vec![0; std::mem::size_of::<Buffer>()].into_boxed_slice();
        Tokens {
            cursor: Cursor::at(0),
            buffer: buffer.try_into().unwrap(),
            filled: 0,
            source: Some(source),
            aside: Vec::new(),
            passed: VecDeque::new(),
        }
    }

    /// The bytes in the buffer that have not been read.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[TAIL + self.cursor.position()..TAIL + self.filled]
    }

    /// The bytes at `place`.
    #[inline(always)]
    pub fn bytes_at(&self, place: Place) -> &[u8] {
        match place {
            Place::InBuffer(range) => &self.buffer[TAIL..][range],
            Place::CopiedAside => &self.aside,
        }
    }

    /// The place of a `part` of the bytes at `place`.
    #[inline(always)]
    pub fn part_of(&mut self, place: Place, part: Range<usize>) -> Place {
        if let Place::InBuffer(whole) = place {
            return Place::InBuffer(whole.start + part.start..whole.start + part.end);
        }
        self.aside.truncate(part.end);
        self.aside.drain(..part.start);
        Place::CopiedAside
    }

    /// The bytes at `place`, if they are UTF-8.
    #[inline(always)]
    pub fn text_at(&self, place: Place) -> Option<&str> {
        match place {
            Place::InBuffer(range) => kernel::utf8(&self.buffer[TAIL + range.start..], range.len()),
            Place::CopiedAside => std::str::from_utf8(&self.aside).ok(),
        }
    }

    /// Whether one of the next three bytes is part of a token. Three reach past a CRLF.
    #[inline(always)]
    pub fn token_is_near(&self) -> bool {
        window(&self.buffer, self.cursor.position())[..3].iter().any(u8::is_ascii_graphic)
    }

    /// Moves to the start of the next token, and tells whether there is one.
    pub fn seek(&mut self) -> io::Result<bool> {
        self.passed.clear();
        while let len @ 1.. = skippable_len(self.peek_char()?) {
            self.advance(len);
        }
        Ok(!self.unread().is_empty())
    }

    /// As `seek`, but `take_line` will still see what this passes.
    pub fn look_ahead(&mut self) -> io::Result<bool> {
        while let len @ 1.. = skippable_len(self.peek_char()?) {
            self.passed.try_reserve(len).map_err(|_| io::ErrorKind::OutOfMemory)?;
            self.passed.extend(&self.buffer[TAIL + self.cursor.position()..][..len]);
            self.advance(len);
        }
        Ok(!self.unread().is_empty())
    }

    /// Moves back over the blanks that the cursor skipped after the last token.
    pub fn step_back(&mut self) {
        let mut at = self.cursor.position();
        while is_ascii_blank(self.buffer[TAIL + at - 1]) {
            at -= 1;
        }
        self.cursor = Cursor::at(at);
        self.passed.clear();
    }

    /// Takes the next word if it is ASCII and all in the buffer. It never reads the source.
    #[inline(always)]
    pub fn take_plain_word(&mut self) -> Option<Range<usize>> {
        if let Some(word) = self.cursor.next_word(&self.buffer) {
            return Some(word);
        }
        let start = self.cursor.position();
        let end = self.first_marked(start, unprintable);
        (start < end && is_ascii_blank(self.buffer[TAIL + end])).then(|| {
            self.cursor = Cursor::at(end);
            start..end
        })
    }

    /// Copies aside the token that `seek` found, giving up once it is too long for a number.
    pub fn take_number(&mut self) -> io::Result<&[u8]> {
        self.aside.clear();
        while self.aside.len() <= LONGEST_NUMBER && self.is_in_token()? {
            self.aside.push(self.unread()[0]);
            self.advance(1);
        }
        Ok(&self.aside)
    }

    /// Copies aside the token that `seek` found, however long it is.
    pub fn take_word(&mut self) -> io::Result<&[u8]> {
        self.aside.clear();
        while self.is_in_token()? {
            let start = self.cursor.position();
            self.copy_aside(self.first_marked(start + 1, unprintable))?;
        }
        Ok(&self.aside)
    }

    fn is_in_token(&mut self) -> io::Result<bool> {
        Ok(gap(self.peek_char()?) == 0 && !self.unread().is_empty())
    }

    /// Takes the rest of the line, with its LF if it has one.
    #[inline(always)]
    pub fn take_line(&mut self) -> io::Result<Place> {
        let start = self.cursor.position();
        let end = self.find_line_end();
        if end == self.filled || !self.passed.is_empty() {
            return self.copy_line().map(|()| Place::CopiedAside);
        }
        self.cursor = Cursor::at(end + 1);
        Ok(Place::InBuffer(start..end + 1))
    }

    #[cold]
    fn copy_line(&mut self) -> io::Result<()> {
        let end = self.passed.iter().position(|&byte| byte == b'\n');
        self.aside.clear();
        self.aside.extend(self.passed.drain(..end.map_or(self.passed.len(), |end| end + 1)));
        while self.aside.last() != Some(&b'\n') && self.peek(0)?.is_some() {
            self.copy_aside(self.filled.min(self.find_line_end() + 1))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn find_line_end(&self) -> usize {
        self.first_marked(self.cursor.position(), |window| kernel::between(window, b'\n', b'\n'))
    }

    /// The position of the first byte, from `at` on, for which `marks` sets a bit. If there is
    /// none, it is the end of the data.
    #[inline(always)]
    fn first_marked(&self, mut at: usize, marks: impl Fn(&[u8; WINDOW]) -> u64) -> usize {
        while at < self.filled {
            match marks(window(&self.buffer, at)) {
                0 => at += WINDOW,
                marks => return at + marks.trailing_zeros() as usize,
            }
        }
        self.filled
    }

    fn copy_aside(&mut self, end: usize) -> io::Result<()> {
        let bytes = &self.buffer[TAIL + self.cursor.position()..TAIL + end];
        self.aside.try_reserve(bytes.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.aside.extend_from_slice(bytes);
        self.cursor = Cursor::at(end);
        Ok(())
    }

    /// The bytes of the next character. If that is not UTF-8 or is cut off, they are only its
    /// start.
    #[inline]
    pub fn peek_char(&mut self) -> io::Result<&[u8]> {
        let first = self.peek(0)?;
        let mut len = usize::from(first.is_some());
        let full_len = first.map_or(0, |byte| byte.leading_ones().min(4) as usize);
        while len < full_len && matches!(self.peek(len)?, Some(0x80..=0xbf)) {
            len += 1;
        }
        Ok(&self.unread()[..len])
    }

    pub fn advance(&mut self, len: usize) {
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
        // An old blank after the data would make a token look whole, though more of it may follow.
        data[self.filled..][..WINDOW].fill(0);
        match read {
            Ok(0) => self.source = None,
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        Ok(())
    }
}

#[inline(always)]
fn is_ascii_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
