//! The plain twin of io-fast: the same API in safe, obvious `std` code, with terser errors.
//! `just bundle` puts it in each `short.rs`. Cargo builds it only to test it.

use std::fmt::{self, Debug, Display};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::{collections::TryReserveError, ops::RangeBounds, process::ExitCode, str};

pub use self::shared::*;

/// Runs `solve` on the standard streams.
pub fn run(_: &str, solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>) -> ExitCode {
    let (mut input, mut output) = (Scanner::new(io::stdin()), Writer::new(io::stdout()));
    if let Err(error) = solve(&mut input, &mut output).and_then(|()| Ok(output.flush()?)) {
        eprintln!("error: {}", error);
        std::mem::forget(output); // Dropping it would send half an answer.
        return error.1.into();
    }
    ExitCode::SUCCESS
}

/// Prints a warning on stderr.
pub fn warn(message: impl Display) {
    eprintln!("warning: {message}");
}

/// The result of reading a value, or of a whole solver.
pub type Result<T> = std::result::Result<T, Error>;

/// A message and an exit status.
#[derive(Debug)]
pub struct Error(String, u8);

impl Error {
    /// Refuses the input.
    pub fn invalid(reason: impl Display) -> Self {
        Error(reason.to_string(), 2)
    }

    /// Whether the input is at fault, rather than the system.
    pub fn is_bad_input(&self) -> bool {
        self.1 == 2
    }

    fn bad(name: &str) -> Self {
        Error::invalid(format!("bad or missing {name}"))
    }
}

impl std::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error(error.to_string(), 1)
    }
}

impl From<TryReserveError> for Error {
    fn from(error: TryReserveError) -> Self {
        Error(error.to_string(), 1)
    }
}

/// Reads values. It takes in a line at a time, and keeps them all.
pub struct Scanner<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    text: Vec<u8>,
    at: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner over `source`.
    pub fn new(source: impl Read + 'a) -> Self {
        Scanner { source: BufReader::new(Box::new(source)), text: Vec::new(), at: 0 }
    }

    /// Reads one value.
    pub fn read<T: Readable>(&mut self, name: &str) -> Result<T> {
        T::read(self, name)
    }

    /// Reads a number that must lie in `range`.
    pub fn read_in<T: Number>(&mut self, name: &str, range: impl RangeBounds<T>) -> Result<T> {
        self.parse(name, |value| range.contains(value) && (T::MIN..=T::MAX).contains(value))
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
        self.each(count, |input| input.read_in(name, (range.start_bound(), range.end_bound())))
    }

    /// As `read_vec_in`, but hands the numbers to `take`.
    pub fn read_batches<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        mut take: impl FnMut(&[T]) -> Result<()>,
    ) -> Result<()> {
        let range = (range.start_bound(), range.end_bound());
        (0..count).try_for_each(|_| take(&[self.read_in(name, range)?]))
    }

    /// Collects what `read` gives, `n` times.
    pub fn each<T>(&mut self, n: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..n).map(|_| read(self)).collect()
    }

    /// Lends the next word as text.
    pub fn read_word(&mut self, name: &str) -> Result<&str> {
        str::from_utf8(self.read_bytes(name)?).map_err(|_| Error::bad(name))
    }

    /// Lends the next word.
    pub fn read_bytes(&mut self, name: &str) -> Result<&[u8]> {
        let start = self.seek()?.ok_or_else(|| Error::bad(name))?;
        let (text, end) = (&self.text, self.text.len());
        self.at = (start..end).find(|&at| gap(&text[at..]) > 0).unwrap_or(end);
        Ok(&text[start..self.at])
    }

    /// Lends the rest of the line, or the next line if a token left only blanks.
    pub fn read_line(&mut self, name: &str) -> Result<&str> {
        let after_token = self.at > 0 && self.text[self.at - 1] != b'\n';
        let mut start = self.take_line()?;
        if after_token && is_blank(&self.text[start..self.at]) {
            start = self.take_line()?;
        }
        let line = line_content(&self.text[start..self.at]).ok_or_else(|| Error::bad(name))?;
        str::from_utf8(line).map_err(|_| Error::bad(name))
    }

    /// Whether another token follows.
    pub fn has_more(&mut self) -> Result<bool> {
        Ok(self.seek()?.is_some())
    }

    fn parse<T: str::FromStr>(&mut self, name: &str, fits: impl Fn(&T) -> bool) -> Result<T> {
        let word = Some(self.read_word(name)?).filter(|word| word.len() <= 4096);
        word.and_then(|word| word.parse().ok()).filter(fits).ok_or_else(|| Error::bad(name))
    }

    /// Where the next token starts.
    fn seek(&mut self) -> io::Result<Option<usize>> {
        let mut at = self.at;
        while at < self.text.len() || self.source.read_until(b'\n', &mut self.text)? > 0 {
            match lead_in(&self.text[at..]) {
                0 => return Ok(Some(at)),
                len => at += len,
            }
        }
        Ok(None)
    }

    /// Moves past the next line end, and tells where it was before.
    fn take_line(&mut self) -> io::Result<usize> {
        let start = self.at;
        if start == self.text.len() {
            self.source.read_until(b'\n', &mut self.text)?;
        }
        let line = self.text[start..].split_inclusive(|&byte| byte == b'\n').next();
        self.at += line.map_or(0, <[u8]>::len);
        Ok(start)
    }
}

