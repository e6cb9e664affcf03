//! The plain twin of io-fast: the same API in safe, obvious `std` code, with terser errors.
//! `just bundle` puts it in each `short.rs`. Cargo builds it only to test it.

use std::collections::TryReserveError;
use std::fmt::{self, Debug, Display};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::RangeBounds;
use std::process::ExitCode;
use std::str::{self, FromStr};

pub use self::shared::*;

/// Runs `solve` on the standard streams.
pub fn run(_: &str, solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>) -> ExitCode {
    let mut input = Scanner::new(io::stdin());
    let mut output = Writer::new(io::stdout());
    if let Err(error) = solve(&mut input, &mut output).and_then(|()| Ok(output.flush()?)) {
        eprintln!("error: {error}");
        // Dropping the writer would send half an answer.
        std::mem::forget(output);
        return ExitCode::from(if error.is_bad_input { 2 } else { 1 });
    }
    ExitCode::SUCCESS
}

/// Prints a warning on stderr.
pub fn warn(message: impl Display) {
    eprintln!("warning: {message}");
}

/// Lists the `values` that are not `common`, and their indices. It tells how many they are.
pub fn sparse(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> usize {
    let mut count = 0;
    for (index, &value) in values.iter().enumerate().filter(|&(_, &value)| value != common) {
        (indices[count], kept[count]) = (index as u16, value);
        count += 1;
    }
    count
}

/// The result of reading a value, or of a whole solver.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Refused input, or a failure to read or write.
#[derive(Debug)]
pub struct Error {
    message: String,
    is_bad_input: bool,
}

impl Error {
    /// Refuses the input.
    pub fn invalid(reason: impl Display) -> Self {
        Error { message: reason.to_string(), is_bad_input: true }
    }

    /// Whether the input is at fault, rather than the system.
    pub fn is_bad_input(&self) -> bool {
        self.is_bad_input
    }

    fn bad(name: &str) -> Self {
        Error::invalid(format!("bad or missing {name}"))
    }
}

impl std::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error { message: error.to_string(), is_bad_input: false }
    }
}

impl From<TryReserveError> for Error {
    fn from(error: TryReserveError) -> Self {
        Error { message: error.to_string(), is_bad_input: false }
    }
}

