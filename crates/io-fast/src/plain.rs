//! The plain io-fast: the same calls as the tuned one, in safe and obvious code, with terser
//! errors. It is what a `submit.rs` holds, unless its solver sets `tuned-io`. Cargo builds it only
//! to test it, and to time it.
//!
//! It is one file, so that it reads from top to bottom in a submission. Comments with two slashes
//! go into that submission, and doc comments do not.

use self::blanks::{gap, is_blank, line_content, skippable_len};
use self::fixed::print_formatted;
use self::readable::{BATCH, LONGEST_NUMBER};
pub use self::{files::run_on_files, fixed::Fixed, readable::Readable};
use std::collections::TryReserveError;
use std::fmt::{self, Debug, Display};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::RangeBounds;
use std::process::ExitCode;
use std::str::{self, FromStr};

/// Runs `solve` on the standard streams.
pub fn run(_: &str, solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>) -> ExitCode {
    let mut input = Scanner::new(io::stdin());
    let mut output = Writer::new(io::stdout());
    if let Err(error) = solve(&mut input, &mut output).and_then(|()| Ok(output.flush()?)) {
        eprintln!("error: {error}");
        // Dropping the writer would send half an answer.
        std::mem::forget(output);
        return ExitCode::from(if error.is_bad_input() { 2 } else { 1 });
    }
    ExitCode::SUCCESS
}

/// Prints a warning on stderr.
pub fn warn(message: impl Display) {
    eprintln!("warning: {message}");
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

/// Reads values. It waits for nothing past the blank that ends one, so interactive problems work.
pub struct Scanner<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    // The input that has been taken in. It never ends inside a token.
    text: Vec<u8>,
    position: usize,
    line: Vec<u8>,
}

impl<'a> Scanner<'a> {
    /// A scanner over `source`.
    pub fn new(source: impl Read + 'a) -> Self {
        let source = BufReader::with_capacity(1 << 16, Box::new(source) as _);
        Scanner { source, text: Vec::new(), position: 0, line: Vec::new() }
    }

    /// Reads one value.
    pub fn read<T: Readable>(&mut self, name: &str) -> Result<T> {
        T::read(self, name)
    }

    /// Reads a number that must lie in `range`.
    #[inline]
    pub fn read_in<T: Number>(&mut self, name: &str, range: impl RangeBounds<T>) -> Result<T> {
        let value = match self.usual_integer() {
            Some(value) => value,
            None => self.parse(name)?,
        };
        if range.contains(&value) && (T::MIN..=T::MAX).contains(&value) {
            return Ok(value);
        }
        Err(Error::bad(name))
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
        mut convert: impl FnMut(T) -> U,
        mut take: impl FnMut(&[U]) -> Result<()>,
    ) -> Result<()> {
        self.read_batches(name, count, range, |batch| {
            take(&batch.iter().copied().map(&mut convert).collect::<Vec<_>>())
        })
    }

    /// Collects what `read` gives, `n` times.
    pub fn each<T>(&mut self, n: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(n.min(BATCH));
        for _ in 0..n {
            values.push(read(self)?);
        }
        Ok(values)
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
        self.copy_line()?;
        if after_token && is_blank(&self.line) {
            self.copy_line()?;
        }
        let content = line_content(&self.line).ok_or_else(|| Error::bad(name))?;
        Ok(&self.line[content])
    }