/// An integer type, or `f64`.
pub trait Number: Copy + PartialOrd + Debug + str::FromStr {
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

// Optional in a bundle.
impl Readable for f32 {
    fn read(input: &mut Scanner, name: &str) -> Result<f32> {
        input.parse(name, |value: &f32| value.is_finite())
    }
}

// Optional in a bundle.
impl Readable for char {
    fn read(input: &mut Scanner, name: &str) -> Result<char> {
        let start = input.seek()?.ok_or_else(|| Error::bad(name))?;
        let len = input.text[start].leading_ones().max(1) as usize;
        input.at = input.text.len().min(start + len);
        let text = str::from_utf8(&input.text[start..input.at]).ok();
        text.and_then(|text| text.parse().ok()).ok_or_else(|| Error::bad(name))
    }
}

/// Writes values. `flush` reports the first failure.
pub struct Writer<'a>(BufWriter<Box<dyn Write + 'a>>, Option<io::ErrorKind>);

impl<'a> Writer<'a> {
    /// A writer into `sink`.
    pub fn new(sink: impl Write + 'a) -> Self {
        Writer(BufWriter::with_capacity(1 << 16, Box::new(sink)), None)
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

    /// Writes `values` with `gap` between them.
    pub fn join<T: Printable>(&mut self, values: impl IntoIterator<Item = T>, gap: impl Printable) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.put(&gap);
            }
            self.put(value);
        }
    }

    /// Writes bytes as they are.
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        self.1 = self.1.or_else(|| Some(self.0.write_all(bytes).err()?.kind()));
    }

    /// Lends `room` bytes to `fill`, which tells how many of them to keep.
    pub fn put_with(&mut self, room: usize, fill: impl FnOnce(&mut [u8]) -> usize) {
        let mut space = vec![0; room];
        let kept = fill(&mut space);
        self.put_bytes(&space[..kept]);
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        let failure = fmt::write(self, text).err().map(|_| io::ErrorKind::InvalidData);
        self.1 = self.1.or(failure);
    }

    /// Sends everything on.
    pub fn flush(&mut self) -> io::Result<()> {
        self.1.map_or_else(|| self.0.flush(), |failure| Err(failure.into()))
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
        write!(output, "{:.*}", self.1, self.0.into());
    }
}

impl Printable for char {
    fn print(&self, output: &mut Writer) {
        output.put_bytes(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

macro_rules! scalars {
    ($($number:ident)*; $($other:ty)*) => {
        $(impl Number for $number { const MIN: Self = Self::MIN; const MAX: Self = Self::MAX; })*
        scalars!($($number)* $($other)*);
    };
    ($($kind:ty)*) => {$(
        impl Printable for $kind {
            fn print(&self, output: &mut Writer) {
                write!(output, "{}", self);
            }
        }
    )*};
}
scalars!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f64; f32 str String);

mod shared;
#[cfg(test)]
#[path = "tests/twin.rs"]
mod tests;
