//! Typed, checked reading.

use super::error::{Error, Result};
use super::number::{self, Number, Sealed, TAIL};
use super::readable::{Readable, BATCH, LONGEST_NUMBER};
use super::tokens::Tokens;
use std::io::Read;
use std::ops::RangeBounds;

/// Reads values from any [`Read`], through one 64 KiB buffer.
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
    pub(crate) tokens: Tokens<'a>,
    /// The kernel puts small numbers here, and they are then converted to the caller's type.
    smalls: Vec<u16>,
    /// How many tokens, characters and lines have been read. Reading a number updates only this
    /// count. The line readers compare it with the next two, to learn what has happened since.
    pub(crate) taken: u64,
    /// What `taken` was after the last whole line. If it has grown, a line is partly read.
    pub(crate) taken_at_line_start: u64,
    /// What `taken` was when the cursor last stood exactly after what had been read. If it has
    /// grown, the cursor may have run on over blanks.
    pub(crate) taken_at_rewind: u64,
}

impl<'a> Scanner<'a> {
    /// A scanner over `source`, which needs no buffering of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        let tokens = Tokens::new(Box::new(source));
        Scanner {
            tokens,
            smalls: vec![0; BATCH],
            taken: 0,
            taken_at_line_start: 0,
            taken_at_rewind: 0,
        }
    }

    /// Reads a number, a character, a word, an array or a tuple.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self, name: &str) -> Result<T> {
        T::read(self, name)
    }

    /// Reads a number that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Number>(&mut self, name: &str, range: impl RangeBounds<T>) -> Result<T> {
        self.quickly_or(
            |tokens| tokens.cursor.next(&tokens.buffer, |tail, len| quick(tail, len, &range)),
            |input| input.read_carefully(name, &range),
        )
    }

    /// Reads one value `quickly` from the buffer, or else `carefully`.
    ///
    /// Both ways give the new `unread` and `taken` as values, which are stored in one place. The
    /// compiler then knows them at the next read. So a loop of reads keeps them in registers, and
    /// never waits to load them from memory.
    #[inline(always)]
    pub(crate) fn quickly_or<T>(
        &mut self,
        quickly: impl FnOnce(&mut Tokens) -> Option<T>,
        carefully: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let taken = self.taken;
        let (value, unread, taken) = match quickly(&mut self.tokens) {
            Some(value) => (value, self.tokens.cursor.unread, taken + 1),
            None => self.with_progress(carefully)?,
        };
        (self.tokens.cursor.unread, self.taken) = (unread, taken);
        Ok(value)
    }

    /// Calls `read`, and adds the new `unread` and `taken` to its value. If this were inlined, the
    /// compiler would see that they are in memory already, and load them again in the quick way.
    #[cold]
    #[inline(never)]
    fn with_progress<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, u64, u64)> {
        Ok((read(self)?, self.tokens.cursor.unread, self.taken))
    }

    /// Reads `count` values. Memory grows with the data, whatever `count` claims.
    pub fn read_vec<T: Readable>(&mut self, name: &str, count: usize) -> Result<Vec<T>> {
        T::read_vec(self, name, count)
    }

    /// Reads `count` numbers that must each lie in `range`.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"2 0 1 3"[..]);
    /// assert_eq!(input.read_vec_in("parent", 3, 0..3)?, [2, 0, 1]);
    /// assert!(input.read_vec_in("parent", 1, 0..3).is_err());
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_vec_in<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        self.read_batches(name, count, range, |batch| {
            values.try_reserve(batch.len())?;
            values.extend_from_slice(batch);
            Ok(())
        })?;
        Ok(values)
    }

    /// Reads `count` numbers that must each lie in `range`, and hands them to `take` in
    /// batches. This is the fastest way to read a list without keeping it. Each batch but the
    /// last has 1,020 numbers, so no record of up to six is split.
    ///
    /// ```
    /// let mut sum = 0;
    /// io_fast::Scanner::new(&b"5 6 7"[..]).read_batches("term", 3, 0..10, |terms| {
    ///     sum += terms.iter().sum::<i32>();
    ///     Ok(())
    /// })?;
    /// assert_eq!(sum, 18);
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_batches<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        take: impl FnMut(&[T]) -> Result<()>,
    ) -> Result<()> {
        self.read_mapped(name, count, range, |value| value, take)
    }

    /// As [`read_batches`](Self::read_batches), but each number goes through `convert` first. If
    /// that gives a `u16`, numbers below 10,000 never pass through a wider type, which saves time.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"5 70000"[..]);
    /// input.read_mapped("age", 2, 0_u64.., |age| age.min(999) as u16, |ages| {
    ///     assert_eq!(ages, [5, 999]);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_mapped<T: Number, U: Clone + Default>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        mut convert: impl FnMut(T) -> U,
        mut take: impl FnMut(&[U]) -> Result<()>,
    ) -> Result<()> {
        let mut slots = vec![U::default(); BATCH.min(count)];
        for start in (0..count).step_by(BATCH) {
            let batch = &mut slots[..BATCH.min(count - start)];
            // In turns, so many numbers are read `alone`, and then all that vectors can read.
            let (mut done, mut alone) = (0, 1);
            while done < batch.len() {
                let end = batch.len().min(done + alone);
                done += self.fill_quickly(&mut batch[done..end], &range, &mut convert);
                if done < end {
                    let value = self.read_carefully(name, &range);
                    batch[done] =
                        convert(value.map_err(|error| error.in_list(start + done, count))?);
                    done += 1;
                } else {
                    let smalls = self.fill_with_small(&mut batch[done..], &range, &mut convert);
                    done += smalls;
                    // Reading eight numbers alone usually gets past the one that stopped the
                    // vectors. If they read nothing, the list has many large numbers, so wait
                    // longer each time.
                    alone = if smalls > 0 { 8 } else { 4 * alone.max(2) };
                }
            }
            take(batch)?;
        }
        Ok(())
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
        Ok(self.tokens.token_is_near() || self.look_ahead()?)
    }

    #[cold]
    fn look_ahead(&mut self) -> Result<bool> {
        self.rewind_to_token_end();
        Ok(self.tokens.look_ahead()?)
    }

    /// Collects what `read` gives, `n` times. It is public for `scan!`.
    #[doc(hidden)]
    pub fn each<T>(&mut self, n: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        // Growing by itself, a small list would take up to twice its size.
        values.try_reserve_exact(n.min(BATCH))?;
        for index in 0..n {
            values.try_reserve(1)?;
            values.push(read(self).map_err(|error| error.in_list(index, n))?);
        }
        Ok(values)
    }

    /// Moves the cursor back to the end of the last token. The quick way also skips the blanks
    /// after a token, but those belong to a line.
    #[inline]
    pub(crate) fn rewind_to_token_end(&mut self) {
        if self.taken_at_rewind != self.taken {
            self.taken_at_rewind = self.taken;
            self.tokens.step_back();
        }
    }

    /// Whether the buffer holds another value. This never waits for input.
    pub(crate) fn holds_more(&self) -> bool {
        self.tokens.unread().iter().any(u8::is_ascii_alphanumeric)
    }

    /// Fills `slots` up to the first unusual token, and tells how many it filled.
    #[inline(never)]
    pub(crate) fn fill_quickly<T: Number, U>(
        &mut self,
        slots: &mut [U],
        range: &impl RangeBounds<T>,
        convert: &mut impl FnMut(T) -> U,
    ) -> usize {
        // A copy of the cursor can stay in registers.
        let mut cursor = self.tokens.cursor;
        let buffer = &*self.tokens.buffer;
        let mut done = 0;
        for slot in slots {
            match cursor.next(buffer, |tail, len| quick(tail, len, range)) {
                Some(value) => *slot = convert(value),
                None => break,
            }
            done += 1;
        }
        self.tokens.cursor = cursor;
        self.taken += done as u64;
        done
    }

    /// The same for small numbers, a vector at a time. It must follow a call of `fill_quickly` that
    /// filled all its slots, which leaves the cursor just after a blank.
    fn fill_with_small<T: Number, U>(
        &mut self,
        slots: &mut [U],
        range: &impl RangeBounds<T>,
        convert: &mut impl FnMut(T) -> U,
    ) -> usize {
        let accept = |small| T::try_from(small).map_or(false, |value| range.contains(&value));
        let space = &mut self.smalls[..slots.len()];
        let smalls = self.tokens.cursor.next_small(&self.tokens.buffer, space, accept);
        for (slot, &small) in slots.iter_mut().zip(smalls) {
            *slot = convert(T::try_from(small).unwrap_or(T::MIN));
        }
        self.taken += smalls.len() as u64;
        smalls.len()
    }

    #[cold]
    #[inline(never)]
    fn read_carefully<T: Sealed>(&mut self, name: &str, range: &impl RangeBounds<T>) -> Result<T> {
        let ordinal = self.start_token(name)?;
        let token = self.tokens.take_number()?;
        let wanted = match number::parse(token) {
            _ if token.len() > LONGEST_NUMBER => {
                "a number, and not too long (4 KiB at most)".into()
            }
            Some(value) if range.contains(&value) => return Ok(value),
            _ => number::requirement(token, range),
        };
        Err(Error::token(name, &wanted, ordinal, token))
    }

    /// Moves to the next token, and gives its number in the input, counted from 1.
    pub(crate) fn start_token(&mut self, name: &str) -> Result<u64> {
        if !self.tokens.seek()? {
            return Err(Error::ended(name, self.taken));
        }
        self.taken += 1;
        Ok(self.taken)
    }
}

