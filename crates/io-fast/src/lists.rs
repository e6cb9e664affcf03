//! Reading lists. A list takes memory only as its values arrive, since its count may be false.

use super::{Readable, Result, Scanner};

/// How many numbers `read_batches` hands over at once. It is a multiple of 1 to 6, so a batch never
/// ends inside a record of up to six numbers.
pub const BATCH: usize = 1020;

/// Doubles the capacity of a full list, but never past its declared `count`.
#[inline]
pub fn grow<T>(values: &mut Vec<T>, count: usize) -> Result<()> {
    let len = values.len();
    if len == values.capacity() {
        values.try_reserve_exact(len.max(BATCH).min(count - len))?;
    }
    Ok(())
}

impl Scanner<'_> {
    /// Reads `count` values. Memory grows with the data, whatever `count` claims.
    pub fn read_vec<T: Readable>(&mut self, name: &str, count: usize) -> Result<Vec<T>> {
        T::read_vec(self, name, count)
    }

    /// Collects what `read` gives, `n` times. It is public for `scan!`.
    #[doc(hidden)]
    #[inline]
    pub fn each<T>(&mut self, n: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        while values.len() < n {
            grow(&mut values, n)?;
            #[cfg(feature = "help")]
            let read = |input: &mut Self| read(input).map_err(|it| it.in_list(values.len(), n));
            values.push(read(self)?);
        }
        Ok(values)
    }
}
