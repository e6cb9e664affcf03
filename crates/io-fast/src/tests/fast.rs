//! What the tuned version does, and the plain one need not.

use super::both::{boundary_numbers, for_each_integer, in_pieces, written, Script};
use crate::decimals::round;
use crate::number::fraction;
use crate::tokens::{Place, Tokens};
use crate::{Number, Printable, Scanner};
use std::io;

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
        assert!(read(4097).unwrap_err().to_string().contains("too long"));
    }
    for endless in [b'7', 0] {
        let error = Scanner::new(io::repeat(endless)).read::<f64>("n").unwrap_err();
        assert!(error.to_string().contains("too long"));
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
    assert_eq!(input.fill_quickly(&mut slots, &.., &mut |value| value), values.len());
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
fn discarded_output_is_never_sent() {
    let text = written(|output| {
        output.put("half an answer");
        output.discard();
    });
    assert_eq!(text, "");
}

#[test]
fn plain_words_and_lines_are_borrowed_from_the_buffer() {
    let text = format!("a \r\n{}\tb\n{}\nrest", "!~".repeat(100), "x y".repeat(100));
    let mut tokens = Tokens::new(Box::new(text.as_bytes()));
    tokens.seek().unwrap();
    assert_eq!([(); 3].map(|()| tokens.take_plain_word()), [0..1, 4..204, 205..206].map(Some));
    tokens.step_back();
    assert_eq!(
        [(); 2].map(|()| tokens.take_line().unwrap()),
        [206..207, 207..508].map(Place::InBuffer)
    );
}

#[test]
fn characters_short_words_and_decimals_take_the_quick_paths() {
    let text = format!("Q ab\r\nYES {}", "x ".repeat(64));
    let mut tokens = Tokens::new(Box::new(text.as_bytes()));
    tokens.seek().unwrap();
    let Tokens { cursor, buffer, .. } = &mut tokens;
    assert_eq!([(); 2].map(|()| cursor.next_ascii(buffer)), [b'Q', b'a'].map(Some));
    assert_eq!([(); 2].map(|()| cursor.next_word(buffer)), [3..4, 6..9].map(Some));
    assert!(tokens.token_is_near());
    for (text, parts) in [("-1234.567890", (1_234_567_890, -1_000_000)), ("42", (42, 1))] {
        let tail = format!("{:>64}", format!("0.5 {text}"));
        assert_eq!(fraction(tail.as_bytes().try_into().unwrap(), text.len(), 53), Some(parts));
    }
}

#[test]
#[ignore = "runs for minutes: use `just fuzz`"]
fn fuzz_numbers() {
    let boundaries = boundary_numbers();
    let count = super::both::fuzz(|seed| super::both::numbers::check_seed(seed, &boundaries));
    println!("{count} texts agreed with str::parse");
}

/// The slow ways would hide a quick one that is never taken.
#[test]
fn usual_output_takes_the_quick_ways() {
    assert_eq!(round(-2.5, 16), Some((2, 5_000_000_000_000_000)));
    assert_eq!(round(4e15, 1), Some((4_000_000_000_000_000, 0)));
    assert_eq!(<&i32>::as_integer(&&-7), Some((true, 7)));
    assert_eq!(' '.as_ascii_separator(), Some(b' '));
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
