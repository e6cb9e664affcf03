//! What needs no speed of its own, written once for io-fast and its twin.

use super::{run, Error, Printable, Result, Scanner, Writer};
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

/// How many numbers `read_batches` hands over at once. Each of 1 to 6 divides it.
pub(crate) const BATCH: usize = 1020;
/// The most bytes that a number may have.
pub(crate) const LONGEST_NUMBER: usize = 4096;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The length of the separator that `text` starts with, or 0.
#[inline]
pub(crate) fn gap(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | 0x1a, ..] => 1,
        // The no-break and wide spaces of a sample that was copied from a web page.
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x82 | 0x83 | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}

/// The same before a token, where a byte order mark is skipped too.
#[inline]
pub(crate) fn skippable_len(text: &[u8]) -> usize {
    if text.starts_with(BYTE_ORDER_MARK) {
        return BYTE_ORDER_MARK.len();
    }
    gap(text)
}

/// Whether `text` holds no token.
pub(crate) fn is_blank(mut text: &[u8]) -> bool {
    while skippable_len(text) > 0 {
        text = &text[skippable_len(text)..];
    }
    text.is_empty()
}

/// The part of `line` before its end, or `None` if it is only the end of the input.
#[inline]
pub(crate) fn line_content(line: &[u8]) -> Option<Range<usize>> {
    let start = if line.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let ending = match line[start..] {
        [] | [0x1a] => return None,
        [.., b'\r', b'\n' | 0x1a] => 2,
        [.., b'\n' | b'\r' | 0x1a] => 1,
        _ => 0,
    };
    Some(start..line.len() - ending)
}

/// A type that [`Scanner::read`] can read: an integer, a float, a `char`, a `String` (one
/// word, of any length), an array or a tuple of up to six of these, or a type of your own.
///
/// ```
/// use io_fast::{Readable, Result, Scanner};
///
/// struct Edge(usize, usize);
///
/// impl Readable for Edge {
///     fn read(input: &mut Scanner, name: &str) -> Result<Self> {
///         Ok(Edge(input.read_in(name, 1..)? - 1, input.read_in(name, 1..)? - 1))
///     }
/// }
///
/// let edges: Vec<Edge> = Scanner::new(&b"1 2\n2 5"[..]).read_vec("edge", 2)?;
/// assert_eq!((edges[1].0, edges[1].1), (1, 4));
/// # Ok::<(), io_fast::Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value, which errors call `name`.
    fn read(input: &mut Scanner, name: &str) -> Result<Self>;

    /// Reads `count` values. The numbers replace this with a faster loop.
    fn read_vec(input: &mut Scanner, name: &str, count: usize) -> Result<Vec<Self>> {
        input.each(count, |input| Self::read(input, name))
    }
}

impl Readable for String {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        Ok(input.read_word(name)?.into())
    }
}

/// ```
/// let [x, y, z]: [i32; 3] = io_fast::Scanner::new(&b"4 -1 7"[..]).read("point")?;
/// assert_eq!(x + y + z, 10);
/// # Ok::<(), io_fast::Error>(())
/// ```
impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(T::read(input, name)?);
        }
        Ok(values.map(Option::unwrap))
    }
}

/// ```
/// let mut text = Vec::new();
/// let mut output = io_fast::Writer::new(&mut text);
/// output.line(("Case", 1, 0.5));
/// output.line(&vec![3, 1, 2]);
/// output.join([[1, 0], [0, 1]], '\n');
/// drop(output);
/// assert_eq!(text, b"Case 1 0.5\n3 1 2\n1 0\n0 1");
/// ```
impl<T: Printable, const N: usize> Printable for [T; N] {
    fn print(&self, output: &mut Writer) {
        output.join(self, ' ');
    }
}

macro_rules! lists {
    ($($list:ty),*) => {$(
        impl<T: Printable> Printable for $list {
            fn print(&self, output: &mut Writer) {
                output.join(self, ' ');
            }
        }
    )*};
}
lists!([T], Vec<T>, VecDeque<T>, BTreeSet<T>);

impl Writer<'_> {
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
}

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<A: Readable, $($part: Readable),*> Readable for (A, $($part),*) {
            #[inline(always)]
            fn read(input: &mut Scanner, name: &str) -> Result<Self> {
                Ok((A::read(input, name)?, $($part::read(input, name)?),*))
            }
        }
        impl<A: Printable, $($part: Printable),*> Printable for (A, $($part),*) {
            #[inline]
            fn print(&self, output: &mut Writer) {
                output.put(&self.0);
                $(
                    output.put(' ');
                    output.put(&self.$index);
                )*
            }
        }
    )*};
}
tuples! { (B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5) }

/// A number and a count of decimals. It prints as `{:.N}` does, but never a minus before a
/// zero, which a judge that compares text would refuse: `Fixed(-0.001, 2)` is `0.00`.
///
/// ```
/// let mut text = Vec::new();
/// io_fast::Writer::new(&mut text).line(io_fast::Fixed(2.0_f64.sqrt(), 9));
/// assert_eq!(text, b"1.414213562\n");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fixed<T: Into<f64> = f64>(pub T, pub usize);

/// Prints a [`Fixed`] through `std`.
pub(crate) fn print_formatted(value: f64, decimals: usize, output: &mut Writer) {
    let text = format!("{value:.decimals$}");
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    output.put(if is_zero { text.trim_start_matches('-') } else { &text });
}

