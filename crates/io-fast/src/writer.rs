//! Buffered output.

#[cfg(feature = "simd")]
use super::kernel;
use super::Printable;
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
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.put(&separator);
            }
            self.put(value);
        }
    }

    /// Writes `items` on one line, with spaces between them. With none, the line is empty.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).words((1..4).map(|n| n * n));
    /// assert_eq!(text, b"1 4 9\n");
    /// ```
    #[inline]
    pub fn words<T: Printable>(&mut self, items: impl IntoIterator<Item = T>) {
        self.join(items, ' ');
        self.put('\n');
    }

    /// Writes each of `items` on a line of its own. With none, it writes nothing.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).lines([(1, 'a'), (2, 'b')]);
    /// assert_eq!(text, b"1 a\n2 b\n");
    /// ```
    #[inline]
    pub fn lines<T: Printable>(&mut self, items: impl IntoIterator<Item = T>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.join(items, '\n');
            self.put('\n');
        }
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
            #[cfg(feature = "simd")]
            if separator.is_ascii() {
                self.put_with(CAPACITY / 8, |space| {
                    let step = kernel::write_small(values, separator as u8, space);
                    values = &values[step.taken..];
                    step.given
                });
            }
            // The kernel takes 16 values at a time, and stops at those that it cannot write.
            let (singles, later) = values.split_at(values.len().min(16));
            for &value in singles {
                self.put(separator);
                self.put(value);
            }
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

    /// Sends the first `count` bytes, and moves the others to the start of the buffer.
    #[cold]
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
