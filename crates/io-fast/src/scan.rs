//! The `scan!` macro.

/// Declares variables and reads them, in the order of the statement. It uses `?`, and errors
/// call each value by its variable's name.
///
/// | Kind | Gives |
/// |---|---|
/// | the name of a [`Readable`](crate::Readable) type | that type |
/// | `Usize1` | a `usize` of 1 or more, less one |
/// | `Isize1` | an `isize`, less one |
/// | `Bytes`, `Chars` | a word, as a `Vec<u8>` or a `Vec<char>` |
/// | `(KIND, KIND, ...)` | a tuple |
/// | `[KIND; COUNT]` | a `Vec` |
/// | `[KIND]` | a `Vec`, whose length is read first |
///
/// `Usize1`, `Isize1`, `Bytes` and `Chars` are words of the macro, and need no import.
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
    (@$i:expr, $name:expr, Isize1) => { $i.read_in($name, -isize::MAX..)? - 1 };
    (@$i:expr, $name:expr, [Bytes; $n:expr]) => { $crate::scan!(@$i, $name, [(Bytes); $n]) };
    (@$i:expr, $name:expr, [Chars; $n:expr]) => { $crate::scan!(@$i, $name, [(Chars); $n]) };
    (@$i:expr, $name:expr, [Usize1; $n:expr]) => { $crate::scan!(@$i, $name, [(Usize1); $n]) };
    (@$i:expr, $name:expr, [Isize1; $n:expr]) => { $crate::scan!(@$i, $name, [(Isize1); $n]) };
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
