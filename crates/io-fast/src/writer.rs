//! Buffered output.

use super::kernel::{self, LANES};
use super::print::{after_byte, Printable};
use std::convert::TryInto;
use std::fmt;
use std::io::{self, Write};

/// Output is sent on in pieces of exactly this size, which a file takes faster than odd ones.
const CAPACITY: usize = 1 << 16;

/// Writes values to any [`Write`], 64 KiB at a time.
///
/// Writing returns nothing to check: after a failure the output is dropped, and
/// [`flush`](Self::flush) reports it. Dropping the writer flushes it, silently.
///
/// ```
/// let mut text = Vec::new();
/// let mut output = io_fast::Writer::new(&mut text);
/// output.put("Case #");
/// output.line(1);
/// output.join([3, -1, 4], ' ');
/// writeln!(output, " {:.2}", 0.5);
/// drop(output);
/// assert_eq!(text, b"Case #1\n3 -1 4 0.50\n");
/// ```
pub struct Writer<'a> {
    /// A write may start just below `CAPACITY`, and be up to `CAPACITY` long. So twice that size
    /// would do. It is four times, because the allocator gets so large a block straight from the
    /// system. It then need not fill it with zeros, which would touch pages that we never use.
    buffer: Box<[u8; 4 * CAPACITY]>,
    len: usize,
    sink: Box<dyn Write + 'a>,
    failure: Option<io::Error>,
}

impl<'a> Writer<'a> {
    /// A writer into `sink`, which needs no buffering of its own.
    pub fn new(sink: impl Write + 'a) -> Self {
        let buffer = vec![0; 4 * CAPACITY].into_boxed_slice().try_into().unwrap();
        Writer { buffer, len: 0, sink: Box::new(sink), failure: None }
    }

    /// Writes a number, a character or a string, or a tuple or a list of them.
    #[inline(always)]
    pub fn put(&mut self, value: impl Printable) {
        value.print(self);
    }

    /// Writes a value and a newline.
    #[inline(always)]
    pub fn line(&mut self, value: impl Printable) {
        self.put(value);
        self.put('\n');
    }

    /// Writes `values` with `separator` between them, and nothing after the last.
    #[inline]
    pub fn join<T: Printable>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        separator: impl Printable,
    ) {
        let mut values = values.into_iter();
        if let Some(first) = values.next() {
            self.put(first);
            self.put_singly(&separator, values);
        }
    }

    /// Writes `separator` before each of `values`.
    #[inline(always)]
    fn put_singly<T: Printable>(
        &mut self,
        separator: &impl Printable,
        values: impl IntoIterator<Item = T>,
    ) {
        let byte = separator.as_ascii_separator();
        // A local copy of the length can stay in a register, which a field cannot.
        let mut len = self.len;
        for value in values {
            len = match (byte, value.as_integer()) {
                (Some(byte), Some((is_negative, size @ 0..=9999))) if len < CAPACITY => {
                    // A branch on the sign would often be mispredicted. So the separator is always
                    // written, and then a minus goes after it, or the separator again goes over it.
                    self.buffer[len] = byte;
                    let start = len + usize::from(is_negative);
                    let byte = if is_negative { b'-' } else { byte };
                    start + after_byte(byte, size as usize, &mut self.buffer[start..start + 8])
                }
                _ => {
                    self.len = len;
                    self.put(separator);
                    self.put(value);
                    self.len
                }
            };
        }
        self.len = len;
    }

    /// Writes `separator` before each of `values`. This is the fastest way to write a list, since
    /// it takes those below 10,000 a vector at a time.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).put_each(',', &[3, 14]);
    /// assert_eq!(text, b",3,14");
    /// ```
    pub fn put_each(&mut self, separator: char, mut values: &[u16]) {
        while !values.is_empty() {
            if let Some(byte) = separator.as_ascii_separator() {
                self.put_with(CAPACITY / 8, |space| {
                    let step = kernel::write_small(values, byte, space);
                    values = &values[step.taken..];
                    step.given
                });
            }
            let (vector, later) = values.split_at(values.len().min(LANES));
            self.put_singly(&separator, vector);
            values = later;
        }
    }

    /// Writes bytes as they are.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).put_bytes(b"#..#");
    /// assert_eq!(text, b"#..#");
    /// ```
    #[inline]
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(CAPACITY) {
            self.put_with(chunk.len(), |space| {
                space.copy_from_slice(chunk);
                chunk.len()
            });
        }
    }

    /// Lends `size` bytes of the buffer to `fill`, which tells how many of them to keep.
    ///
    /// This is the fastest way to write from a table: a copy of a fixed size takes one instruction,
    /// and what is not kept is overwritten by the next write.
    ///
    /// # Panics
    ///
    /// If `size` is over 64 KiB, or `fill` keeps more than `size`.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).put_with(4, |space| {
    ///     space.copy_from_slice(b"NO\n.");
    ///     3
    /// });
    /// assert_eq!(text, b"NO\n");
    /// ```
    #[inline(always)]
    pub fn put_with(&mut self, size: usize, fill: impl FnOnce(&mut [u8]) -> usize) {
        assert!(size <= CAPACITY);
        let mut len = self.len;
        if len >= CAPACITY {
            self.send(CAPACITY);
            len %= CAPACITY;
        }
        let kept = fill(&mut self.buffer[len..len + size]);
        assert!(kept <= size);
        self.len = len + kept;
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        if fmt::write(self, arguments).is_err() {
            let reason = "a value's Display or Debug returned an error";
            self.failure.get_or_insert(io::Error::new(io::ErrorKind::InvalidData, reason));
        }
    }

    /// Sends everything on, as an interactive problem needs before each reply.
    /// Once any write has failed, this returns that failure.
    ///
    /// ```
    /// let mut output = io_fast::Writer::new(std::io::stdout());
    /// output.line(("?", 50));
    /// output.flush()?;
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn flush(&mut self) -> io::Result<()> {
        self.send(self.len);
        match &self.failure {
            Some(error) => Err(io::Error::new(error.kind(), error.to_string())),
            None => self.sink.flush(),
        }
    }

    /// Forgets what has not been sent yet.
    pub(crate) fn discard(&mut self) {
        self.len = 0;
    }

    /// Sends the first `count` bytes, and moves the others to the start of the buffer.
    #[cold]
    #[inline(never)]
    fn send(&mut self, count: usize) {
        let len = std::mem::take(&mut self.len);
        if self.failure.is_none() {
            self.failure = self.sink.write_all(&self.buffer[..count]).err();
        }
        self.buffer.copy_within(count..len, 0);
        self.len = len - count;
    }
}

impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}

/// A failure is kept for `flush` to report, as with every other way to write.
impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Writer::flush(self)
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