/// Reads values. It takes in a line at a time, so that interactive problems work.
pub struct Scanner<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    text: Vec<u8>,
    position: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner over `source`.
    pub fn new(source: impl Read + 'a) -> Self {
        let source: Box<dyn Read> = Box::new(source);
        let source = BufReader::with_capacity(1 << 16, source);
        Scanner { source, text: Vec::new(), position: 0 }
    }

    /// Reads one value.
    pub fn read<T: Readable>(&mut self, name: &str) -> Result<T> {
        T::read(self, name)
    }

    /// Reads a number that must lie in `range`.
    pub fn read_in<T: Number>(&mut self, name: &str, range: impl RangeBounds<T>) -> Result<T> {
        match self.parse(name)? {
            value if range.contains(&value) && (T::MIN..=T::MAX).contains(&value) => Ok(value),
            _ => Err(Error::bad(name)),
        }
    }

    /// Reads `count` values.
    pub fn read_vec<T: Readable>(&mut self, name: &str, count: usize) -> Result<Vec<T>> {
        T::read_vec(self, name, count)
    }

    /// Reads `count` numbers that must each lie in `range`.
    pub fn read_vec_in<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        let range = (range.start_bound(), range.end_bound());
        self.each(count, |input| input.read_in(name, range))
    }

    /// As `read_vec_in`, but hands the numbers to `take` a batch at a time.
    pub fn read_batches<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        mut take: impl FnMut(&[T]) -> Result<()>,
    ) -> Result<()> {
        let range = (range.start_bound(), range.end_bound());
        for start in (0..count).step_by(BATCH) {
            take(&self.read_vec_in(name, BATCH.min(count - start), range)?)?;
        }
        Ok(())
    }

    /// As `read_batches`, but each number goes through `convert` first.
    pub fn read_mapped<T: Number, U: Clone + Default>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        convert: impl Fn(T) -> U,
        mut take: impl FnMut(&[U]) -> Result<()>,
    ) -> Result<()> {
        self.read_batches(name, count, range, |batch| {
            take(&batch.iter().copied().map(&convert).collect::<Vec<_>>())
        })
    }

    /// Collects what `read` gives, `n` times.
    pub fn each<T, F>(&mut self, n: usize, read: F) -> Result<Vec<T>>
    where
        F: Fn(&mut Self) -> Result<T>,
    {
        (0..n).map(|_| read(self)).collect()
    }

    /// Reads a word as text.
    pub fn read_word(&mut self, name: &str) -> Result<&str> {
        str::from_utf8(self.read_bytes(name)?).map_err(|_| Error::bad(name))
    }

    /// Reads a word.
    pub fn read_bytes(&mut self, name: &str) -> Result<&[u8]> {
        self.skip_to_token(name)?;
        let rest = &self.text[self.position..];
        // Most words are printable ASCII, which needs no search for the wider spaces.
        let mut len = rest.iter().take_while(|byte| byte.is_ascii_graphic()).count();
        while len < rest.len() && gap(&rest[len..]) == 0 {
            len += 1;
        }
        self.position += len;
        Ok(&rest[..len])
    }

    /// Reads a line as text.
    pub fn read_line(&mut self, name: &str) -> Result<&str> {
        str::from_utf8(self.read_line_bytes(name)?).map_err(|_| Error::bad(name))
    }

    /// Reads the rest of the line, or the next line if a token left only blanks.
    pub fn read_line_bytes(&mut self, name: &str) -> Result<&[u8]> {
        let after_token = self.position > 0 && self.text[self.position - 1] != b'\n';
        let mut start = self.skip_line()?;
        if after_token && is_blank(&self.text[start..self.position]) {
            start = self.skip_line()?;
        }
        let line = &self.text[start..self.position];
        let content = line_content(line).ok_or_else(|| Error::bad(name))?;
        Ok(&line[content])
    }

    /// Whether another token follows. The blanks before it stay, for `read_line`.
    pub fn has_more(&mut self) -> Result<bool> {
        let mut start = self.position;
        while is_blank(&self.text[start..]) {
            start = self.text.len();
            if !self.take_in_line()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn parse<T: FromStr>(&mut self, name: &str) -> Result<T> {
        let word = self.read_word(name)?;
        if word.len() > LONGEST_NUMBER {
            return Err(Error::bad(name));
        }
        word.parse().map_err(|_| Error::bad(name))
    }

    fn skip_to_token(&mut self, name: &str) -> Result<()> {
        loop {
            if self.position == self.text.len() {
                self.text.clear();
                self.position = 0;
                if !self.take_in_line()? {
                    return Err(Error::bad(name));
                }
            }
            match skippable_len(&self.text[self.position..]) {
                0 => return Ok(()),
                len => self.position += len,
            }
        }
    }

    /// Moves past the next line end, and returns the position before the move.
    fn skip_line(&mut self) -> io::Result<usize> {
        let start = self.position;
        if start == self.text.len() {
            self.take_in_line()?;
        }
        self.position = match self.text[start..].iter().position(|&byte| byte == b'\n') {
            Some(len) => start + len + 1,
            None => self.text.len(),
        };
        Ok(start)
    }

    /// Adds a line to the text, and tells whether there was one.
    fn take_in_line(&mut self) -> io::Result<bool> {
        Ok(self.source.read_until(b'\n', &mut self.text)? > 0)
    }
}

/// An integer type, or `f64`.
pub trait Number: Copy + Default + PartialOrd + Debug + FromStr {
    /// The least finite value.
    const MIN: Self;
    /// The greatest.
    const MAX: Self;
}

impl<T: Number> Readable for T {
    fn read(input: &mut Scanner, name: &str) -> Result<T> {
        input.read_in(name, ..)
    }
}

impl Readable for f32 {
    fn read(input: &mut Scanner, name: &str) -> Result<f32> {
        match input.parse::<f32>(name)? {
            value if value.is_finite() => Ok(value),
            _ => Err(Error::bad(name)),
        }
    }
}

impl Readable for char {
    fn read(input: &mut Scanner, name: &str) -> Result<char> {
        input.skip_to_token(name)?;
        let rest = &input.text[input.position..];
        // The first byte of a character tells its length.
        let len = rest[0].leading_ones().max(1) as usize;
        let text = rest.get(..len).and_then(|bytes| str::from_utf8(bytes).ok());
        match text.and_then(|text| text.chars().next()) {
            Some(character) => {
                input.position += len;
                Ok(character)
            }
            None => {
                input.read_bytes(name)?;
                Err(Error::bad(name))
            }
        }
    }
}

/// Writes values. `flush` reports the first failure.
pub struct Writer<'a> {
    sink: BufWriter<Box<dyn Write + 'a>>,
    failure: Option<io::ErrorKind>,
    scratch: Vec<u8>,
}

