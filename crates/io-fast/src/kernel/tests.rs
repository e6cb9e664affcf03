//! Stands in for the kernel in tests, and checks each call against a simpler version.

pub use super::detect::{Step, LOOK_BACK};
#[cfg(not(target_arch = "x86_64"))]
use super::portable as native;
#[cfg(target_arch = "x86_64")]
use super::sse2 as native;
use super::{detect, portable};
use std::cell::Cell;
use std::io::Write;

const LANES: usize = 16;

thread_local!(static IS_PORTABLE: Cell<bool> = const { Cell::new(false) });

/// Runs `test` with this processor's vectors, and then as on one that has none.
pub fn on_both_paths(test: impl Fn()) {
    test();
    IS_PORTABLE.with(|flag| flag.set(true));
    test();
    IS_PORTABLE.with(|flag| flag.set(false));
}

/// Whether the steps on lists should take anything.
pub fn has_vectors() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && !IS_PORTABLE.with(Cell::get);
    #[cfg(not(target_arch = "x86_64"))]
    false
}

pub fn between(window: &[u8; 64], low: u8, high: u8) -> u64 {
    let mask = native::between(window, low, high);
    assert_eq!(mask, portable::between(window, low, high), "{window:?}");
    mask
}

pub fn decimal(text: &[u8; 16], len: usize) -> Option<u64> {
    let value = native::decimal(text, len);
    assert_eq!(value, portable::decimal(text, len), "{len} of {text:?}");
    value
}

pub fn read_small(text: &[u8], values: &mut [u16]) -> Step {
    if IS_PORTABLE.with(Cell::get) {
        return Step::default();
    }
    let step = detect::read_small(text, values);
    let (taken, expected) = read_plainly(text, values.len());
    assert_eq!((step.taken, &values[..step.given]), (taken, &expected[..]));
    step
}

pub fn write_small(values: &[u16], separator: u8, text: &mut [u8]) -> Step {
    if IS_PORTABLE.with(Cell::get) {
        return Step::default();
    }
    let step = detect::write_small(values, separator, text);
    let written = values[..step.taken].iter().map(|value| format!("{}{value}", separator as char));
    assert_eq!(&text[..step.given], written.collect::<String>().as_bytes());
    step
}

pub fn sift(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> Step {
    if IS_PORTABLE.with(Cell::get) {
        return Step::default();
    }
    let step = detect::sift(values, common, indices, kept);
    assert_eq!(step.taken, if has_vectors() { values.len() / LANES * LANES } else { 0 });
    let wanted = values[..step.taken].iter().enumerate().filter(|(_, &value)| value != common);
    let given = indices.iter().map(|&index| usize::from(index)).zip(&kept[..step.given]);
    assert!(given.eq(wanted), "{values:?}");
    step
}

/// What `read_small` should take and give, found a byte at a time.
fn read_plainly(text: &[u8], size: usize) -> (usize, Vec<u16>) {
    assert!(b" \t\n\x0b\x0c\r".contains(&text[LOOK_BACK - 1]));
    let (mut taken, mut values, mut digits) = (0, Vec::new(), String::new());
    for vector in text[LOOK_BACK..].chunks_exact(32) {
        if !has_vectors() || values.len() + LANES > size {
            break;
        }
        let mut ended = Vec::new();
        for &byte in vector {
            match (byte, digits.len()) {
                (b'0'..=b'9', _) => digits.push(byte.into()),
                (b' ' | b'\t'..=b'\r', 0) => {}
                (b' ' | b'\t'..=b'\r', 1..=4) => ended.push(std::mem::take(&mut digits)),
                _ => return (taken, values),
            }
        }
        values.extend(ended.iter().map(|digits| digits.parse::<u16>().unwrap()));
        taken += 32;
    }
    (taken, values)
}

#[test]
fn a_vector_is_written_and_sifted_or_else_a_notice_says_that_none_was() {
    let values: Vec<u16> = (0..10_000).collect();
    let written = write_small(&values, b',', &mut vec![0; 60_000]);
    let sifted = sift(&values, 7, &mut [0; 10_000], &mut [0; 10_000]);
    assert_eq!((written.taken, sifted.given), if has_vectors() { (10_000, 9_999) } else { (0, 0) });
    if !has_vectors() {
        // Unlike `eprintln!`, this is shown although the test passes.
        let notice = "note: this processor has no AVX2, so kernel/avx2.rs was NOT tested";
        writeln!(std::io::stderr(), "{notice}").unwrap();
    }
}

#[test]
fn a_vector_is_read_with_every_byte_in_every_place() {
    for background in ["7 ", "1234 ", "  56\r\n"] {
        let text = "xxx9 ".to_owned() + &background.repeat(32)[..64];
        for (place, byte) in (0..64 * 256).map(|n| (n / 256, n as u8)) {
            let mut text = text.clone().into_bytes();
            text[LOOK_BACK + place] = byte;
            read_small(&text, &mut [0; 2 * LANES]);
        }
    }
}

#[test]
fn the_steps_store_nothing_past_their_outputs() {
    const UNTOUCHED: u8 = 0xee;
    for size in 0..200 {
        let [mut first, mut second] = [[u16::from(UNTOUCHED); 256]; 2];
        read_small(" 1".repeat(300).as_bytes(), &mut first[..size]);
        sift(&[2; 200][..size], 1, &mut first[..size], &mut second[..size]);
        let mut text = [UNTOUCHED; 256];
        write_small(&[9999_u16; 64], b' ', &mut text[..size]);
        for past in [first, second, text.map(u16::from)] {
            assert!(past[size..].iter().all(|&lane| lane == UNTOUCHED.into()), "{size}");
        }
    }
}

#[test]
fn every_byte_is_classified_in_every_place() {
    for background in [0, b' ', b'7', 0xff] {
        for byte in 0..=255 {
            for place in 0..64 {
                let mut window = [background; 64];
                window[place] = byte;
                for (low, high) in [(b'!', 127), (b'\n', b'\n')] {
                    let bit = |at: usize| u64::from((low..=high).contains(&window[at])) << at;
                    assert_eq!(between(&window, low, high), (0..64).map(bit).sum());
                }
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
