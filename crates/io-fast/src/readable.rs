//! The types that a scanner reads.

use crate::{Error, Number, Result, Scanner};

/// A type that [`Scanner::read`] can read: a [`Number`], a `String` (one word, of any
/// length), a tuple of up to six of these, or a type of your own.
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
        let mut values = Vec::new();
        for index in 0..count {
            values.try_reserve(1)?;
            values.push(input.read(name).map_err(|error| error.in_list(index, count))?);
        }
        Ok(values)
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

impl Readable for String {
    fn read(input: &mut Scanner, name: &str) -> Result<String> {
        let (ordinal, token) = input.token(name, usize::MAX)?;
        String::from_utf8(std::mem::take(token))
            .map_err(|error| Error::token(name, "UTF-8 text", ordinal, error.as_bytes()))
    }
}

macro_rules! tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline(always)]
            fn read(input: &mut Scanner, name: &str) -> Result<Self> {
                Ok(($($part::read(input, name)?,)*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
