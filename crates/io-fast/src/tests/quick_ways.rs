//! The careful ways would hide a quick way that never succeeds, so these ask the quick ways alone.

use super::{boundary_numbers, for_each_integer};
use crate::fixed::round;
use crate::readable::Parse;
use crate::Scanner;
use std::convert::TryInto;

fn assert_quick<T: Parse>(numbers: &[String]) {
    for (text, value) in numbers.iter().filter_map(|text| Some((text, text.parse::<T>().ok()?))) {
        let tail = format!("{:>64}", format!("0.5 {text}"));
        assert_eq!(
            T::quick(tail.as_bytes().try_into().unwrap(), text.len()),
            Some(value),
            "{text}"
        );
    }
}

#[test]
fn usual_numbers_are_converted_quickly() {
    let mut integers = boundary_numbers();
    integers.retain(|text| text.trim_start_matches('-').parse::<i128>().is_ok());
    for_each_integer!(assert_quick(&integers));
    let decimals = ["-1234.567890", "42", "0.00000000000001", "7."].map(String::from);
    assert_quick::<f64>(&decimals);
    assert_quick::<f32>(&decimals);
}

#[test]
fn a_window_of_usual_text_is_marked() {
    let text = format!("Q ab\r\n\t~{}", " ".repeat(64));
    let mut input = Scanner::new(text.as_bytes());
    assert!(input.has_more().unwrap());
    assert_eq!(input.marks(), 0b1000_1101);
}

#[test]
fn usual_decimals_are_rounded_quickly() {
    assert_eq!(round(-2.5, 16), Some((2, 5_000_000_000_000_000)));
    assert_eq!(round(4e15, 1), Some((4_000_000_000_000_000, 0)));
}