impl<T: Number> Readable for T {
    #[inline(always)]
    fn read(input: &mut Scanner, name: &str) -> Result<T> {
        input.read_in(name, ..)
    }

    fn read_vec(input: &mut Scanner, name: &str, count: usize) -> Result<Vec<T>> {
        input.read_vec_in(name, count, ..)
    }
}

/// `f32` is not a [`Number`]. With `f64` as the only float there, `read_in` can infer its type from
/// a range such as `0.0..=1.0`.
///
/// ```
/// let (width, height): (f32, f32) = io_fast::Scanner::new(&b"1.5 2e1"[..]).read("side")?;
/// assert_eq!(width * height, 30.0);
/// # Ok::<(), io_fast::Error>(())
/// ```
impl Readable for f32 {
    #[inline]
    fn read(input: &mut Scanner, name: &str) -> Result<f32> {
        input.quickly_or(
            |tokens| tokens.cursor.next(&tokens.buffer, |tail, len| quick(tail, len, &..)),
            |input| input.read_carefully(name, &..),
        )
    }
}

#[inline(always)]
fn quick<T: Sealed>(tail: &[u8; TAIL], len: usize, range: &impl RangeBounds<T>) -> Option<T> {
    T::quick(tail, len).filter(|value| range.contains(value))
}
