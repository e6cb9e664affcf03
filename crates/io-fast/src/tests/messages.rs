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
        (
            refusal(&[b'0'; 4097], |input| input.read::<u8>("n")),
            "a number, and not too long (4 KiB at most)",
        ),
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

#[test]
fn a_plural_is_good_english_or_avoided() {
    let names = [
        ("query", "queries"),
        ("day", "days"),
        ("block length", "block lengths"),
        ("vertex", "values of vertex"),
        ("match", "values of match"),
        ("edges", "values of edges"),
        ("a", "values of a"),
        ("x1", "values of x1"),
    ];
    for (name, plural) in names {
        let message = refusal(b"1 2", |input| input.read_vec::<u8>(name, 3));
        assert_eq!(message, format!("too few values: 3 {plural} were declared and 2 given"));
    }
}

#[test]
fn a_negative_zero_is_told_what_is_wrong_with_it() {
    let message = refusal(b"-00", |input| input.read::<u32>("n"));
    assert!(message.starts_with("n must be written without a minus sign, but"), "{message}");
    assert!(refusal(b"-0", |input| input.read_in("n", 2..=3)).contains("from 2 to 3"));
}

#[test]
fn text_is_refused_by_name_and_place() {
    let grid = |input: &mut Scanner| input.read_grid("maze", 2, 3);
    let scan = |input: &mut Scanner| {
        crate::scan!(input, mut cost: [[u8; 2]; 2], edge: (Usize1, Usize1));
        Ok((cost.pop(), edge))
    };
    let line = |input: &mut Scanner| {
        input.read_line("a").map(drop).and(input.read_line("title").map(drop))
    };
    let cases = [
        (refusal(b"abc de", grid), "maze row 2 of 2 must be 3 wide, but it is 2"),
        (refusal(b"abc", grid), "too few values: 2 maze rows were declared and 1 given"),
        (refusal(b"ab", |input| input.read_grid("row", 1, 1)), "row 1 of 1 must be 1 wide"),
        (
            refusal(b"1 2 x", scan),
            "cost 1 of 2 in list 2 of 2 must be a whole number, but token 3 ",
        ),
        (refusal(b"1 2 3 4 0", scan), "edge must be positive"),
        (
            refusal(b"4", |input| input.read_index("vertex", 3)),
            "vertex must be positive, from 1 to 3,",
        ),
        (refusal(b"a\n", line), "too few values: the input ends before the title"),
        (
            refusal(b"a\n\xff b", line),
            r#"title must be UTF-8 text, but token 2 of the input is "\xff b""#,
        ),
        (
            refusal(b"\xe3a", |input| input.read::<char>("move")),
            "move must be UTF-8 text, but token 1 ",
        ),
        (refusal(b"\xff\xfeR\0", |input| input.read::<char>("move")), "the input is UTF-16"),
        (refusal(b"1e39", |input| input.read::<f32>("x")), "x must be a finite number"),
        (refusal(b"a b ", |input| input.read::<(String, String, u8)>("n")), "too few values"),
        (
            refusal(b"a b c ", |input| input.read::<(String, String, u8)>("n")),
            "n must be a whole number, but token 3 ",
        ),
    ];
    for (message, start) in cases {
        assert!(message.starts_with(start), "{message}");
    }
}
