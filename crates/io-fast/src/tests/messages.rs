//! Each refusal names the value, what was wanted and what was found.

use crate::{Result, Scanner};
use std::fmt::Debug;

fn refusal<T: Debug>(text: &[u8], read: impl FnOnce(&mut Scanner) -> Result<T>) -> String {
    let error = read(&mut Scanner::new(text)).unwrap_err();
    assert!(error.is_bad_input());
    error.to_string()
}

#[test]
fn a_bad_token_is_shown_with_its_likely_fix() {
    let commas = " (numbers are separated by spaces, with no commas or brackets)";
    let cases: [(&[u8], &str, String); 10] = [
        (b"256", "from 0 to 255", r#""256""#.into()),
        (b"+256", "from 0 to 255", r#""+256""#.into()),
        (b"-5", "from 0 to 255", r#""-5""#.into()),
        (b"-", "a whole number", r#""-""#.into()),
        (b"1.5", "a whole number", r#""1.5""#.into()),
        (b"[1,", "a whole number", format!(r#""[1,"{commas}"#)),
        ("１\u{200b}\0".as_bytes(), "a whole number", r#""１\u{200b}\0""#.into()),
        (b"3\0", "a whole number", r#""3\0" (if the input is UTF-16, save it as UTF-8)"#.into()),
        (b"\x89PNG", "a whole number", r#""\x89PNG""#.into()),
        (&[b'9'; 43], "from 0 to 255", format!(r#""{}"..."#, "9".repeat(42))),
    ];
    for (text, wanted, found) in cases {
        let expected = format!("n must be {wanted}, but token 1 of the input is {found}");
        assert_eq!(refusal(text, |input| input.read::<u8>("n")), expected);
    }
    assert!(refusal(&[b'9'; 42], |input| input.read::<u8>("n")).ends_with("9\""));
}

#[test]
fn each_kind_of_requirement_is_worded() {
    let cases = [
        (refusal(b"0", |input| input.read_in("n", 1..=9)), "positive, from 1 to 9"),
        (refusal(b"9", |input| input.read_in("n", 0..9)), "from 0 to below 9"),
        (refusal(b"9", |input| input.read_in("n", ..=8_i8)), "from -128 to 8"),
        (refusal(b"1.5", |input| input.read_in("n", 0.0..=1.0)), "from 0.0 to 1.0"),
        (refusal(b"1e999", |input| input.read::<f64>("n")), "a finite number"),
        (refusal(b"NaN", |input| input.read::<f64>("n")), "a finite number"),
        (refusal(b"caf\xe9", |input| input.read::<String>("n")), "UTF-8 text"),
    ];
    for (message, wanted) in cases {
        assert!(message.starts_with(&format!("n must be {wanted}, but")), "{message}");
    }
}

#[test]
fn utf16_is_named_only_at_the_start() {
    for text in [b"\xff\xfe3\0", b"\xfe\xff\x003"] {
        let message = refusal(text, |input| input.read::<String>("n"));
        assert_eq!(message, "the input is UTF-16: save it as UTF-8");
    }
    assert!(refusal(b"1 \xff\xfe", |input| input.read::<(u8, u8)>("n")).contains("token 2"));
}

#[test]
fn a_short_input_says_what_is_missing() {
    let empty = refusal(b" \n", |input| input.read::<u8>("size"));
    assert_eq!(empty, "the input is empty: it must start with the size");
    let pair = refusal(b"1\n", |input| input.read::<(u8, u8)>("pair"));
    assert_eq!(pair, "too few values: the input ends before the pair");
    let list = refusal(b"1 2\n", |input| input.read_vec::<u64>("byte", usize::MAX));
    assert_eq!(list, format!("too few values: {} bytes were declared and 2 given", usize::MAX));
    let one = refusal(b"1\n", |input| input.read_vec::<(u8, u8)>("edge", 1));
    assert_eq!(one, "too few values: 1 edge was declared and 0 given");
}

#[test]
fn a_bad_value_in_a_list_gets_its_place() {
    let text = "1 ".repeat(1030) + "x";
    let numbers = refusal(text.as_bytes(), |input| input.read_vec::<u8>("byte", 2000));
    assert!(numbers.starts_with("byte 1031 of 2000 must be a whole number, but token 1031 "));
    let pairs = refusal(text.as_bytes(), |input| input.read_vec::<(u8, u8)>("edge", 2000));
    assert!(pairs.starts_with("edge 516 of 2000 must be a whole number, but token 1031 "));
}
