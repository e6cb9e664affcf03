//! The scanner against `str::parse`, on random text in random reads.

use super::{boundary_numbers, for_each_integer, fuzz, in_pieces};
use crate::{Number, Scanner};
use fastrand::Rng;

pub const SEPARATORS: [&str; 12] = [
    " ", "\n", "\r", "\t", "\x0b", "\x0c", "\x1a", "\u{a0}", "\u{2002}", "\u{2003}", "\u{202f}",
    "\u{3000}",
];
pub const MARK: &[u8] = "\u{feff}".as_bytes();

/// The tokens of `text`, by the documented rules and nothing clever.
fn split(mut text: &[u8]) -> Vec<Vec<u8>> {
    let mut tokens = vec![Vec::new()];
    while let Some(&byte) = text.first() {
        let token = tokens.last_mut().unwrap();
        let mut used = 1;
        if let Some(gap) = SEPARATORS.iter().find(|gap| text.starts_with(gap.as_bytes())) {
            used = gap.len();
            tokens.push(Vec::new());
        } else if token.is_empty() && text.starts_with(MARK) {
            used = MARK.len();
        } else {
            token.push(byte);
        }
        text = &text[used..];
    }
    tokens.retain(|token| !token.is_empty());
    tokens
}

/// Reads `tokens` back from `text`, singly and in lists, and carries on past refused ones.
fn check<T: Number>(text: &[u8], tokens: &[Vec<u8>], rng: &mut Rng) {
    let parse = |token: &Vec<u8>| {
        let value: T = std::str::from_utf8(token).ok()?.parse().ok()?;
        (T::MIN <= value && value <= T::MAX).then_some(value)
    };
    let mut sizes = rng.fork();
    let largest = 1 << rng.u32(0..18);
    let mut input = in_pieces(text, move || sizes.usize(1..=largest));
    let mut rest = tokens;
    while !rest.is_empty() {
        assert!(rng.bool() || input.has_more().unwrap());
        let count = if rng.bool() { 1 } else { rng.usize(1..=rest.len()) };
        let got = match count {
            1 => input.read("value").map(|value| vec![value]),
            _ => input.read_vec("value", count),
        };
        let expected: Vec<T> = rest[..count].iter().map_while(parse).collect();
        rest = &rest[count.min(expected.len() + 1)..];
        match got {
            Ok(values) => assert_eq!((values.len(), values), (count, expected)),
            Err(error) => {
                let message = error.to_string();
                let ordinal = tokens.len() - rest.len();
                assert!(expected.len() < count, "{message}");
                let place = format!("token {ordinal} of");
                let is_placed = message.contains(&place) || message.contains("is UTF-16:");
                assert!(is_placed || cfg!(not(feature = "help")), "{message}");
            }
        }
    }
    assert!(!input.has_more().unwrap());
}

/// Checks every type on any `text` whose tokens are within the 4 KiB limit.
fn check_all_types(text: &[u8], rng: &mut Rng) {
    let tokens = split(text);
    for_each_integer!(check(text, &tokens, rng));
    check::<f64>(text, &tokens, rng);
    check_floats(text, &tokens);
    check_characters_and_words(text, &tokens, rng);
}

/// Bit for bit, so that the sign of a zero counts.
fn check_floats(text: &[u8], tokens: &[Vec<u8>]) {
    let mut doubles = Scanner::new(text);
    let mut singles = Scanner::new(text);
    for token in tokens {
        let token = String::from_utf8_lossy(token);
        let double = token.parse().ok().filter(|value: &f64| value.is_finite());
        let single = token.parse().ok().filter(|value: &f32| value.is_finite());
        assert_eq!(doubles.read("x").ok().map(f64::to_bits), double.map(f64::to_bits), "{token}");
        assert_eq!(singles.read("x").ok().map(f32::to_bits), single.map(f32::to_bits), "{token}");
    }
}

/// Takes some ASCII characters off the front of each token, and then the rest as a word.
fn check_characters_and_words(text: &[u8], tokens: &[Vec<u8>], rng: &mut Rng) {
    let mut sizes = rng.fork();
    let largest = 1 << rng.u32(0..18);
    let mut input = in_pieces(text, move || sizes.usize(1..=largest));
    for token in tokens {
        let count = if token.is_ascii() && rng.bool() { rng.usize(..=token.len()) } else { 0 };
        let (characters, word) = token.split_at(count);
        for &byte in characters {
            assert!(rng.bool() || input.has_more().unwrap());
            assert_eq!(input.read::<char>("letter").unwrap(), char::from(byte));
        }
        match word {
            [] => {}
            _ if rng.bool() => assert_eq!(input.read_bytes("word").unwrap(), word),
            _ => assert_eq!(input.read_word("word").ok(), std::str::from_utf8(word).ok()),
        }
    }
    assert!(!input.has_more().unwrap());
}

