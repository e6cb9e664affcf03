//! Converting a token to an integer.

use super::kernel;
use super::readable::{Number, Parse};
use super::scanner::{Window, WINDOW};
use std::convert::{TryFrom, TryInto};

macro_rules! integers {
    ($($int:ident)*) => {$(
        impl Number for $int {}
        impl Parse for $int {
            const MIN: Self = $int::MIN;
            const MAX: Self = $int::MAX;

            #[inline(always)]
            fn quick(tail: &Window, len: usize) -> Option<Self> {
                integer(tail, len, $int::BITS, $int::MIN != 0)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The integer in the last `len` bytes, for a type of so many `bits`. Its digits are converted in
/// groups of 16, counted from the end. A digit takes over 3 bits, which limits the length.
#[inline(always)]
fn integer<T>(tail: &Window, len: usize, bits: u32, is_signed: bool) -> Option<T>
where
    T: TryFrom<i64> + TryFrom<i128>,
{
    let is_negative = is_signed && *tail.get(WINDOW.wrapping_sub(len))? == b'-';
    let len = len - usize::from(is_negative);
    if let 1..=16 = len {
        let size = digits(tail, 0, len)? as i64;
        return T::try_from(if is_negative { -size } else { size }).ok();
    } else if !(17..=bits as usize / 3).contains(&len) {
        return None;
    }
    const GROUP: i128 = 10_i128.pow(16);
    let group = |back: usize| digits(tail, back, (len - back).min(16)).map(i128::from);
    let mut size = group(16)? * GROUP + group(0)?;
    if len > 32 {
        size = group(32)?.checked_mul(GROUP * GROUP)?.checked_add(size)?;
    }
    T::try_from(if is_negative { -size } else { size }).ok()
}

/// The value of `len` digits, at most 16, which end `back` bytes before the token does.
#[inline(always)]
pub fn digits(tail: &Window, back: usize, len: usize) -> Option<u64> {
    kernel::decimal(tail[WINDOW - 16 - back..][..16].try_into().unwrap(), len)
}
