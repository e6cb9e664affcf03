//! Compares outputs as Luogu and Hydro do, and shows where they part.

/// How many bytes are shown on each side of a difference.
const CONTEXT: usize = 30;

/// The first difference, if any. Trailing spaces and final blank lines are none.
pub fn difference(expected: &[u8], got: &[u8]) -> Option<String> {
    if expected == got {
        return None;
    }
    let (mut expected, mut got) = (lines(expected), lines(got));
    (1..)
        .map(|number| (number, expected.next(), got.next()))
        .take_while(|(_, expected, got)| expected.is_some() || got.is_some())
        .find(|(_, expected, got)| expected.unwrap_or_default() != got.unwrap_or_default())
        .map(|(number, expected, got)| describe(number, [expected, got]))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = trim_end(text, b" \n").split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| trim_end(line, b" \n"))
}

fn trim_end<'a>(text: &'a [u8], unwanted: &[u8]) -> &'a [u8] {
    &text[..text.iter().rposition(|byte| !unwanted.contains(byte)).map_or(0, |last| last + 1)]
}

/// Commas and parentheses count, so that a tuple of a million numbers is not one token.
fn is_gap(byte: &u8) -> bool {
    matches!(byte, b' ' | b',' | b'(' | b')')
}

fn describe(number: usize, lines: [Option<&[u8]>; 2]) -> String {
    let both = lines.map(Option::unwrap_or_default);
    let column = std::iter::zip(both[0], both[1]).take_while(|(a, b)| a == b).count();
    let mut start = column;
    if both.iter().any(|line| line.get(column).is_some_and(|byte| !is_gap(byte))) {
        start = both[0][..column].iter().rposition(is_gap).map_or(0, |gap| gap + 1);
    }
    let token = 1 + both[0][..start].split(is_gap).filter(|token| !token.is_empty()).count();
    let [expected, got] = lines.map(|line| match line.map(|line| &line[start..]) {
        None => "the end of the output".into(),
        Some([]) => "the end of the line".into(),
        Some(rest) => {
            let gap = rest.iter().take_while(|byte| is_gap(byte)).count();
            let len = gap + rest[gap..].iter().take_while(|byte| !is_gap(byte)).count();
            excerpt(&rest[..len], column - start)
        }
    });
    let [expected_line, got_line] = both.map(|line| excerpt(line, column));
    format!(
        "line {number}, token {token}: expected {expected}, got {got}\n\
         expected: {expected_line}\n     got: {got_line}"
    )
}

/// The part of `text` around `place`, quoted, with whatever is invisible escaped.
pub fn excerpt(text: &[u8], place: usize) -> String {
    let whole_character =
        |at: usize| at + text[at..].iter().take(3).take_while(|&byte| byte & 0xc0 == 0x80).count();
    let start = if place > CONTEXT { whole_character(place - CONTEXT) } else { 0 };
    let end = whole_character(text.len().min(place + CONTEXT));
    let shown: String = text[start..end]
        .utf8_chunks()
        .map(|chunk| {
            let valid = format!("{:?}", chunk.valid());
            format!("{}{}", &valid[1..valid.len() - 1], chunk.invalid().escape_ascii())
        })
        .collect();
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}\"{shown}\"{}", dots(start > 0), dots(end < text.len()))
}

#[cfg(test)]
mod tests {
    use super::difference;

    #[test]
    fn only_trailing_spaces_and_final_blank_lines_are_ignored() {
        for same in ["1 2\n\n3", "1 2  \n \n3 \n", "1 2\n\n3\n\n \n"] {
            assert_eq!(difference(b"1 2\n\n3\n", same.as_bytes()), None);
        }
        let cases: [(&[u8], &str); 11] = [
            (b"1 20\n\n3\n", r#"line 1, token 2: expected "2", got "20""#),
            (b"1  2\n\n3\n", r#"line 1, token 2: expected "2", got " 2""#),
            (b" 1 2\n\n3\n", r#"line 1, token 1: expected "1", got " 1""#),
            (b"1 2\r\n\n3\n", r#"line 1, token 2: expected "2", got "2\r""#),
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
}
