//! How values become text.

use super::Writer;
use std::collections::{BTreeSet, VecDeque};

/// A type that [`Writer::put`] can write, as `Display` would: every number type,
/// `char`, the strings and [`Fixed`](crate::Fixed). Tuples, arrays, slices, vectors, deques
/// and B-tree sets of these get a space between their items. Use `write!` for the rest.
///
/// ```
/// let mut text = Vec::new();
/// let mut output = io_fast::Writer::new(&mut text);
/// output.line(("Case", 1, 0.5));
/// output.line(&vec![3, 1, 2]);
/// output.join([[1, 0], [0, 1]], '\n');
/// drop(output);
/// assert_eq!(text, b"Case 1 0.5\n3 1 2\n1 0\n0 1");
/// ```
pub trait Printable {
    /// Writes this value.
    fn print(&self, output: &mut Writer);
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print(&self, output: &mut Writer) {
        (**self).print(output);
    }
}

impl Printable for str {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.put_bytes(self.as_bytes());
    }
}

impl Printable for String {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.put(self.as_str());
    }
}

impl Printable for char {
    #[inline(always)]
    fn print(&self, output: &mut Writer) {
        output.put_with(4, |space| self.encode_utf8(space).len());
    }
}

impl Printable for f32 {
    fn print(&self, output: &mut Writer) {
        write!(output, "{self}");
    }
}

impl Printable for f64 {
    fn print(&self, output: &mut Writer) {
        write!(output, "{self}");
    }
}

macro_rules! lists {
    ($($list:ty $(, const $len:ident)?;)*) => {$(
        impl<T: Printable $(, const $len: usize)?> Printable for $list {
            fn print(&self, output: &mut Writer) {
                output.join(self, ' ');
            }
        }
    )*};
}
lists! { [T]; [T; N], const N; Vec<T>; VecDeque<T>; BTreeSet<T>; }

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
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

macro_rules! integers {
    ($($int:ident)*) => {$(
        impl Printable for $int {
            #[inline(always)]
            fn print(&self, output: &mut Writer) {
                output.put_with(24, |space| {
                    let len = minus_if(*self < $int::default(), space);
                    len + spell(self.abs_diff(0) as u64, &mut space[len..])
                });
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Printable for u128 {
    fn print(&self, output: &mut Writer) {
        if *self <= u64::MAX.into() {
            return output.put(*self as u64);
        }
        let high = self / u128::from(E16);
        let low = self - high * u128::from(E16);
        output.put(high);
        output.put_with(16, |space| sixteen_padded(low as u64, space));
    }
}

impl Printable for i128 {
    #[inline]
    fn print(&self, output: &mut Writer) {
        output.put_with(1, |space| minus_if(*self < 0, space));
        output.put(self.unsigned_abs());
    }
}

const E8: u64 = 100_000_000;
const E16: u64 = E8 * E8;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The four digits of each number below 10,000, one in each byte: 305 has the bytes 0, 3, 0, 5.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 1;
    while n < 10_000 {
        table[n] = (table[n / 10] >> 8) | ((n as u32 % 10) << 24);
        n += 1;
    }
    table
};

/// Like each function below, this writes to `space`, and tells how many bytes count. It has no
/// branch, since the processor would often mispredict the sign.
#[inline]
pub fn minus_if(is_negative: bool, space: &mut [u8]) -> usize {
    space[0] = b'-';
    is_negative.into()
}

#[inline(always)]
fn spell(value: u64, space: &mut [u8]) -> usize {
    if value < E8 {
        return group(value, true, space);
    }
    let len = if value < E16 {
        group(value / E8, true, space)
    } else {
        let len = group(value / E16, true, space);
        len + group(value / E8 % E8, false, &mut space[len..])
    };
    len + group(value % E8, false, &mut space[len..])
}

/// Writes a `value` below 10^16 as sixteen digits.
#[inline(always)]
pub fn sixteen_padded(value: u64, space: &mut [u8]) -> usize {
    group(value / E8, false, space) + group(value % E8, false, &mut space[8..])
}

/// Writes a `value` below 10^8 as eight digits. The first group of a number loses its leading
/// zeros, but never its last digit.
#[inline(always)]
fn group(value: u64, is_first: bool, space: &mut [u8]) -> usize {
    let four = |part: u64| u64::from(FOUR_DIGITS[part as usize]);
    let digits = four(value / 10_000) | four(value % 10_000) << 32;
    let zeros = if is_first { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
    space[..8].copy_from_slice(&(digits >> (8 * zeros) | ZEROS).to_le_bytes());
    8 - zeros
}
