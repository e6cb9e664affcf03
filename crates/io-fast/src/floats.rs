//! Converting a token to a float.

use super::integers::digits;
use super::readable::{Number, Parse};
use super::scanner::{Window, WINDOW};
use super::{Readable, Result, Scanner};
use std::convert::TryInto;

impl Parse for f64 {
    const MIN: Self = f64::MIN;
    const MAX: Self = f64::MAX;

    #[inline(always)]
    fn quick(tail: &Window, len: usize) -> Option<Self> {
        decimal(tail, len)
    }
}

impl Parse for f32 {
    const MIN: Self = f32::MIN;
    const MAX: Self = f32::MAX;

    #[inline(always)]
    fn quick(tail: &Window, len: usize) -> Option<Self> {
        // An `f64` has 29 more bits. Rounding twice can only go wrong if they are exactly a half.
        let double = decimal(tail, len).filter(|it| it.to_bits() % (1 << 29) != 1 << 28);
        double.map(|it| it as f32)
    }
}

impl Number for f64 {}

/// `f32` is not a [`Number`]. With `f64` as the only float there, `read_in` can infer its type from
/// a range such as `0.0..=1.0`.
///
/// ```
/// let (width, height): (f32, f32) = io_fast::Scanner::new(&b"1.5 2e1"[..]).read("side")?;
/// assert_eq!(width * height, 30.0);
/// # Ok::<(), io_fast::Error>(())
/// ```
impl Readable for f32 {
    #[inline(always)]
    fn read(input: &mut Scanner, name: &str) -> Result<f32> {
        input.number(name, &(..))
    }
}

/// Converts a decimal of up to 16 bytes: `-1.25` is 125 / -100.
#[inline(always)]
pub fn decimal(tail: &Window, len: usize) -> Option<f64> {
    let is_negative = *tail.get(WINDOW.wrapping_sub(len))? == b'-';
    let len = len - usize::from(is_negative);
    // Every digit has the bit 0x10, and a point does not.
    let last = u128::from_le_bytes(tail[WINDOW - 16..].try_into().unwrap());
    let after_point = (!last & u128::from_le_bytes([0x10; 16])).leading_zeros() as usize / 8;
    let has_point = after_point < len;
    let decimals = if has_point { after_point } else { 0 };
    let whole_len = len - decimals - usize::from(has_point);
    if len > 16 || whole_len == 0 || has_point && tail[WINDOW - 1 - decimals] != b'.' {
        return None;
    }
    let unit = POWERS_OF_TEN[decimals];
    let all = digits(tail, len - whole_len, whole_len)? * unit + digits(tail, 0, decimals)?;
    let sign = 1 - 2 * i64::from(is_negative);
    // Both integers are exact as floats, so the one division rounds as parsing does.
    (all >> f64::MANTISSA_DIGITS == 0).then(|| all as i64 as f64 / (sign * unit as i64) as f64)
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
