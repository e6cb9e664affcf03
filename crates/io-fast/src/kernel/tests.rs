//! Stands in for the kernel in tests: it runs both, and they must agree.

use super::{native, portable};

pub fn blanks(window: &[u8; 64]) -> u64 {
    let mask = native::blanks(window);
    assert_eq!(mask, portable::blanks(window), "{window:?}");
    mask
}

pub fn between(window: &[u8; 64], low: u8, high: u8) -> u64 {
    let mask = native::between(window, low, high);
    assert_eq!(mask, portable::between(window, low, high), "{window:?}");
    mask
}

pub fn utf8(bytes: &[u8], len: usize) -> Option<&str> {
    assert_eq!(native::utf8(bytes, len), portable::utf8(bytes, len), "{:?}", &bytes[..len]);
    native::utf8(bytes, len)
}

pub fn decimal(text: &[u8; 16], len: usize) -> Option<u64> {
    let value = native::decimal(text, len);
    assert_eq!(value, portable::decimal(text, len), "{len} of {text:?}");
    value
}

pub fn short_numbers(text: &[u8; 67], values: &mut [u16; 64]) -> u64 {
    let mask = native::short_numbers(text, values);
    let mut twin = [0; 64];
    assert_eq!(mask, portable::short_numbers(text, &mut twin), "{text:?}");
    if text[2..].iter().all(|&byte| byte <= b'9') && !text[2].is_ascii_digit() {
        let mut digits = (0..64).filter(|place| (mask >> place) & 1 == 1);
        assert!(digits.all(|place| values[place] == twin[place]), "{text:?}");
    }
    mask
}

#[test]
fn short_numbers_gives_every_value_in_every_place() {
    for number in 0..10_000_u16 {
        let place = 3 + usize::from(number) % 61;
        let mut values = [0; 64];
        let text = format!("99{number:>0$}{1:2$}", place + 2, "", 63 - place);
        short_numbers(text.as_bytes().try_into().unwrap(), &mut values);
        assert_eq!(values[place], number);
    }
}

#[test]
fn every_byte_is_classified_in_every_place() {
    for background in [0, b' ', b'7', 0xff] {
        for byte in 0..=255 {
            for place in 0..64 {
                let mut window = [background; 64];
                window[place] = byte;
                let bit = |at: usize| u64::from(b" \t\n\x0b\x0c\r".contains(&window[at])) << at;
                assert_eq!(blanks(&window), (0..64).map(bit).sum());
                for (low, high) in [(b'!', b'~'), (b'\n', b'\n'), (b'.', b'.')] {
                    let bit = |at: usize| u64::from((low..=high).contains(&window[at])) << at;
                    assert_eq!(between(&window, low, high), (0..64).map(bit).sum());
                }
                let text = [&b"   "[..], &window].concat().try_into().unwrap();
                let bit = |at: usize| u64::from(window[at].is_ascii_digit()) << at;
                assert_eq!(short_numbers(&text, &mut [0; 64]), (0..64).map(bit).sum());
            }
        }
    }
}

#[test]
fn decimal_checks_every_byte_in_every_place() {
    for background in [b"9999999999999999", b"1234567890123456"] {
        for byte in 0..=255 {
            for (place, len) in (0..16 * 17).map(|n| (n / 17, n % 17)) {
                let mut text = *background;
                text[place] = byte;
                let expected = text[16 - len..].iter().try_fold(0, |value, &digit| {
                    Some(value * 10 + u64::from(char::from(digit).to_digit(10)?))
                });
                assert_eq!(decimal(&text, len), expected);
            }
        }
    }
}
