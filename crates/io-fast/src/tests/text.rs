//! Words, lines, characters, grids and `scan!`.

use super::{in_pieces, Script};
use crate::{Result, Scanner};

/// All the lines that follow `tokens` numbers, with or without a look ahead before each.
fn lines_after(tokens: usize, input: &mut Scanner, looks_ahead: bool) -> Vec<String> {
    input.read_vec::<u8>("n", tokens).unwrap();
    let next = || {
        if looks_ahead {
            input.has_more().unwrap();
        }
        input.read_line("line").map(String::from).ok()
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_line_is_the_rest_of_this_one_or_else_the_next() {
    let many = "7 ".repeat(64) + &" ".repeat(100);
    let cases: [(usize, &str, &[&str]); 14] = [
        (0, " a  b \n\n\r\n\tc", &[" a  b ", "", "", "\tc"]),
        (0, "\u{feff}é\r\nb\rc\r\r\n\x1a", &["é", "b\rc\r"]),
        (0, "a\r\x1a", &["a"]),
        (0, "a\r", &["a"]),
        (0, "\n", &[""]),
        (0, "", &[]),
        (1, "1\n\n a\n", &["", " a"]),
        (1, "1 \t\u{a0}\r\n\n", &[""]),
        (1, "1  a b\nc", &["  a b", "c"]),
        (1, "1\u{3000}a", &["\u{3000}a"]),
        (1, "1 \n", &[]),
        (2, "1\n\n+2 \n \n3", &[" ", "3"]),
        (64, &format!("{many}\n\n x"), &["", " x"]),
        (64, &format!("{many}x"), &[&(" ".repeat(101) + "x")]),
    ];
    for (tokens, text, lines) in cases {
        for (size, looks_ahead) in [1, 2, 3, 1000].into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let input = &mut in_pieces(text.as_bytes(), || size);
            assert_eq!(lines_after(tokens, input, looks_ahead), lines, "{text:?} by {size}");
        }
    }
}

#[test]
fn lines_and_blanks_may_straddle_the_buffer_or_outgrow_it() {
    for padding in (65_525..65_540).chain([200_000]) {
        let gap = " ".repeat(padding);
        let texts = [
            (format!("{gap}1 \r\n\r\n字 b\r\n"), vec!["".into(), "字 b".into()]),
            (
                format!("1{gap}a\n{gap}\n{gap}b"),
                vec![gap.clone() + "a", gap.clone(), gap.clone() + "b"],
            ),
        ];
        for ((text, lines), looks_ahead) in
            texts.iter().flat_map(|case| [(case, false), (case, true)])
        {
            assert!(lines_after(1, &mut Scanner::new(text.as_bytes()), looks_ahead) == *lines);
        }
    }
}

#[test]
fn a_dialogue_waits_for_nothing_past_the_line() -> Result<()> {
    let lines = ["3\n", "a b\r\n", "\n", "<\n", "YES\n", "#.\n"];
    let mut input = Scanner::new(Script(lines.iter().map(|line| Ok(line.as_bytes())).collect()));
    assert_eq!(input.read::<u8>("n")?, 3);
    assert_eq!(input.read_line("line")?, "a b");
    assert_eq!(input.read_line("line")?, "");
    assert_eq!(input.read::<char>("sign")?, '<');
    assert_eq!(input.read_word("word")?, "YES");
    assert_eq!(input.read_grid("grid", 1, 2)?, [b"#."]);
    for (line, rest) in [("1 a\n", " a"), ("1\n\n", "")] {
        let mut input = Scanner::new(Script(vec![Ok(line.as_bytes())]));
        assert_eq!((input.read::<u8>("n")?, input.read_line("line")?), (1, rest));
    }
    Ok(())
}

#[test]
fn a_character_may_start_a_longer_word() -> Result<()> {
    for size in [1, 100] {
        let mut input = in_pieces("\u{feff}é12 \u{a0}𝄞ab x y\n".as_bytes(), || size);
        assert_eq!(input.read::<(char, u8, char)>("all")?, ('é', 12, '𝄞'));
        assert_eq!(input.read_bytes("word")?, b"ab");
        assert_eq!(input.read::<char>("letter")?, 'x');
        assert_eq!(input.read_line("line")?, " y");
        assert!(input.read::<char>("letter").unwrap_err().is_bad_input());
    }
    Ok(())
}

#[test]
fn bytes_need_not_be_utf8_and_rows_must_be_of_one_width() -> Result<()> {
    let scanner = || Scanner::new(&b"\xc4\xe3 a\0\r\nabc"[..]);
    assert_eq!(scanner().read_grid("grid", 2, 2)?, [b"\xc4\xe3", b"a\0"]);
    assert_eq!(scanner().read_grid("grid", 2, 0)?, [b"", b""]);
    for (rows, columns) in [(3, 2), (1, 3), (usize::MAX, 2), (1, usize::MAX)] {
        assert!(scanner().read_grid("grid", rows, columns).unwrap_err().is_bad_input());
    }
    assert!(scanner().read_word("word").is_err() && scanner().read_line("line").is_err());
    Ok(())
}

#[test]
fn an_f32_is_rounded_once() {
    // Rounded to an f64 first, this would be a tie, and go down to 1.
    let text = "1.00000005960464477539062500001 ";
    assert_eq!(Scanner::new(text.as_bytes()).read("x").ok(), Some(1.0 + f32::EPSILON));
}

#[test]
fn scan_reads_every_kind_at_any_depth() -> Result<()> {
    let input =
        &mut Scanner::new("2 9 -1 5 é. ab  1 2 3 4  2 1  x 1 7 y 2 8  c d  0.5 1".as_bytes());
    crate::scan!(input, mut n: usize, _: u8, a: [i64; n], word: Chars, bytes: Bytes);
    crate::scan!(input, table: [[u8; 2]; n], order: [Usize1; n], edges: [(char, Usize1, u8); n],);
    n -= 1;
    crate::scan!(input, rows: [Bytes; n], names: [Chars; n], (x, y): (f32, String));
    assert_eq!((a, word, bytes), (vec![-1, 5], vec!['é', '.'], b"ab".to_vec()));
    assert_eq!((table, order), (vec![vec![1, 2], vec![3, 4]], vec![1, 0]));
    assert_eq!(edges, [('x', 0, 7), ('y', 1, 8)]);
    assert_eq!((rows, names, x, y.as_str()), (vec![vec![b'c']], vec![vec!['d']], 0.5, "1"));
    Ok(())
}

#[test]
fn a_refused_character_takes_its_word_with_it() {
    for text in [&b"\xe9abcdef gh"[..], b"\xe9\xe9\xe9\xe9\xe9\xe9\xe9 gh", b"\xf0 gh"] {
        let mut input = Scanner::new(text);
        assert!(input.read::<char>("letter").is_err());
        assert_eq!(input.read_word("word").unwrap(), "gh");
    }
}

#[test]
fn a_line_may_be_in_any_encoding() -> Result<()> {
    for size in [1, 100] {
        let mut input = in_pieces(b"2\n\xb0\xc2\xa0A b\r\n\xe9", || size);
        assert_eq!(input.read::<u8>("n")?, 2);
        assert_eq!(input.read_line_bytes("line")?, b"\xb0\xc2\xa0A b");
        assert_eq!(input.read_line_bytes("line")?, b"\xe9");
        assert!(input.read_line_bytes("line").is_err());
    }
    Ok(())
}

#[test]
fn scan_reads_a_list_that_its_length_leads() -> Result<()> {
    let input = &mut Scanner::new("3  2 -1 5  0  1 7  1 2 3  2 ab c  9".as_bytes());
    crate::scan!(input, n: usize, rows: [[i64]; n], edges: [(Usize1, u8)], words: [Bytes]);
    assert_eq!(rows, [vec![-1, 5], vec![], vec![7]]);
    assert_eq!((edges, words), (vec![(1, 3)], vec![b"ab".to_vec(), b"c".to_vec()]));
    let short = |input: &mut Scanner| -> Result<Vec<u8>> {
        crate::scan!(input, list: [u8]);
        Ok(list)
    };
    assert!(short(input).unwrap_err().is_bad_input());
    Ok(())
}

#[test]
fn scan_takes_one_from_an_isize1() -> Result<()> {
    let text = format!("0  -3 8  1 x  {}", isize::MIN);
    let input = &mut Scanner::new(text.as_bytes());
    crate::scan!(input, x: Isize1, list: [Isize1; 2], pair: (Isize1, char));
    assert_eq!((x, list, pair), (-1_isize, vec![-4, 7], (0, 'x')));
    let mut least = || -> Result<isize> {
        crate::scan!(input, x: Isize1);
        Ok(x)
    };
    assert!(least().unwrap_err().is_bad_input());
    Ok(())
}
