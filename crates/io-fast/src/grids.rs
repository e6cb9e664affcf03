//! Reading grids, and indices that the input counts from 1.

use super::{Error, Result, Scanner};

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
