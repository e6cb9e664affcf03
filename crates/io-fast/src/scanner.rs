//! Fills the input buffer, and finds the next token in it.
//!
//! There are two ways to find a token. The quick way looks at a *window* of 64 bytes, as a mask
//! with a bit for each byte. It finds the tokens of printable ASCII that end within the window. The
//! careful way finds any other token, and reads more input when the buffer ends.

use super::blanks::{gap, skippable_len};
use super::{kernel, Result};
use std::convert::TryInto;
use std::io::{ErrorKind, Read};
use std::ops::Range;

const READ_SIZE: usize = 1 << 16;
pub const WINDOW: usize = 64;
pub type Window = [u8; WINDOW];

/// Reads values from any [`Read`], 64 KiB at a time.
///
/// Tokens are separated by ASCII white space, the DOS end-of-file byte, and the
/// no-break, en, em and ideographic spaces. A byte order mark before one is skipped.
/// A read waits for nothing past the separator that ends its token, so interactive
/// problems work.
///
/// Each read takes the value's name, a singular noun, for its error message.
///
/// ```
/// let mut input = io_fast::Scanner::new(&b"2\nalice -3 0.5\n7 300"[..]);
/// let count = input.read_in("count", 1..=100)?;
/// let (name, score, share): (String, i32, f64) = input.read("player")?;
/// assert_eq!((name.as_str(), score, share), ("alice", -3, 0.5));
///
/// let error = input.read_vec::<u8>("byte", count).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     r#"byte 2 of 2 must be from 0 to 255, but token 6 of the input is "300""#
/// );
/// # Ok::<(), io_fast::Error>(())
/// ```
pub struct Scanner<'a> {
    /// It is `None` once it has ended. Reading a terminal again would wait for more typing.
    source: Option<Box<dyn Read + 'a>>,
    // The input is `text[WINDOW..filled]`, and a window of zeros follows it.
    /// It starts with four times the size of a read. The allocator gets so large a block straight
    /// from the system, and need not fill it with zeros.
    pub(super) text: Vec<u8>,
    pub(super) filled: usize,
    pub(super) position: usize,
    // Bit `i` of `unread` is set if `text[base + i]` is known to be neither blank nor read.
    pub(super) base: usize,
    pub(super) unread: u64,
    /// How many tokens, characters and lines have been read.
    #[cfg(feature = "help")]
    pub(super) taken: u64,
}

impl<'a> Scanner<'a> {
    /// A scanner over `source`, which needs no buffering of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        let mut text = vec![0; 4 * READ_SIZE];
        text[WINDOW - 1] = b'\n';
        Scanner {
            source: Some(Box::new(source)),
            text,
            filled: WINDOW,
            position: WINDOW,
            base: 0,
            unread: 0,
            #[cfg(feature = "help")]
            taken: 0,
        }
    }

    /// The 64 bytes that start `offset` bytes after the position.
    #[inline]
    pub(super) fn window(&self, offset: usize) -> &Window {
        self.text[self.position + offset..][..WINDOW].try_into().unwrap()
    }

    /// Moves past the next token, and tells where it is. A token is cut off at `most` bytes, which
    /// must be at least a window.
    ///
    /// With the lowest bit on the left, for the window `  12 345 `:
    ///
    /// ```text
    /// unread                   0 0 1 1 0 1 1 1 0
    /// unread | (unread - 1)    1 1 1 1 0 1 1 1 0
    /// carried                  0 0 0 0 1 1 1 1 0    the token ends at byte 4
    /// unread & carried         0 0 0 0 0 1 1 1 0    this is left once it is read
    /// ```
    #[inline(always)]
    pub(super) fn token(&mut self, name: &str, most: usize) -> Result<Range<usize>> {
        // The carry runs through the lowest run of set bits, and stops where that token ends.
        let carried = |unread: u64| (unread | unread.wrapping_sub(1)).wrapping_add(1);
        if carried(self.unread) == 0 {
            (self.base, self.unread) = (self.position, self.marks());
            if carried(self.unread) == 0 {
                return self.token_carefully(name, most);
            }
        }
        let start = self.base + self.unread.trailing_zeros() as usize;
        self.position = self.base + carried(self.unread).trailing_zeros() as usize;
        self.unread &= carried(self.unread);
        #[cfg(feature = "help")]
        self.count(1);
        Ok(start..self.position)
    }

    /// The mask of the window at the position, if that holds only blanks and printable ASCII. DEL,
    /// which is 127, counts as printable, because the test is then one signed comparison.
    #[inline(always)]
    pub(super) fn marks(&self) -> u64 {
        let is_usual = |byte| matches!(byte, b'\t'..=b'\r') | matches!(byte, b' '..=127);
        if self.window(0).iter().fold(true, |all, &byte| all & is_usual(byte)) {
            self.printable(0)
        } else {
            0
        }
    }

    #[inline]
    fn printable(&self, offset: usize) -> u64 {
        kernel::between(self.window(offset), b'!', 127)
    }

    #[cold]
    fn token_carefully(&mut self, name: &str, most: usize) -> Result<Range<usize>> {
        self.skip_to_token(name)?;
        let mut len = 0;
        while len < most {
            match self.peek(len)? {
                [b'!'..=127, ..] => {
                    while self.printable(len) == u64::MAX {
                        len += WINDOW;
                    }
                    len += self.printable(len).trailing_ones() as usize;
                }
                rest if rest.is_empty() || gap(rest) > 0 => break,
                _ => len += 1,
            }
        }
        let start = self.position;
        self.position += len.min(most);
        #[cfg(feature = "help")]
        self.count(1);
        Ok(start..self.position)
    }

    #[inline]
    pub(super) fn skip_to_token(&mut self, name: &str) -> Result<()> {
        self.unread = 0;
        while let len @ 1.. = skippable_len(self.peek(0)?) {
            self.position += len;
        }
        if self.position == self.filled {
            #[cfg(feature = "help")]
            return Err(self.missing(name));
            #[cfg(not(feature = "help"))]
            return Err(super::Error::bad(name));
        }
        Ok(())
    }

    /// The input from `offset` bytes after the position, once a whole character has arrived there.
    #[inline(always)]
    pub(super) fn peek(&mut self, offset: usize) -> Result<&[u8]> {
        while self.source.is_some() {
            match self.text[self.position + offset..self.filled] {
                [.., 0..=127] => break,
                ref rest @ [first, ..] if rest.len() >= first.leading_ones() as usize => break,
                _ => self.refill()?,
            }
        }
        Ok(&self.text[self.position + offset..self.filled])
    }

    /// Drops what has been read, and reads more. The last byte that was read stays, since it shows
    /// whether a line has ended. The buffer grows only for a token or a line that does not fit.
    #[cold]
    fn refill(&mut self) -> Result<()> {
        if self.position > WINDOW {
            self.text.copy_within(self.position - 1..self.filled, WINDOW - 1);
        }
        self.filled -= self.position - WINDOW;
        (self.position, self.base, self.unread) = (WINDOW, 0, 0);
        let lacking = (self.filled + READ_SIZE + WINDOW).saturating_sub(self.text.len());
        self.text.try_reserve(lacking)?;
        self.text.resize(self.text.len() + lacking, 0);
        let space = &mut self.text[self.filled..][..READ_SIZE];
        let read = self.source.as_mut().map_or(Ok(0), |source| source.read(space));
        self.filled += read.as_ref().unwrap_or(&0);
        self.text[self.filled..][..WINDOW].fill(0);
        match read {
            Ok(0) => self.source = None,
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error.into()),
            _ => {}
        }
        Ok(())
    }
}