impl<'a> Writer<'a> {
    /// A writer into `sink`.
    pub fn new(sink: impl Write + 'a) -> Self {
        let sink: Box<dyn Write> = Box::new(sink);
        let sink = BufWriter::with_capacity(1 << 16, sink);
        Writer { sink, failure: None, scratch: Vec::new() }
    }

    /// Writes a value.
    pub fn put(&mut self, value: impl Printable) {
        value.print(self);
    }

    /// Writes a value and a newline.
    pub fn line(&mut self, value: impl Printable) {
        self.put(value);
        self.put('\n');
    }

    /// Writes `values` with `separator` between them.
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

    /// Writes `separator` before each of `values`.
    pub fn put_each(&mut self, separator: char, values: &[u16]) {
        values.iter().for_each(|value| write!(self, "{separator}{value}"));
    }

    /// Writes bytes as they are.
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        if self.failure.is_some() {
            return;
        }
        if let Err(error) = self.sink.write_all(bytes) {
            self.failure = Some(error.kind());
        }
    }

    /// Gives `room` bytes to `fill`, which tells how many of them to keep.
    pub fn put_with(&mut self, room: usize, fill: impl FnOnce(&mut [u8]) -> usize) {
        let mut space = std::mem::take(&mut self.scratch);
        space.resize(room, 0);
        let kept = fill(&mut space);
        self.put_bytes(&space[..kept]);
        self.scratch = space;
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        if fmt::write(self, text).is_err() {
            self.failure.get_or_insert(io::ErrorKind::InvalidData);
        }
    }

    /// Sends everything on.
    pub fn flush(&mut self) -> io::Result<()> {
        match self.failure {
            Some(failure) => Err(failure.into()),
            None => self.sink.flush(),
        }
    }
}

impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put_bytes(text.as_bytes());
        Ok(())
    }
}

/// A type that `Writer::put` can write.
pub trait Printable {
    /// Writes this value.
    fn print(&self, output: &mut Writer);
}

impl<T: Printable + ?Sized> Printable for &T {
    fn print(&self, output: &mut Writer) {
        (**self).print(output);
    }
}

impl<T: Copy + Into<f64>> Printable for Fixed<T> {
    fn print(&self, output: &mut Writer) {
        print_formatted(self.0.into(), self.1, output);
    }
}

impl Printable for char {
    fn print(&self, output: &mut Writer) {
        output.put_bytes(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        impl Number for $number {
            const MIN: Self = $number::MIN;
            const MAX: Self = $number::MAX;
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f64);

macro_rules! printable_as_displayed {
    ($($kind:ty)*) => {$(
        impl Printable for $kind {
            fn print(&self, output: &mut Writer) {
                write!(output, "{}", self);
            }
        }
    )*};
}
printable_as_displayed!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 str String);

mod shared;
#[cfg(test)]
#[path = "tests/twin.rs"]
mod tests;