impl Scanner<'_> {
    /// Reads an index from 1 to `len`, and gives it counted from 0.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"3 4"[..]);
    /// assert_eq!(input.read_index("vertex", 3)?, 2);
    /// assert!(input.read_index("vertex", 3).is_err());
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    #[inline]
    pub fn read_index(&mut self, name: &str, len: usize) -> Result<usize> {
        Ok(self.read_in(name, 1..=len)? - 1)
    }

    /// Reads `rows` words of `columns` bytes each. For rows that hold spaces, use
    /// [`read_line`](Self::read_line).
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"2 3\nS.#\n..G\n"[..]);
    /// let (rows, columns) = input.read("size")?;
    /// let maze = input.read_grid("maze", rows, columns)?;
    /// assert_eq!(maze[1][2], b'G');
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_grid(&mut self, name: &str, rows: usize, columns: usize) -> Result<Vec<Vec<u8>>> {
        let name = &if name.ends_with("row") { name.into() } else { format!("{name} row") };
        let rows_read = std::cell::Cell::new(0);
        self.each(rows, |input| {
            let row = if columns == 0 { &[] } else { input.read_bytes(name)? };
            rows_read.set(rows_read.get() + 1);
            if row.len() != columns {
                let wanted = format!("{name} {} of {rows} must be {columns} wide", rows_read.get());
                return Err(Error::invalid(format!("{wanted}, but it is {}", row.len())));
            }
            Ok(row.to_vec())
        })
    }
}

/// As [`run`], for a problem that names its files. `None` leaves that side to [`run`].
/// The two may be one file.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     io_fast::run_on_files("Doubles a number.", "double.in", "double.out", |input, output| {
///         output.line(2 * input.read::<i64>("n")?);
///         Ok(())
///     })
/// }
/// ```
pub fn run_on_files<'a>(
    usage: &str,
    input_file: impl Into<Option<&'a str>>,
    output_file: impl Into<Option<&'a str>>,
    solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>,
) -> std::process::ExitCode {
    use std::fs::{self, File};
    use std::io::Cursor;
    let input_file = input_file.into();
    let output_file = output_file.into();
    let real_path = |path: Option<&str>| fs::canonicalize(path?).ok();
    run(usage, |input, output| {
        if let Some(path) = input_file {
            let named = |error| in_file(path, error);
            // Creating the output would empty an input that is the same file.
            *input = if real_path(input_file) == real_path(output_file) {
                Scanner::new(Cursor::new(fs::read(path).map_err(named)?))
            } else {
                Scanner::new(File::open(path).map_err(named)?)
            };
        }
        if let Some(path) = output_file {
            *output = Writer::new(File::create(path).map_err(|error| in_file(path, error))?);
        }
        solve(input, output)
    })
}

fn in_file(path: &str, error: std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("{path:?}: {error}"))
}

/// Declares variables and reads them, in the order of the statement. It uses `?`, and errors
/// call each value by its variable's name.
///
/// | Kind | Gives |
/// |---|---|
/// | the name of a [`Readable`] type | that type |
/// | `Usize1` | a `usize` of 1 or more, less one |
/// | `Bytes`, `Chars` | a word, as a `Vec<u8>` or a `Vec<char>` |
/// | `(KIND, KIND, ...)` | a tuple |
/// | `[KIND; COUNT]` | a `Vec` |
/// | `[KIND]` | a `Vec`, whose length is read first |
///
/// `Usize1`, `Bytes` and `Chars` are words of the macro, and need no import.
///
/// ```
/// use io_fast::scan;
///
/// let mut input = io_fast::Scanner::new(&b"2  7 -3  .# #.  1 2"[..]);
/// scan!(input, n: usize, mut a: [i64; n], grid: [Bytes; n], edges: [(Usize1, Usize1); n - 1]);
/// a.sort();
/// assert_eq!((a, grid[1][0], edges), (vec![-3, 7], b'#', vec![(0, 1)]));
/// # Ok::<(), io_fast::Error>(())
/// ```
#[macro_export]
macro_rules! scan {
    (@$i:expr, $name:expr, Bytes) => { $i.read_bytes($name)?.to_vec() };
    (@$i:expr, $name:expr, Chars) => { $i.read_word($name)?.chars().collect::<Vec<_>>() };
    (@$i:expr, $name:expr, Usize1) => { $i.read_index($name, usize::MAX)? };
    (@$i:expr, $name:expr, [Bytes; $n:expr]) => { $crate::scan!(@$i, $name, [(Bytes); $n]) };
    (@$i:expr, $name:expr, [Chars; $n:expr]) => { $crate::scan!(@$i, $name, [(Chars); $n]) };
    (@$i:expr, $name:expr, [Usize1; $n:expr]) => { $crate::scan!(@$i, $name, [(Usize1); $n]) };
    (@$i:expr, $name:expr, [$kind:ident; $n:expr]) => { $i.read_vec::<$kind>($name, $n)? };
    (@$i:expr, $name:expr, [$kind:tt; $n:expr]) => {
        $i.each($n, |input| Ok($crate::scan!(@input, $name, $kind)))?
    };
    (@$i:expr, $name:expr, [$kind:tt]) => {{
        let len = $i.read::<usize>($name)?;
        $crate::scan!(@$i, $name, [$kind; len])
    }};
    (@$i:expr, $name:expr, ($($kind:tt),+)) => { ($($crate::scan!(@$i, $name, $kind)),+) };
    (@$i:expr, $name:expr, $kind:ty) => { $i.read::<$kind>($name)? };
    ($input:expr, $($word:tt $($name:ident)?: $kind:tt),+ $(,)?) => {$(
        let name = [$(stringify!($name),)? stringify!($word)][0];
        let $word $($name)? = $crate::scan!(@$input, name, $kind);
    )+};
}
