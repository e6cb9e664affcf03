//! The plain version's tests: those of both, and the two against each other on mixtures of reads.

mod both;

use crate::Scanner;
use both::numbers::SEPARATORS;
use both::Pieces;
use fastrand::Rng;

const KINDS_OF_READ: u8 = 17;

/// A function that tells what each of its `reads` gives with `library`'s scanner, or `None` for
/// a refusal.
macro_rules! transcriber {
    ($library:ident) => {
        |mut input: $library::Scanner, reads: &[u8]| {
            let mut read = |kind: u8| -> $library::Result<String> {
                Ok(match kind {
                    0 => format!("{:?}", input.read::<i64>("x")?),
                    1 => format!("{:?}", input.read::<(f32, f64)>("x")?),
                    2 => format!("{:?}", input.read::<char>("x")?),
                    3 => format!("{:?}", input.read::<[String; 2]>("x")?),
                    4 => format!("{:?}", input.read_bytes("x")?),
                    5 => format!("{:?}", input.read_word("x")?),
                    6 => format!("{:?}", input.read_vec::<u16>("x", 32)?),
                    7 => format!("{:?}", input.read_vec_in("x", 3, 0..9000)?),
                    8 => format!("{:?}", input.read_grid("x", 1, 2)?),
                    9 => format!("{:?}", input.read_index("x", 9000)?),
                    10 | 11 => format!("{:?}", input.has_more()?),
                    12 => format!("{:?}", input.read_line_bytes("x")?),
                    13 => format!("{:?}", input.read::<(char, char, u16)>("x")?),
                    14 => format!("{:?}", input.read::<(u64, i8)>("x")?),
                    _ => format!("{:?}", input.read_line("x")?),
                })
            };
            reads.iter().map(|&kind| read(kind).ok()).collect()
        }
    };
}

type Transcript = Vec<Option<String>>;
const WITH_TUNED: fn(io_fast::Scanner, &[u8]) -> Transcript = transcriber!(io_fast);
const WITH_PLAIN: fn(Scanner, &[u8]) -> Transcript = transcriber!(crate);

fn random_text(pieces: usize, rng: &mut Rng) -> Vec<u8> {
    const ODD: [&[u8]; 9] = [
        b"ab",
        b"-",
        b".",
        b"\0",
        b"\xe2\x80",
        b"\xff",
        "é".as_bytes(),
        "\u{feff}".as_bytes(),
        b"\r\n",
    ];
    let rarity = 1 << rng.u32(0..8);
    let mut text = Vec::new();
    for _ in 0..pieces {
        let times = if rng.u8(..30) == 0 { rng.usize(..150) } else { 1 };
        match rng.u32(..2 * rarity) {
            0 => text.extend(rng.choice(ODD).unwrap().repeat(times)),
            1 => text.extend(rng.choice(SEPARATORS).unwrap().repeat(times).bytes()),
            2 => {
                let number = rng.i64(..) >> rng.u32(..64);
                text.extend(format!("{number}{}", rng.choice([" ", "\r\n"]).unwrap()).bytes());
            }
            _ => {
                text.extend(rng.u32(..10_000 >> rng.clone().u32(..14)).to_string().bytes());
                text.extend(rng.choice([" ", " ", "\n", " \n"]).unwrap().repeat(times).bytes());
            }
        }
    }
    text
}

/// Random reads. Most are ones that the plain version answers, so that the walk goes deep.
fn random_reads(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut reads = Vec::new();
    for _ in 0..25 {
        reads.push(rng.u8(..KINDS_OF_READ));
        let is_refused = WITH_PLAIN(Scanner::new(text), &reads).last() == Some(&None);
        if is_refused && rng.u8(..4) > 0 {
            reads.pop();
        }
    }
    reads
}

fn check(text: &[u8], reads: &[u8], next_size: impl FnMut() -> usize) {
    let pieces = Pieces { data: text, next_size: Box::new(next_size) };
    let fast = WITH_TUNED(io_fast::Scanner::new(pieces), reads);
    assert_eq!(fast, WITH_PLAIN(Scanner::new(text), reads), "{reads:?} on {}", text.escape_ascii());
}

fn check_mixture(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    // Some start near the end of the buffer.
    let padding = if seed % 64 == 0 { 65_536 - rng.usize(..200) } else { 0 };
    let text = [vec![b' '; padding], random_text(rng.usize(..200), rng)].concat();
    let reads = random_reads(&text, rng);
    for largest in [1, 7, 100, 1 << 20] {
        check(&text, &reads, || rng.usize(1 + largest / 2..=largest));
    }
}

#[test]
fn mixtures_of_reads_agree() {
    (0..400).for_each(check_mixture);
}

#[test]
fn mixtures_of_reads_agree_over_every_split() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut text = random_text(8, rng);
        text.truncate(9);
        let reads = random_reads(&text, rng);
        for mut cuts in 1_u32 << text.len()..2 << text.len() {
            check(&text, &reads, move || {
                let size = cuts.trailing_zeros() + 1;
                cuts = cuts.checked_shr(size).unwrap_or(0);
                size as usize
            });
        }
    }
}

#[test]
#[ignore = "runs for minutes: use `just fuzz`"]
fn fuzz_mixtures() {
    println!("{} mixtures of reads agreed with the plain version", both::fuzz(check_mixture));
}
