//! The trait of all that can be read, and the types that are made of others.

use super::{Result, Scanner};

/// How many numbers `read_batches` hands over at once. It is a multiple of 1 to 6, so a batch never
/// ends inside a record of up to six numbers.
pub const BATCH: usize = 1020;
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
