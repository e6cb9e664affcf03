//! Reading words, lines and characters.

use super::blanks::{is_blank, line_content, skippable_len};
use super::scanner::WINDOW;
use super::{kernel, Readable, Result, Scanner};
use std::ops::Range;

impl Scanner<'_> {
    /// Reads a word of any length, which is borrowed until the next read.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"(()(\n"[..]);
    /// let open = input.read_bytes("brackets")?.iter().filter(|&&byte| byte == b'(').count();
    /// assert_eq!(open, 3);
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline(always)]
    pub fn read_bytes(&mut self, name: &str) -> Result<&[u8]> {
        let word = self.token(name, usize::MAX)?;
        Ok(&self.text[word])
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
        let word = self.token(name, usize::MAX)?;
        self.as_text(name, word)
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
        let line = self.next_line(name)?;
        self.as_text(name, line)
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
        let line = self.next_line(name)?;
        Ok(&self.text[line])
    }

    /// Whether another token follows. This waits for its first character, or for the end.
    /// It takes nothing from the lines that [`read_line`](Self::read_line) will give.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"1 2 3\r\n"[..]);
    /// let mut sum = 0;
    /// while input.has_more()? {
    ///     sum += input.read::<u32>("term")?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline(always)]
    pub fn has_more(&mut self) -> Result<bool> {
        // Three bytes reach past a CRLF.
        let is_near = self.text[self.position..][..3].iter().any(u8::is_ascii_graphic);
        Ok(is_near || self.look_ahead()?)
    }

    // This leaves `base` at the next token. Without that, a loop over blank lines would pass all
    // the later ones again before each line.
    #[cold]
    fn look_ahead(&mut self) -> Result<bool> {
        let mut offset = self.base.saturating_sub(self.position);
        while let len @ 1.. = skippable_len(self.peek(offset)?) {
            offset += len;
        }
        (self.base, self.unread) = (self.position + offset, 0);
        Ok(self.base < self.filled)
    }

    #[inline(always)]
    fn next_line(&mut self, name: &str) -> Result<Range<usize>> {
        let follows_token = self.text[self.position - 1] != b'\n';
        let mut line = self.rest_of_line()?;
        if follows_token && is_blank(&self.text[line.clone()]) {
            line = self.rest_of_line()?;
        }
        let content = match line_content(&self.text[line.clone()]) {
            Some(content) => content,
            #[cfg(feature = "help")]
            None => return Err(self.missing(name)),
            #[cfg(not(feature = "help"))]
            None => return Err(super::Error::bad(name)),
        };
        #[cfg(feature = "help")]
        self.count(1);
        Ok(line.start + content.start..line.start + content.end)
    }

    /// Moves past the next LF, or to the end of the input, and tells which bytes it has passed.
    #[inline(always)]
    fn rest_of_line(&mut self) -> Result<Range<usize>> {
        let mut len = 0;
        while self.position + len < self.filled || !self.peek(len)?.is_empty() {
            let line_ends = kernel::between(self.window(len), b'\n', b'\n');
            if line_ends != 0 {
                len += line_ends.trailing_zeros() as usize + 1;
                break;
            }
            len = (len + WINDOW).min(self.filled - self.position);
        }
        (self.position, self.unread) = (self.position + len, 0);
        Ok(self.position - len..self.position)
    }

    #[inline(always)]
    fn as_text(&self, name: &str, bytes: Range<usize>) -> Result<&str> {
        match kernel::utf8(&self.text[bytes.start..], bytes.end - bytes.start) {
            Some(text) => Ok(text),
            #[cfg(feature = "help")]
            None => Err(self.not_text(name, bytes)),
            #[cfg(not(feature = "help"))]
            None => Err(super::Error::bad(name)),
        }
    }
}

impl Readable for String {
    #[inline]
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        Ok(input.read_word(name)?.into())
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
        if input.unread == 0 {
            (input.base, input.unread) = (input.position, input.marks());
            if input.unread == 0 {
                return read_any_char(input, name);
            }
        }
        let place = input.base + input.unread.trailing_zeros() as usize;
        (input.position, input.unread) = (place + 1, input.unread & (input.unread - 1));
        #[cfg(feature = "help")]
        input.count(1);
        Ok(input.text[place].into())
    }
}

#[cold]
fn read_any_char(input: &mut Scanner, name: &str) -> Result<char> {
    input.skip_to_token(name)?;
    let rest = &input.text[input.position..];
    // The first byte of a character tells its length.
    let bytes = &rest[..rest[0].leading_ones().max(1) as usize];
    match std::str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) {
        Some(first) => {
            input.position += first.len_utf8();
            #[cfg(feature = "help")]
            input.count(1);
            Ok(first)
        }
        None => Err(input.read_word(name).unwrap_err()),
    }
}
