//! Streaming: how the input arrives must not matter, and nothing waits needlessly.

use super::{boundary_numbers, for_each_integer, in_pieces};
use crate::tokens::Tokens;
use crate::{Number, Scanner};
use std::io::{self, ErrorKind, Read};

/// Gives one scripted result a read, and fails the test if it is asked for more.
struct Script(Vec<io::Result<&'static [u8]>>);

impl Read for Script {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "the scanner waited for input that it does not need");
        self.0.remove(0)?.read(space)
    }
}

#[test]
fn every_split_into_reads_gives_the_same_values() {
    let text = "\u{feff}-7\u{a0}é\u{3000}25\r".as_bytes();
    for cuts in 0_u32..1 << (text.len() - 1) {
        let mut rest = cuts | (1 << text.len());
        let mut input = in_pieces(text, move || {
            let size = rest.trailing_zeros() + 1;
            rest = rest.checked_shr(size).unwrap_or(0);
            size as usize
        });
        assert_eq!(input.read("all").ok(), Some((-7_i8, "é".to_string(), 25_u64)), "{cuts:b}");
        assert!(!input.has_more().unwrap());
    }
}

#[test]
fn a_token_may_straddle_the_end_of_the_buffer() {
    for padding in 65_500..65_540 {
        let text = " ".repeat(padding) + "1 -123456789012345678\u{3000}2.5 3";
        let values = Scanner::new(text.as_bytes()).read("all").ok();
        assert_eq!(values, Some((1_u8, -123_456_789_012_345_678_i64, 2.5, 3_u32)));
    }
}

#[test]
fn nothing_is_read_past_the_separator() {
    for line in ["12\n", "12\r", "12\x1a", "12\u{a0}", "12\u{3000}"] {
        let typed = || Scanner::new(Script(vec![Ok(line.as_bytes())]));
        assert_eq!(typed().read::<u32>("n").unwrap(), 12);
        assert_eq!(typed().read_vec::<f64>("n", 1).unwrap(), [12.0]);
        assert_eq!(typed().read::<String>("n").unwrap(), "12");
        assert!(typed().has_more().unwrap());
    }
    assert!(Scanner::new(Script(vec![])).read_vec::<u8>("n", 0).unwrap().is_empty());
}

#[test]
fn the_end_is_asked_for_once() {
    let mut input = Scanner::new(Script(vec![Ok(b"5"), Ok(b"")]));
    assert_eq!(input.read::<u8>("n").unwrap(), 5);
    assert!(!input.has_more().unwrap());
    assert!(input.read::<u8>("n").is_err());
}

#[test]
fn interruptions_are_retried_and_other_failures_reported() {
    let failure = |kind: ErrorKind| Err(kind.into());
    let script = vec![Ok(&b"1"[..]), failure(ErrorKind::Interrupted), Ok(b"2 3")];
    let mut input = Scanner::new(Script(script));
    assert_eq!(input.read::<u8>("n").unwrap(), 12);

    let mut input = Scanner::new(Script(vec![Ok(b"3"), failure(ErrorKind::TimedOut)]));
    let error = input.read_vec::<u8>("n", 1).unwrap_err();
    assert!(!error.is_bad_input());
    assert_eq!(error.to_string(), "input or output failed: timed out");
}

#[test]
fn a_word_may_be_longer_than_the_buffer() {
    let word = "aé字".repeat(50_000);
    let text = format!("{word} end");
    assert_eq!(Scanner::new(text.as_bytes()).read_vec::<String>("w", 2).unwrap(), [&word, "end"]);
}

#[test]
fn a_number_may_have_4_kib_and_no_more() {
    for size in [1, 4096, 1 << 16] {
        let read = |len: usize| in_pieces(format!("{:0len$} ", 7).as_bytes(), || size).read("n");
        assert_eq!(read(4096).ok(), Some(7_u8));
        assert!(read(4097).unwrap_err().to_string().contains("too long"));
    }
    for endless in [b'7', 0] {
        let error = Scanner::new(io::repeat(endless)).read::<f64>("n").unwrap_err();
        assert!(error.to_string().contains("too long"));
    }
}

