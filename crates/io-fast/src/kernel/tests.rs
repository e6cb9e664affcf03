//! Stands in for the kernel in tests: it runs both, and they must agree.

use super::{native, portable};

pub fn blanks(window: &[u8; 64]) -> u64 {
    let mask = native::blanks(window);
    assert_eq!(mask, portable::blanks(window), "{window:?}");
    mask
}

pub fn decimal(text: &[u8; 16], len: usize) -> Option<u64> {
    let value = native::decimal(text, len);
    assert_eq!(value, portable::decimal(text, len), "{len} of {text:?}");
    value
}

#[test]
fn blanks_classifies_every_byte_in_every_place() {
    for background in [0, b' ', b'7', 0xff] {
        for byte in 0..=255 {
            for place in 0..64 {
                let mut window = [background; 64];
                window[place] = byte;
                let bit = |at: usize| u64::from(b" \t\n\x0b\x0c\r".contains(&window[at])) << at;
                assert_eq!(blanks(&window), (0..64).map(bit).sum());
            }
        }
    }
}

#[test]
fn decimal_checks_every_byte_in_every_place() {
    for background in [b"9999999999999999", b"1234567890123456"] {
        for byte in 0..=255 {
            for (place, len) in (0..256).map(|n| (n / 16, n % 16 + 1)) {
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
