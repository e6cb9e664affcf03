//! The scanner against a naive model, on random mixtures of reads.

use super::numbers::{MARK, SEPARATORS};
use super::{fuzz, in_pieces};
use crate::{Result, Scanner};
use fastrand::Rng;
use std::fmt::Debug;
use std::str::{self, FromStr};

const KINDS_OF_READ: u8 = 14;

fn shown(value: impl Debug) -> String {
    format!("{value:?}")
}

/// What one read of this `kind` gives.
fn read(input: &mut Scanner, kind: u8) -> Result<String> {
    Ok(match kind {
        0 => shown(input.read::<i64>("x")?),
        1 => shown(input.read::<(f32, f64)>("x")?),
        2 => shown(input.read::<char>("x")?),
        3 => shown(input.read::<[String; 2]>("x")?),
        4 => shown(input.read_bytes("x")?),
        5 => shown(input.read_vec::<u16>("x", 32)?),
        6 => shown(input.read_vec_in("x", 3, 0..9000)?),
        7 => shown(input.read::<(char, char, u16)>("x")?),
        8 => shown(input.read::<(u64, i8)>("x")?),
        9 | 10 => shown(input.has_more()?),
        11 => shown(input.read_line_bytes("x")?),
        _ => shown(input.read_line("x")?),
    })
}

/// The documented rules, on a text that is all there. `None` is a refusal.
#[derive(Clone)]
struct Model<'a> {
    rest: &'a [u8],
    is_inside_line: bool,
}

impl<'a> Model<'a> {
    /// The same reads as the function `read` has.
    fn read(&mut self, kind: u8) -> Option<String> {
        Some(match kind {
            0 => shown(self.number::<i64>()?),
            1 => {
                let single = self.number::<f32>().filter(|it| it.is_finite())?;
                shown((single, self.number::<f64>().filter(|it| it.is_finite())?))
            }
            2 => shown(self.character()?),
            3 => shown([self.word()?, self.word()?]),
            4 => shown(self.token()?),
            5 => shown((0..32).map(|_| self.number()).collect::<Option<Vec<u16>>>()?),
            6 => {
                let list = (0..3).map(|_| self.number().filter(|it| (0..9000).contains(it)));
                shown(list.collect::<Option<Vec<i32>>>()?)
            }
            7 => shown((self.character()?, self.character()?, self.number::<u16>()?)),
            8 => shown((self.number::<u64>()?, self.number::<i8>()?)),
            9 | 10 => shown(self.clone().token().is_some()),
            11 => shown(self.line()?),
            _ => shown(str::from_utf8(self.line()?).ok()?),
        })
    }

    fn take(&mut self, len: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn skip_to_token(&mut self) {
        let skipped = || SEPARATORS.iter().map(|it| it.as_bytes()).chain([MARK]);
        while let Some(blank) = skipped().find(|it| self.rest.starts_with(it)) {
            self.take(blank.len());
        }
        self.is_inside_line = true;
    }

    fn token(&mut self) -> Option<&'a [u8]> {
        self.skip_to_token();
        let ends =
            |&at: &usize| SEPARATORS.iter().any(|it| self.rest[at..].starts_with(it.as_bytes()));
        let len = (0..self.rest.len()).find(ends).unwrap_or(self.rest.len());
        (len > 0).then(|| self.take(len))
    }

    fn word(&mut self) -> Option<&'a str> {
        str::from_utf8(self.token()?).ok()
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    fn character(&mut self) -> Option<char> {
        self.skip_to_token();
        match (1..=4).find_map(|len| str::from_utf8(self.rest.get(..len)?).ok()) {
            Some(first) => str::from_utf8(self.take(first.len())).ok()?.parse().ok(),
            None => self.token().and(None),
        }
    }

    fn line(&mut self) -> Option<&'a [u8]> {
        let line = self.take(self.rest.split_inclusive(|&it| it == b'\n').next()?.len());
        let has_token = Model { rest: line, ..*self }.token().is_some();
        if std::mem::take(&mut self.is_inside_line) && !has_token {
            return self.line();
        }
        let line = line.strip_prefix(MARK).unwrap_or(line);
        if line.is_empty() || line == b"\x1a" {
            return None;
        }
        let line = line.strip_suffix(b"\n").or(line.strip_suffix(b"\x1a")).unwrap_or(line);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }
}

fn random_text(pieces: usize, rng: &mut Rng) -> Vec<u8> {
    const ODD: [&[u8]; 10] = [
        b"\x7f",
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

/// Random kinds of read, with what each must give. Most are answered, so that the walk goes deep.
fn random_reads(text: &[u8], rng: &mut Rng) -> Vec<(u8, Option<String>)> {
    let (mut model, mut reads) = (Model { rest: text, is_inside_line: false }, Vec::new());
    for _ in 0..25 {
        let kind = rng.u8(..KINDS_OF_READ);
        if model.clone().read(kind).is_some() || rng.u8(..4) == 0 {
            reads.push((kind, model.read(kind)));
        }
    }
    reads
}

fn check(text: &[u8], reads: &[(u8, Option<String>)], next_size: impl FnMut() -> usize) {
    let input = &mut in_pieces(text, next_size);
    let got: Vec<_> = reads.iter().map(|&(kind, _)| (kind, read(input, kind).ok())).collect();
    assert_eq!(got, reads, "{}", text.escape_ascii());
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
    println!("{} mixtures of reads agreed with the model", fuzz(check_mixture));
}
