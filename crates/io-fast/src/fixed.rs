//! Real numbers with a fixed count of decimals.

use super::floats::POWERS_OF_TEN;
use super::print::{minus_if, sixteen_padded};
use super::{Printable, Writer};

/// A number and a count of decimals. It prints as `{:.N}` does, but never a minus before a
/// zero, which a judge that compares text would refuse: `Fixed(-0.001, 2)` is `0.00`.
///
/// ```
/// let mut text = Vec::new();
/// io_fast::Writer::new(&mut text).line(io_fast::Fixed(2.0_f64.sqrt(), 9));
/// assert_eq!(text, b"1.414213562\n");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fixed<T: Into<f64> = f64>(pub T, pub usize);

impl<T: Copy + Into<f64>> Printable for Fixed<T> {
    #[inline]
    fn print(&self, output: &mut Writer) {
        print_fixed(self.0.into(), self.1, output);
    }
}

const MOST_DECIMALS: usize = 16;

/// Rounds the absolute value of `value`, and gives its whole part and its decimals as two integers:
/// 2.345678 with 3 decimals gives `(2, 346)`. It is `None` where the integers would overflow.
#[inline(always)]
pub fn round(value: f64, decimals: usize) -> Option<(u64, u64)> {
    let exponent = (value.to_bits() >> 52) as u32 & 0x7ff;
    if exponent >= 1075 || decimals == 0 || decimals > MOST_DECIMALS {
        return None;
    }
    // The absolute value is `mantissa / 2^shift`. The cap on `shift` changes only values so tiny
    // that they round to zero anyway.
    let mantissa = value.to_bits() % (1 << 52) + (1 << 52);
    let shift = (1075 - exponent).min(127);
    let whole = mantissa.checked_shr(shift).unwrap_or(0);
    let unit = POWERS_OF_TEN[decimals];
    let scaled = u128::from(mantissa - whole.checked_shl(shift).unwrap_or(0)) * u128::from(unit);
    // Adding just under a half rounds a tie down. Adding 1 more if the last digit is odd rounds it
    // to the even neighbour, as `std` does.
    let parity = (scaled >> shift) & 1;
    let fraction = ((scaled + (1 << (shift - 1)) - 1 + parity) >> shift) as u64;
    Some(if fraction == unit { (whole + 1, 0) } else { (whole, fraction) })
}

fn print_fixed(value: f64, decimals: usize, output: &mut Writer) {
    let (whole, fraction) = match round(value, decimals) {
        Some(parts) => parts,
        None => return print_formatted(value, decimals, output),
    };
    output.put_with(1, |space| minus_if(value.is_sign_negative() && whole | fraction != 0, space));
    output.put(whole);
    output.put_with(1 + MOST_DECIMALS, |space| {
        space[0] = b'.';
        sixteen_padded(fraction * POWERS_OF_TEN[MOST_DECIMALS - decimals], &mut space[1..]);
        1 + decimals
    });
}

/// Prints a [`Fixed`] through `std`.
fn print_formatted(value: f64, decimals: usize, output: &mut Writer) {
    let text = format!("{value:.decimals$}");
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    output.put(if is_zero { text.trim_start_matches('-') } else { &text });
}