fn random_text(tokens: usize, boundaries: &[String], rng: &mut Rng) -> Vec<u8> {
    const ODDITIES: [&[u8]; 12] =
        [b"-", b"+", b".", b"e", b"/", b":", b"\0", b"\xc2", b"\xe3\x80", MARK, b"inf", b"0000000"];
    let longest = rng.choice([2, 4, 9, 19, 55, 140]).unwrap();
    let rarity = 1 << rng.u32(1..10);
    let has_decimals = rng.u8(..3) == 0;
    let mut text = Vec::new();
    for _ in 0..tokens {
        let start = text.len();
        match rng.u32(..rarity) {
            0 => text.extend(rng.choice(boundaries).unwrap().bytes()),
            _ => text.extend((0..rng.usize(1..=longest)).map(|_| rng.u8(b'0'..=b'9'))),
        }
        if has_decimals && rng.u8(..8) > 0 {
            text.insert(rng.usize(start..=text.len()), b'.');
        }
        let place = rng.usize(start..=text.len());
        match rng.u32(..2 * rarity) {
            0 => drop(text.splice(place..place, rng.choice(ODDITIES).unwrap().to_vec())),
            1 => text.insert(place, rng.u8(..)),
            2 => text.insert(start, b'-'),
            _ => {}
        }
        let untidy = rng.u32(..rarity) == 0;
        let gap = if untidy { rng.choice(SEPARATORS).unwrap() } else { " " };
        text.extend(gap.repeat(if untidy && rng.bool() { rng.usize(1..80) } else { 1 }).bytes());
    }
    text.truncate(text.len() - rng.usize(0..2));
    text
}

fn check_seed(seed: u64, boundaries: &[String]) {
    let rng = &mut Rng::with_seed(seed);
    // A few texts are long enough to fill the buffer.
    let tokens = if seed % 100 == 0 { 15_000 } else { rng.usize(1..150) };
    let text = random_text(tokens, boundaries, rng);
    let outcome = std::panic::catch_unwind(|| check_all_types(&text, &mut Rng::with_seed(seed)));
    assert!(outcome.is_ok(), "seed {seed}");
}

#[test]
fn random_text_reads_as_str_parse_does() {
    let boundaries = boundary_numbers();
    (0..200).for_each(|seed| check_seed(seed, &boundaries));
}

#[test]
fn boundary_numbers_read_as_str_parse_does() {
    for pad in ["", "+", "000", "-0"] {
        let text: Vec<_> = boundary_numbers().iter().map(|n| format!("{pad}{n}")).collect();
        check_all_types(text.join(" ").as_bytes(), &mut Rng::with_seed(1));
    }
}

#[test]
fn decimals_at_the_edge_of_exactness_read_as_str_parse_does() {
    let mut text =
        String::from("0 -0 -0.0 0. .0 -.5 . - -. 1.. 1.2.3 +1.5 --1 1-.5 1.-5 1e5 1.5e3 ");
    for digits in
        [(1_u64 << 24) - 1, (1 << 24) + 1, (1 << 53) - 1, (1 << 53) + 1, 10_u64.pow(15) - 1]
    {
        let digits = digits.to_string();
        for (whole, decimals) in (0..=digits.len()).map(|place| digits.split_at(place)) {
            text += &format!("{whole}.{decimals} -{whole}.{decimals} 0.000{decimals} ");
        }
    }
    check_floats(text.as_bytes(), &split(text.as_bytes()));
}

#[test]
fn an_f32_near_a_tie_is_rounded_as_str_parse_does() {
    let mut rng = Rng::with_seed(1);
    let near_tie = |_| {
        let below = rng.f32() * 2_f32.powi(rng.i32(-3..30));
        let tie = (f64::from(below) + f64::from(f32::from_bits(below.to_bits() + 1))) / 2.0;
        format!("{tie:.20}")[..rng.usize(12..=16)].to_owned() + " "
    };
    let text: String = (0..20_000).map(near_tie).collect();
    check_floats(text.as_bytes(), &split(text.as_bytes()));
}

#[test]
#[ignore = "runs for minutes: use `just fuzz`"]
fn fuzz_numbers() {
    let boundaries = boundary_numbers();
    println!("{} texts agreed with str::parse", fuzz(|seed| check_seed(seed, &boundaries)));
}