    /// Whether another token follows. The blanks before it stay, for `read_line`.
    pub fn has_more(&mut self) -> Result<bool> {
        let mut blanks = 0;
        while is_blank(&self.text[self.position + blanks..]) {
            blanks = self.text.len() - self.position;
            if !self.take_in()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    // Reads an integer of up to 18 digits, which cannot overflow. `parse` gets all else.
    #[inline]
    fn usual_integer<T: Number>(&mut self) -> Option<T> {
        let mut at = self.position;
        while self.text.get(at)?.is_ascii_whitespace() {
            at += 1;
        }
        let is_negative = self.text[at] == b'-';
        at += usize::from(is_negative);
        let (start, mut size) = (at, 0_i64);
        while let digit @ b'0'..=b'9' = *self.text.get(at)? {
            size = size.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            at += 1;
        }
        let is_usual = (1..=18).contains(&(at - start)) && self.text[at].is_ascii_whitespace();
        // An unsigned type must refuse "-0".
        if !is_usual || size == 0 && is_negative {
            return None;
        }
        let value = T::exactly(if is_negative { -size } else { size })?;
        self.position = at;
        Some(value)
    }

    #[inline(never)]
    fn parse<T: FromStr>(&mut self, name: &str) -> Result<T> {
        let word = self.read_word(name)?;
        if word.len() > LONGEST_NUMBER {
            return Err(Error::bad(name));
        }
        word.parse().map_err(|_| Error::bad(name))
    }

    fn skip_to_token(&mut self, name: &str) -> Result<()> {
        while self.position < self.text.len() || self.take_in()? {
            match skippable_len(&self.text[self.position..]) {
                0 => return Ok(()),
                len => self.position += len,
            }
        }
        Err(Error::bad(name))
    }

    fn copy_line(&mut self) -> io::Result<()> {
        self.line.clear();
        loop {
            self.position += (&self.text[self.position..]).read_until(b'\n', &mut self.line)?;
            if self.line.ends_with(b"\n") || !self.take_in()? {
                return Ok(());
            }
        }
    }

    // Adds what has arrived, up to its last blank, and tells whether there was anything.
    fn take_in(&mut self) -> io::Result<bool> {
        // The last byte that was read stays, since it shows whether a line has ended.
        self.position -= self.text.drain(..self.position.saturating_sub(1)).len();
        let old_len = self.text.len();
        loop {
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let last_blank = bytes.iter().rposition(u8::is_ascii_whitespace);
            let len = last_blank.map_or(bytes.len(), |index| index + 1);
            self.text.extend(&bytes[..len]);
            self.source.consume(len);
            if last_blank.is_some() || len == 0 {
                return Ok(self.text.len() > old_len);
            }
        }
    }
}

/// An integer type, or `f64`.
pub trait Number: Copy + Default + PartialOrd + Debug + FromStr {
    /// The least finite value.
    const MIN: Self;
    /// The greatest.
    const MAX: Self;

    /// The same number in this type, if that can hold it.
    fn exactly(value: i64) -> Option<Self>;
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        impl Number for $number {
            const MIN: Self = $number::MIN;
            const MAX: Self = $number::MAX;

            fn exactly(value: i64) -> Option<Self> {
                let number = value as Self;
                (number as i64 == value && (value >= 0 || Self::MIN != 0 as Self)).then_some(number)
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f64);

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
        let sink = BufWriter::with_capacity(1 << 16, Box::new(sink) as _);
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
        if self.failure.is_none() {
            self.failure = self.sink.write_all(bytes).err().map(|error| error.kind());
        }
    }

    /// Gives `size` bytes to `fill`, which tells how many of them to keep.
    pub fn put_with(&mut self, size: usize, fill: impl FnOnce(&mut [u8]) -> usize) {
        let mut space = std::mem::take(&mut self.scratch);
        space.resize(size, 0);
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

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Writer::flush(self)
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

fn print_integer(is_negative: bool, mut size: u64, output: &mut Writer) {
    // The digits overwrite this from its end, so the byte before them is a minus sign.
    let mut text = [b'-'; 21];
    let mut start = text.len();
    loop {
        start -= 1;
        text[start] = b'0' + (size % 10) as u8;
        size /= 10;
        if size == 0 {
            return output.put_bytes(&text[start - usize::from(is_negative)..]);
        }
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Printable for $integer {
            fn print(&self, output: &mut Writer) {
                print_integer((*self as i128) < 0, self.abs_diff(0) as u64, output);
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! printable_as_displayed {
    ($($kind:ty)*) => {$(
        impl Printable for $kind {
            fn print(&self, output: &mut Writer) {
                write!(output, "{}", self);
            }
        }
    )*};
}
printable_as_displayed!(u128 i128 f32 f64 str String);

/// Lists the `values` that are not `common`, and their indices. It tells how many they are.
#[doc(hidden)]
pub fn sparse(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> usize {
    let mut count = 0;
    for (index, &value) in values.iter().enumerate().filter(|&(_, &value)| value != common) {
        (indices[count], kept[count]) = (index as u16, value);
        count += 1;
    }
    count
}

#[path = "shared/blanks.rs"]
mod blanks;
#[path = "shared/files.rs"]
mod files;
#[path = "shared/fixed.rs"]
mod fixed;
#[path = "shared/grids.rs"]
mod grids;
#[path = "shared/printable.rs"]
mod printable;
#[path = "shared/readable.rs"]
mod readable;
#[path = "shared/scan.rs"]
mod scan;
#[cfg(test)]
#[path = "tests/plain.rs"]
mod tests;
