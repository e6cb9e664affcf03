//! Real numbers with a fixed count of decimals.

use super::Writer;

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

/// Prints a [`Fixed`] through `std`.
pub fn print_formatted(value: f64, decimals: usize, output: &mut Writer) {
    let text = format!("{value:.decimals$}");
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    output.put(if is_zero { text.trim_start_matches('-') } else { &text });
}
