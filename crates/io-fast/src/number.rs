//! The number types, and how a token becomes one.

use super::kernel;
use std::convert::{TryFrom, TryInto};
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

/// The quick way gets this many bytes that end with the token: its *tail*. Their count is fixed, so
/// the last 16 or the last 4 can be loaded at once, whatever the token's length.
pub const TAIL: usize = 64;

/// A type that can be read with a range check: every integer type, and `f64`.
///
/// A token is accepted exactly when [`str::parse`] gives a finite value for it.
pub trait Number: Sealed {}

/// What the scanner needs of a [`Number`]. It is not exported, so it may change.
pub trait Sealed: Copy + Default + PartialOrd + FromStr + Debug + TryFrom<u16> {
    const MIN: Self;
    const MAX: Self;
    /// Whether it is an integer type.
    const WHOLE: bool;

    /// The value of the last `len` bytes, or `None` to leave them to the careful way.
    fn quick(tail: &[u8; TAIL], len: usize) -> Option<Self>;
}

macro_rules! integers {
    ($($int:ident)*) => {$(
        impl Number for $int {}
        impl Sealed for $int {
            const MIN: Self = $int::MIN;
            const MAX: Self = $int::MAX;
            const WHOLE: bool = true;

            #[inline(always)]
            fn quick(tail: &[u8; TAIL], len: usize) -> Option<Self> {
                integer(tail, len, $int::BITS, $int::MIN != 0)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Sealed for $float {
            const MIN: Self = $float::MIN;
            const MAX: Self = $float::MAX;
            const WHOLE: bool = false;

            #[inline(always)]
            fn quick(tail: &[u8; TAIL], len: usize) -> Option<Self> {
                // Both integers are exact as floats, so the one division rounds as parsing does.
                match fraction(tail, len, $float::MANTISSA_DIGITS) {
                    Some((digits, unit)) => Some(digits as $float / unit as $float),
                    None => parse(&tail[TAIL - len..]),
                }
            }
        }
    )*};
}
floats!(f32 f64);
impl Number for f64 {}

/// The careful conversion, which takes every spelling of a finite number.
pub fn parse<T: Sealed>(token: &[u8]) -> Option<T> {
    let value = std::str::from_utf8(token).ok()?.parse().ok()?;
    (T::MIN..=T::MAX).contains(&value).then_some(value)
}

/// The integer in the last `len` bytes, for a type of so many `bits`. Its digits are converted in
/// groups of 16, counted from the end.
#[inline(always)]
fn integer<T>(tail: &[u8; TAIL], len: usize, bits: u32, signed: bool) -> Option<T>
where
    T: TryFrom<i64> + TryFrom<i128>,
{
    const GROUP: i128 = 10_i128.pow(16);
    let negative = signed && *tail.get(TAIL.wrapping_sub(len))? == b'-';
    let digits = len - usize::from(negative);
    let group = |index: usize, len| value_of(tail, 16 * index, len);
    let size = match digits {
        1..=4 if bits == 8 => four_digits(&tail[TAIL - 4..], digits)?.into(),
        1..=16 if bits > 8 => group(0, digits)? as i64,
        17..=20 if bits == 64 => {
            let top = four_digits(&tail[TAIL - 20..], digits - 16)?;
            let size = i128::from(top) * GROUP + i128::from(group(0, 16)?);
            return T::try_from(if negative { -size } else { size }).ok();
        }
        17..=48 if bits == 128 => {
            let middle = group(1, (digits - 16).min(16))?;
            let mut size = i128::from(middle) * GROUP + i128::from(group(0, 16)?);
            if digits > 32 {
                let top = i128::from(group(2, digits - 32)?);
                size = top.checked_mul(GROUP * GROUP)?.checked_add(size)?;
            }
            return T::try_from(if negative { -size } else { size }).ok();
        }
        _ => return None,
    };
    T::try_from(if negative { -size } else { size }).ok()
}

/// A decimal such as `-1.25` as `(125, -100)`, if both numbers have at most `bits` bits.
#[inline(always)]
pub fn fraction(tail: &[u8; TAIL], len: usize, bits: u32) -> Option<(i64, i64)> {
    let negative = tail[TAIL - len] == b'-';
    let len = len - usize::from(negative);
    let after_point = kernel::between(tail, b'.', b'.').leading_zeros() as usize;
    let decimals = if after_point < len { after_point } else { 0 };
    let whole_len = len - decimals - usize::from(after_point < len);
    if len > 16 || whole_len == 0 {
        return None;
    }
    let whole = value_of(tail, len - whole_len, whole_len)?;
    let unit = POWERS_OF_TEN[decimals];
    let all = whole * unit + value_of(tail, 0, decimals)?;
    let sign = 1 - 2 * i64::from(negative);
    ((all | unit) >> bits == 0).then_some((all as i64, sign * unit as i64))
}

/// The value of `len` digits, which end `back` bytes before the token does.
#[inline(always)]
fn value_of(tail: &[u8; TAIL], back: usize, len: usize) -> Option<u64> {
    kernel::decimal(tail[TAIL - 16 - back..][..16].try_into().unwrap(), len)
}

pub static POWERS_OF_TEN: [u64; 17] = {
    let mut table = [1; 17];
    let mut n = 1;
    while n < 17 {
        table[n] = 10 * table[n - 1];
        n += 1;
    }
    table
};

/// The value of the last `len` (1 to 4) of the first four bytes, if all are digits.
#[inline(always)]
fn four_digits(text: &[u8], len: usize) -> Option<u32> {
    const KEEP: [u32; 5] = [0, !0 << 24, !0 << 16, !0 << 8, !0];
    let digits = (u32::from_le_bytes(text[..4].try_into().unwrap()) ^ 0x3030_3030) & KEEP[len];
    // Adding 0x76 sets the top bit of each byte that is above 9, and so was no digit.
    if (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080 != 0 {
        return None;
    }
    // Each product joins neighbours: 1, 2, 3, 4 become 12, 34, and then 1234.
    let twos = (digits.wrapping_mul(10 * 256 + 1) >> 8) & 0x00ff_00ff;
    Some(twos.wrapping_mul(100 * 65_536 + 1) >> 16)
}

/// What a refused `token` should have been. A message puts this after "must be".
pub fn requirement<T: Sealed>(token: &[u8], range: &impl RangeBounds<T>) -> String {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if T::WHOLE && (digits.is_empty() || !digits.iter().all(u8::is_ascii_digit)) {
        return "a whole number".into();
    }
    if !T::WHOLE && parse::<T>(token).is_none() {
        return "a finite number".into();
    }
    if parse::<T>(token).is_none() && digits.iter().all(|&digit| digit == b'0') {
        return "written without a minus sign".into();
    }
    let bound = |bound, default: T, open| match bound {
        Bound::Included(value) => format!("{value:?}"),
        Bound::Excluded(value) => format!("{open} {value:?}"),
        Bound::Unbounded => format!("{default:?}"),
    };
    let low = bound(range.start_bound(), T::MIN, "above");
    let high = bound(range.end_bound(), T::MAX, "below");
    let positive = if low == "1" { "positive, " } else { "" };
    format!("{positive}from {low} to {high}")
}