#[test]
fn ranges_hold_on_the_quick_and_the_careful_path() {
    for (value, sign) in (-3..=6).flat_map(|value| [(value, false), (value, true)]) {
        let text = if sign { format!("0 {value:+} ") } else { format!("0 {value} ") };
        let mut input = Scanner::new(text.as_bytes());
        input.read::<u8>("first").unwrap();
        let wanted = (-1..4).contains(&value).then_some(value);
        assert_eq!(input.read_in("n", -1..4).ok(), wanted);
        let list = Scanner::new(text.as_bytes()).read_vec_in("n", 2, -1..4).ok();
        assert_eq!(list, wanted.map(|value| vec![0, value]));
    }
}

#[test]
fn a_list_takes_its_count_and_leaves_the_rest() {
    let text: String = (0..10_001).map(|n| format!("{n} ")).collect();
    let mut input = Scanner::new(text.as_bytes());
    assert!(input.read_vec::<u16>("n", 10_000).unwrap().into_iter().eq(0..10_000));
    assert!(input.holds_more());
    assert_eq!(input.read::<u16>("n").unwrap(), 10_000);
    assert!(!input.holds_more());
}

/// The careful path would hide a quick path that never succeeds, so ask that one directly.
fn check_quick<T: Number>(numbers: &[String]) {
    let plain = numbers.iter().filter_map(|text| Some((text, text.parse::<T>().ok()?)));
    let (words, values): (Vec<_>, Vec<T>) = plain.map(|(text, n)| (text.as_str(), n)).unzip();
    let text = words.join("\r\n") + " ";
    let mut input = Scanner::new(text.as_bytes());
    assert!(input.has_more().unwrap());
    let mut slots = vec![T::MIN; values.len()];
    assert_eq!(input.fill_quickly(&mut slots, &..), values.len());
    assert_eq!(slots, values);
}

#[test]
fn plain_numbers_take_the_quick_path() {
    let mut numbers = boundary_numbers();
    numbers.retain(|text| text.trim_start_matches('-').parse::<i128>().is_ok());
    numbers.push("-1.5e3".into());
    for_each_integer!(check_quick(&numbers));
    check_quick::<f64>(&numbers);
}

#[test]
fn short_numbers_are_taken_a_window_at_a_time() {
    let text: String = (0..=10_000).map(|n| format!("{n} ")).collect::<String>() + &" ".repeat(64);
    let mut tokens = Tokens::new(Box::new(text.as_bytes()));
    tokens.seek().unwrap();
    let mut slots = vec![0; 11_000];
    let done = tokens.cursor.fill_short(&tokens.buffer, &mut slots, Some);
    // It stops at the window with the first number of five digits.
    assert!((9_988..=10_000).contains(&done), "{done}");
    assert!(slots[..done].iter().copied().eq(0..done as u16));
}

#[test]
fn a_list_of_short_numbers_is_checked_like_any_other() {
    let odd_ones = ["256", "0255", "00255", "+7", "-0", "7:", "/", "7\0", "1\u{a0}2", "3\x1a4"];
    for (odd, place) in odd_ones.iter().flat_map(|odd| (0..40).map(move |place| (odd, place))) {
        let text = format!("{}{odd} {}", "1 ".repeat(place), "23 4 ".repeat(40));
        let words = text.split([' ', '\u{a0}', '\x1a']).take(80);
        let expected: Option<Vec<u8>> = words.map(|word| word.parse().ok()).collect();
        assert_eq!(Scanner::new(text.as_bytes()).read_vec("n", 80).ok(), expected, "{text}");
        let small = Scanner::new(text.as_bytes()).read_vec_in("n", 80, 1..=23).ok();
        assert_eq!(small, expected.filter(|values| !values.contains(&255)), "{text}");
    }
}
