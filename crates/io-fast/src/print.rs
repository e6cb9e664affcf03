//! How values become text.

use super::Writer;
use std::convert::TryFrom;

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

    // With these two, `join` can tell that it has integers and a separator of one byte, and write
    // them from a table. The first gives whether an integer is negative, and its absolute value.
    #[doc(hidden)]
    fn as_integer(&self) -> Option<(bool, u64)> {
        None
    }

    #[doc(hidden)]
    fn as_ascii_separator(&self) -> Option<u8> {
        None
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print(&self, output: &mut Writer) {
        (**self).print(output);
    }

    fn as_integer(&self) -> Option<(bool, u64)> {
        (**self).as_integer()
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

    #[inline]
    fn as_ascii_separator(&self) -> Option<u8> {
        self.is_ascii().then_some(*self as u8)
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

macro_rules! integers {
    ($($unsigned:ty, $signed:ty => $print:ident;)*) => {$(
        impl Printable for $unsigned {
            #[inline(always)]
            fn print(&self, output: &mut Writer) {
                $print(*self as _, output);
            }

            #[inline]
            fn as_integer(&self) -> Option<(bool, u64)> {
                Some((false, u64::try_from(*self).ok()?))
            }
        }
        impl Printable for $signed {
            #[inline(always)]
            fn print(&self, output: &mut Writer) {
                output.put_with(1, |space| {
                    space[0] = b'-';
                    usize::from(*self < 0)
                });
                output.put(self.unsigned_abs());
            }

            #[inline]
            fn as_integer(&self) -> Option<(bool, u64)> {
                Some((*self < 0, u64::try_from(self.unsigned_abs()).ok()?))
            }
        }
    )*};
}
integers! {
    u8, i8 => print_u64;
    u16, i16 => print_u64;
    u32, i32 => print_u64;
    u64, i64 => print_u64;
    usize, isize => print_u64;
    u128, i128 => print_u128;
}

const E8: u64 = 100_000_000;
const E16: u64 = E8 * E8;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The four digits of each small number, one in each byte: 305 has the bytes 0, 3, 0, 5.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 1;
    while n < 10_000 {
        table[n] = (table[n / 10] >> 8) | ((n as u32 % 10) << 24);
        n += 1;
    }
    table
};

/// The text of each small number, after one free byte for a separator. The last byte counts the
/// bytes in use: 305 has the bytes 0, `3`, `0`, `5`, 0, 0, 0, 4.
static SMALL_NUMBERS: [u64; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let start = if n < 10 { 1 << 56 } else { table[n / 10] };
        table[n] = start + (1 << 56) + ((b'0' as u64 + n as u64 % 10) << (8 * (start >> 56)));
        n += 1;
    }
    table
};

#[inline(always)]
fn print_u64(value: u64, output: &mut Writer) {
    if value >= 10_000 {
        return print_large(value, output);
    }
    output.put_with(8, |space| leading(u64::from(FOUR_DIGITS[value as usize]) << 32, space));
}

/// Writes `byte` and then a small number into the eight bytes of `space`, and tells how many count.
#[inline(always)]
pub fn after_byte(byte: u8, value: usize, space: &mut [u8]) -> usize {
    space.copy_from_slice(&(SMALL_NUMBERS[value] | u64::from(byte)).to_le_bytes());
    (SMALL_NUMBERS[value] >> 56) as usize
}

#[inline(never)]
fn print_large(value: u64, output: &mut Writer) {
    output.put_with(24, |space| {
        if value < E8 {
            leading(eight_digits(value), space)
        } else if value < E16 {
            let len = leading(eight_digits(value / E8), space);
            len + padded(value % E8, &mut space[len..])
        } else {
            let len = leading(u64::from(FOUR_DIGITS[(value / E16) as usize]) << 32, space);
            len + sixteen_padded(value % E16, &mut space[len..])
        }
    });
}

fn print_u128(value: u128, output: &mut Writer) {
    if value <= u64::MAX.into() {
        return print_u64(value as u64, output);
    }
    let high = value / u128::from(E16);
    print_u128(high, output);
    let low = value - high * u128::from(E16);
    output.put_with(16, |space| sixteen_padded(low as u64, space));
}

#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    let four = |part: u64| u64::from(FOUR_DIGITS[part as usize]);
    four(value / 10_000) | (four(value % 10_000) << 32)
}

/// Writes the eight `digits` as text without their leading zeros, and tells how many remain.
#[inline(always)]
fn leading(digits: u64, space: &mut [u8]) -> usize {
    // The extra bit keeps the last digit, even if that is a zero.
    let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    space[..8].copy_from_slice(&((digits >> (8 * zeros)) | ZEROS).to_le_bytes());
    8 - zeros
}

#[inline(always)]
fn padded(value: u64, space: &mut [u8]) -> usize {
    space[..8].copy_from_slice(&(eight_digits(value) | ZEROS).to_le_bytes());
    8
}

#[inline(always)]
pub fn sixteen_padded(value: u64, space: &mut [u8]) -> usize {
    padded(value / E8, space) + padded(value % E8, &mut space[8..])
}
