//! Reading words, lines and characters.

use super::blanks::{is_blank, line_content};
use super::tokens::Place;
use super::{Error, Readable, Result, Scanner};
use std::str;

impl Scanner<'_> {
    /// Reads a word of any length, which is borrowed until the next read.
    ///
    /// It is copied only if it is not ASCII, or crosses the end of the buffer.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"(()(\n"[..]);
    /// let open = input.read_bytes("brackets")?.iter().filter(|&&byte| byte == b'(').count();
    /// assert_eq!(open, 3);
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline(always)]
    pub fn read_bytes(&mut self, name: &str) -> Result<&[u8]> {
        let place = self.word(name)?;
        Ok(self.tokens.bytes_at(place))
    }

    /// As [`read_bytes`](Self::read_bytes), but the word must be UTF-8.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"push 7 pop"[..]);
    /// let mut stack: Vec<i32> = Vec::new();
    /// for _ in 0..2 {
    ///     match input.read_word("command")? {
    ///         "push" => stack.push(input.read("value")?),
    ///         _ => assert_eq!(stack.pop(), Some(7)),
    ///     }
    /// }
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline(always)]
    pub fn read_word(&mut self, name: &str) -> Result<&str> {
        let place = self.word(name)?;
        self.as_text(name, place)
    }

    /// Reads a line of UTF-8 without its LF or CRLF. Spaces are kept, and it may be empty.
    ///
    /// After a token this is the rest of that line, from the separator on, or the next line
    /// if only blanks were left. It waits for nothing past the line's end.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"2 \r\n to be\r\n\r\n7 Ann Lee"[..]);
    /// assert_eq!(input.read::<usize>("line count")?, 2);
    /// assert_eq!(input.read_line("verse")?, " to be");
    /// assert_eq!(input.read_line("verse")?, "");
    /// assert_eq!(input.read::<u32>("age")?, 7);
    /// assert_eq!(input.read_line("name")?.trim_start(), "Ann Lee");
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline]
    pub fn read_line(&mut self, name: &str) -> Result<&str> {
        let place = self.next_line(name)?;
        self.as_text(name, place)
    }

    /// As [`read_line`](Self::read_line), but the line may be in any encoding that keeps
    /// ASCII's line ends, such as GBK or Latin-1.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"caf\xe9 au lait\r\n"[..]);
    /// assert_eq!(input.read_line_bytes("order")?, b"caf\xe9 au lait");
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline]
    pub fn read_line_bytes(&mut self, name: &str) -> Result<&[u8]> {
        let place = self.next_line(name)?;
        Ok(self.tokens.bytes_at(place))
    }

    #[inline(always)]
    fn next_line(&mut self, name: &str) -> Result<Place> {
        let after_token = self.taken != self.taken_at_line_start;
        self.rewind_to_token_end();
        let mut place = self.tokens.take_line()?;
        if after_token && is_blank(self.tokens.bytes_at(place.clone())) {
            place = self.tokens.take_line()?;
        }
        let content = line_content(self.tokens.bytes_at(place.clone()));
        let content = content.ok_or_else(|| Error::ended(name, self.taken))?;
        self.taken += 1;
        self.taken_at_line_start = self.taken;
        self.taken_at_rewind = self.taken;
        Ok(self.tokens.part_of(place, content))
    }

    #[inline(always)]
    fn word(&mut self, name: &str) -> Result<Place> {
        self.quickly_or(
            |tokens| tokens.take_plain_word().map(Place::InBuffer),
            |input| {
                input.start_token(name)?;
                input.tokens.take_word()?;
                Ok(Place::CopiedAside)
            },
        )
    }

    /// The bytes at `place`, which were taken last, as text.
    #[inline(always)]
    fn as_text(&self, name: &str, place: Place) -> Result<&str> {
        let text = self.tokens.text_at(place.clone());
        text.ok_or_else(|| {
            Error::token(name, "UTF-8 text", self.taken, self.tokens.bytes_at(place))
        })
    }
}

/// The next character that is not blank. It may start a longer word. If it is not UTF-8,
/// that whole word is refused and skipped.
///
/// ```
/// let mut input = io_fast::Scanner::new(&b"R12\n L7"[..]);
/// assert_eq!(input.read_vec::<(char, u32)>("move", 2)?, [('R', 12), ('L', 7)]);
/// # Ok::<(), io_fast::Error>(())
/// ```
impl Readable for char {
    #[inline(always)]
    fn read(input: &mut Scanner, name: &str) -> Result<char> {
        input.quickly_or(
            |tokens| tokens.cursor.next_ascii(&tokens.buffer).map(char::from),
            |input| read_any_char(input, name),
        )
    }
}

fn read_any_char(input: &mut Scanner, name: &str) -> Result<char> {
    let ordinal = input.start_token(name)?;
    let bytes = input.tokens.peek_char()?;
    match str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) {
        Some(first) => {
            input.tokens.advance(first.len_utf8());
            Ok(first)
        }
        None => Err(Error::token(name, "UTF-8 text", ordinal, input.tokens.take_word()?)),
    }
}
