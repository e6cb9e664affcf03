//! The types that can be read: numbers, with a check of their range, and arrays and tuples.

use super::scanner::{Window, WINDOW};
use super::{Result, Scanner};
use std::convert::{TryFrom, TryInto};
use std::fmt::Debug;
use std::ops::RangeBounds;
use std::str::{self, FromStr};

/// The most bytes that a number may have.
pub const LONGEST_NUMBER: usize = 4096;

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

    /// Reads `count` values.
    fn read_vec(input: &mut Scanner, name: &str, count: usize) -> Result<Vec<Self>> {
        input.each(count, |input| Self::read(input, name))
    }
}

/// A type that can be read with a range check: every integer type, and `f64`.
///
/// A token is accepted exactly when [`str::parse`] gives a finite value for it.
pub trait Number: Parse {}

/// What the scanner needs of a [`Number`], and of `f32`. It is not exported, so it may change.
pub trait Parse: Copy + Default + PartialOrd + FromStr + Debug + TryFrom<u16> {
    const MIN: Self;
    const MAX: Self;

    /// Converts the last `len` bytes of `tail`. `None` leaves them to `str::parse`.
    fn quick(tail: &Window, len: usize) -> Option<Self>;
}

/// Converts every spelling of a finite number.
#[cold]
pub fn parse<T: Parse>(token: &[u8]) -> Option<T> {
    let value = str::from_utf8(token).ok()?.parse().ok()?;
    (token.len() <= LONGEST_NUMBER && T::MIN <= value && value <= T::MAX).then_some(value)
}

impl Scanner<'_> {
    /// Reads a number, a character, a word, an array or a tuple.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self, name: &str) -> Result<T> {
        T::read(self, name)
    }

    /// Reads a number that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Number>(&mut self, name: &str, range: impl RangeBounds<T>) -> Result<T> {
        self.number(name, &range)
    }

    #[inline(always)]
    pub(super) fn number<T: Parse>(
        &mut self,
        name: &str,
        range: &impl RangeBounds<T>,
    ) -> Result<T> {
        let token = self.token(name, LONGEST_NUMBER + 1)?;
        let tail = self.text[token.end - WINDOW..token.end].try_into().unwrap();
        let quick = T::quick(tail, token.end - token.start);
        match quick.or_else(|| parse(&self.text[token.clone()])) {
            Some(value) if range.contains(&value) => Ok(value),
            #[cfg(feature = "help")]
            _ => Err(self.not_in_range(name, token, range)),
            #[cfg(not(feature = "help"))]
            _ => Err(super::Error::bad(name)),
        }
    }
}

impl<T: Number> Readable for T {
    #[inline(always)]
    fn read(input: &mut Scanner, name: &str) -> Result<T> {
        input.number(name, &(..))
    }

    #[cfg(feature = "simd")]
    fn read_vec(input: &mut Scanner, name: &str, count: usize) -> Result<Vec<T>> {
        input.read_vec_in(name, count, ..)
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

macro_rules! readable_tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part),*) {
            #[inline(always)]
            fn read(input: &mut Scanner, name: &str) -> Result<Self> {
                Ok(($($part::read(input, name)?),*))
            }
        }
    )*};
}
readable_tuples! { (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) }
