//! What counts as a difference, and how it is shown.

use judge::compare::{Comparison, Unit};

fn difference(expected: &[u8], got: &[u8]) -> Option<String> {
    Comparison::default().difference(expected, got)
}

fn by_tokens(tolerance: Option<f64>) -> Comparison {
    Comparison { unit: Unit::Tokens, tolerance, ..Comparison::default() }
}

fn accepts(comparison: &Comparison, expected: &str, got: &str) -> bool {
    comparison.difference(expected.as_bytes(), got.as_bytes()).is_none()
}

#[test]
fn only_trailing_spaces_crs_and_final_blank_lines_are_ignored() {
    for same in ["1 2\n\n3", "1 2  \n \n3 \n", "1 2\n\n3\n\n \n", "1 2 \r\n\r\n3\r"] {
        assert_eq!(difference(b"1 2\n\n3\n", same.as_bytes()), None);
    }
    let cases: [(&[u8], &str); 11] = [
        (b"1 20\n\n3\n", r#"line 1, token 2: expected "2", got "20""#),
        (b"1  2\n\n3\n", r#"line 1, token 2: expected "2", got " 2""#),
        (b" 1 2\n\n3\n", r#"line 1, token 1: expected "1", got " 1""#),
        (b"1\r2\n\n3\n", r#"line 1, token 1: expected "1", got "1\r2""#),
        (b"1 2\t\n\n3\n", r#"line 1, token 2: expected "2", got "2\t""#),
        (b"1\xc2\xa02\n\n3\n", r#"line 1, token 1: expected "1", got "1\u{a0}2""#),
        (b"1 \xff\n\n3\n", r#"line 1, token 2: expected "2", got "\xff""#),
        (b"1\n\n3\n", r#"line 1, token 2: expected " 2", got the end of the line"#),
        (b"1 2\n3\n", r#"line 2, token 1: expected the end of the line, got "3""#),
        (b"1 2\n", r#"line 3, token 1: expected "3", got the end of the output"#),
        (b"1 2\n\n3\n4", r#"line 4, token 1: expected the end of the output, got "4""#),
    ];
    for (got, headline) in cases {
        assert_eq!(difference(b"1 2\n\n3\n", got).unwrap().lines().next(), Some(headline));
    }
}

#[test]
fn a_difference_deep_in_a_long_line_is_shown_briefly() {
    let line = |middle| format!("({0}{middle},{0}1)", "123,".repeat(1_000_000));
    let report = difference(line(77).as_bytes(), line(78).as_bytes()).unwrap();
    assert!(report.starts_with(r#"line 1, token 1000001: expected "77", got "78""#));
    assert!(report.contains("123,78,123") && report.len() < 250, "{report}");
}

#[test]
fn tokens_ignore_every_layout_and_nothing_else() {
    let tokens = by_tokens(None);
    assert!(accepts(&tokens, "1 2\n3\n", "\n 1\t\x0b\x0c2 3\r\n\n"));
    for wrong in ["1 23", "1 2", "1 2 3 4", "1 2 3.0", "1 2 03", "1 2\u{a0}3", ""] {
        assert!(!accepts(&tokens, "1 2\n3\n", wrong), "{wrong}");
    }
    let shown = tokens.difference(b"1 2", b"1").unwrap();
    assert_eq!(shown, r#"token 2: expected "2", got the end of the output"#);
}

#[test]
fn letter_case_is_free_only_on_request() {
    for strict in [Comparison::default(), by_tokens(None), by_tokens(Some(0.5))] {
        let lenient = Comparison { ignore_case: true, ..strict.clone() };
        assert!(!accepts(&strict, "YES", "Yes") && accepts(&lenient, "YES", "Yes"));
        assert!(lenient.difference(b"YES NO", b"yes on").unwrap().contains("token 2"));
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative_to_the_answer() {
    let near = by_tokens(Some(0.25));
    let right = ["0 0.25", "0 -0.25", "8 10", "8 6", "-8 -1e1", "1 +1.", "inf inf", "x x"];
    let wrong = ["0 0.26", "8 10.1", "6 8", "8 -8", "1 1x", "x 1", "1e308 inf", "inf 1e308"];
    let never = ["0 nan", "0 NaN", "1 1e999", "1 -inf", "nan 0", "inf -inf"];
    for pair in right.iter().chain(&wrong).chain(&never) {
        let (expected, got) = pair.split_once(' ').unwrap();
        assert_eq!(accepts(&near, expected, got), right.contains(pair), "{pair}");
    }
    assert!(!accepts(&by_tokens(Some(1e300)), "1e300", "inf"));
}

#[test]
fn each_kind_of_tolerance_allows_only_its_own_error() {
    let absolute = Comparison { absolute_tolerance: Some(1e-5), ..by_tokens(None) };
    let relative = Comparison { relative_tolerance: Some(1e-5), ..by_tokens(None) };
    let either = Comparison { absolute_tolerance: Some(1e-5), ..relative.clone() };
    let cases = [
        ("33259.7807397", "33260.1", [false, true, true]),
        ("0.001", "0.001009", [true, false, true]),
        ("0", "1e-9", [true, false, true]),
        ("-2", "-2.000005", [true, true, true]),
        ("2", "2.0001", [false, false, false]),
    ];
    for (expected, got, verdicts) in cases {
        assert_eq!([&absolute, &relative, &either].map(|it| accepts(it, expected, got)), verdicts);
    }
    assert!(!accepts(&by_tokens(None), "1", "1.0"));
}

#[test]
fn an_error_of_exactly_the_tolerance_passes() {
    assert!(accepts(&by_tokens(Some(1e-4)), "0.1234", "0.1235"));
    assert!(!accepts(&by_tokens(Some(1e-4)), "0.1234", "0.12350000001"));
    assert!(!accepts(&by_tokens(Some(0.0)), "0", "1e-16"));
    // In binary, these two are a little more than 0.1 apart.
    let exact = Comparison { exact_tolerance: true, ..by_tokens(Some(0.1)) };
    assert!(accepts(&by_tokens(Some(0.1)), "0.7", "0.8") && !accepts(&exact, "0.7", "0.8"));
}

#[test]
fn a_judge_may_count_a_final_line_of_spaces() {
    let strict = Comparison { final_spaces_count: true, ..Comparison::default() };
    for (got, is_right) in
        [("3", true), ("3 \n\n\n", true), ("3\r\n\r\n", true), ("3\n \n", false), ("3\n\n ", false)]
    {
        assert_eq!(accepts(&strict, "3\n", got), is_right, "{got:?}");
    }
}

#[test]
fn a_near_miss_is_one_of_case_of_layout_or_of_last_digits() {
    use judge::compare::NearMiss::{LastDigits, Layout, LetterCase};
    for (expected, got, miss) in [
        ("NO\n1", "no\n1", Some(LetterCase)),
        ("NO\n1", "no\n2", None),
        ("0.3333333333", "0.333333333333", Some(LastDigits)),
        ("x 5", "x 5.000", Some(LastDigits)),
        ("2.50 0.3", "2.51 0.33333", Some(LastDigits)),
        ("0.001", "1e-3", Some(LastDigits)),
        ("-0.00", "0.00", Some(LastDigits)),
        ("0.5", "0.6", None),
        ("5", "5.4", None),
        ("1000000007", "1000000008", None),
        ("5.0 1", "5 2", None),
        ("5.0", "5 5", None),
        ("1\n2", "1 2", Some(Layout)),
    ] {
        let found = Comparison::default().near_miss(expected.as_bytes(), got.as_bytes());
        assert_eq!(found, miss, "{expected:?} and {got:?}");
    }
}
