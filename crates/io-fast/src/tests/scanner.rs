//! Streaming: how the input arrives must not matter, and nothing waits needlessly.

use super::{in_pieces, Script};
use crate::Scanner;
use std::io::ErrorKind;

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
fn interruptions_are_retried_and_other_failures_reported() {
    let failure = |kind: ErrorKind| Err(kind.into());
    let script = vec![Ok(&b"1"[..]), failure(ErrorKind::Interrupted), Ok(b"2 3\n")];
    let mut input = Scanner::new(Script(script));
    assert_eq!(input.read::<u8>("n").unwrap(), 12);

    let mut input = Scanner::new(Script(vec![Ok(b"3"), failure(ErrorKind::TimedOut)]));
    let error = input.read_vec::<u8>("n", 1).unwrap_err();
    assert!(!error.is_bad_input());
    assert!(error.to_string().ends_with("timed out"));
}

#[test]
fn a_word_may_be_longer_than_the_buffer() {
    let word = "aé字".repeat(50_000);
    let text = format!("{word} end");
    assert_eq!(Scanner::new(text.as_bytes()).read_vec::<String>("w", 2).unwrap(), [&word, "end"]);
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

#[test]
fn no_batch_splits_a_record_of_up_to_six_numbers() {
    for (width, records) in (1..=6).flat_map(|width| [(width, 2), (width, 1400)]) {
        let text = "7 ".repeat(width * records);
        let mut seen = 0;
        let read =
            Scanner::new(text.as_bytes()).read_batches("n", width * records, 0..9, |batch| {
                seen += batch.chunks_exact(width).count();
                Ok(())
            });
        assert_eq!((read.is_ok(), seen), (true, records));
    }
}

#[test]
fn result_takes_an_error_type_as_that_of_std_does() {
    let found: crate::Result<usize, usize> = [1, 3].binary_search(&2);
    assert_eq!(found, Err(1));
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
fn a_number_may_have_4_kib_and_no_more() {
    for size in [1, 4096, 1 << 16] {
        let read = |len: usize| in_pieces(format!("{:0len$} ", 7).as_bytes(), || size).read("n");
        assert_eq!(read(4096).ok(), Some(7_u8));
        assert!(read(4097).unwrap_err().is_bad_input());
    }
    for endless in [b'7', 0] {
        let error = Scanner::new(std::io::repeat(endless)).read::<f64>("n").unwrap_err();
        assert!(error.is_bad_input());
    }
}

#[test]
fn a_list_takes_its_count_and_leaves_the_rest() {
    let text: String = (0..10_001).map(|n| format!("{n} ")).collect();
    let mut input = Scanner::new(text.as_bytes());
    assert!(input.read_vec::<u16>("n", 10_000).unwrap().into_iter().eq(0..10_000));
    assert_eq!(input.read::<u16>("n").unwrap(), 10_000);
    assert!(!input.has_more().unwrap());
}

#[test]
fn characters_may_lie_windows_apart() {
    for gap in [1, 62, 63, 64, 65, 200, 70_000] {
        let text = ["a", "bc", "7", "d\n"].join(&" ".repeat(gap));
        let mut input = Scanner::new(text.as_bytes());
        assert_eq!(input.read::<(char, char, char, u8)>("x").unwrap(), ('a', 'b', 'c', 7));
        assert_eq!(input.read_line("rest").unwrap().len(), gap + 1);
    }
}

#[test]
fn a_word_in_another_encoding_waits_for_nothing_past_its_line() {
    let mut input = Scanner::new(Script(vec![Ok(b"caf\xf0\n")]));
    assert_eq!(input.read_bytes("word").unwrap(), b"caf\xf0");
}

#[test]
fn a_list_never_grows_past_its_count() {
    for count in [1, 1020, 1021, 1025, 5000] {
        let text = "7 ".repeat(count);
        let scanner = || Scanner::new(text.as_bytes());
        assert_eq!(scanner().read_vec::<i64>("n", count).unwrap().capacity(), count);
        assert_eq!(scanner().read_vec::<char>("n", count).unwrap().capacity(), count);
        assert_eq!(scanner().read_vec_in("n", count, 0..9).unwrap().capacity(), count);
    }
}

#[test]
fn the_buffer_holds_a_long_line_once_and_does_not_grow_for_short_ones() {
    let long = "x".repeat(3 << 20);
    let mut input = Scanner::new(long.as_bytes());
    assert_eq!(input.read_line("line").unwrap(), long);
    assert!(input.text.len() < long.len() + 100_000);

    let short = "a line\n".repeat(200_000);
    let mut input = Scanner::new(short.as_bytes());
    let size = input.text.len();
    while input.has_more().unwrap() {
        assert_eq!(input.read_line("line").unwrap(), "a line");
    }
    assert_eq!(input.text.len(), size);
}

/// A scanner that passed the blank lines again before each one would take hours.
#[test]
fn looking_ahead_passes_each_blank_line_once() {
    let text = "\n".repeat(1_000_000) + "end";
    let mut input = Scanner::new(text.as_bytes());
    let mut lines = 0;
    while input.has_more().unwrap() {
        input.read_line("line").unwrap();
        lines += 1;
    }
    assert_eq!(lines, 1_000_001);
}
