//! The generated inputs, and the programs that are timed on each.

use fastrand::Rng;
use std::io::{Result, Write};
use std::iter::repeat_n;

/// The subject of the workloads that time the library, not a solver.
pub const LIBRARY: &str = "io-fast";

const E18: i128 = 10_i128.pow(18);
const E37: i128 = 10_i128.pow(37);

/// Writes an input of the given size.
type Generator = fn(&mut dyn Write, &mut Rng, usize) -> Result<()>;

/// The programs in `src/bin` that the subject is timed against.
#[derive(Clone, Copy)]
pub enum Rivals {
    /// This baseline of a solver.
    Solver(&'static str),
    /// Plain Rust, on this task.
    Std(&'static str),
    /// Plain Rust and the other libraries, on this task.
    Libraries(&'static str),
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub subject: &'static str,
    pub name: &'static str,
    pub size: usize,
    pub generate: Generator,
    pub rivals: Rivals,
}

#[rustfmt::skip]
pub fn all() -> Vec<Workload> {
    use Rivals::*;
    let on = |subject, name, size, generate: Generator, rivals| Workload { subject, name, size, generate, rivals };
    let encoder = Solver("baseline-pixels");
    let ufo = Solver("baseline-ufo");
    let mut all = vec![
        on("p2556-rle", "80,000 pixels", 10_000, pixels, encoder),
        on("pixel-segments", "10^5 random bytes", 100_000, bytes, encoder),
        on("pixel-segments", "10^7 random bytes", 10_000_000, bytes, encoder),
        on("pixel-segments", "10^7 bytes of 0x55", 10_000_000, stripes, encoder),
        on("pixel-segments", "10^7 bytes, long runs", 10_000_000, long_runs, encoder),
    ];
    for solver in ["ufo-succinct", "p3510-ones"] {
        all.extend([
            on(solver, "10^6 blocks of 1 to 1,000, starting 10", 1_000_000, blocks::<1, 1000>, ufo),
            on(solver, "10^6 blocks of 1 to 1,000, starting 11", 1_000_000, blocks::<2, 1000>, ufo),
            on(solver, "10^6 blocks of 1 to 3, starting 10", 1_000_000, blocks::<1, 3>, ufo),
            on(solver, "10^6 blocks, all 1", 1_000_000, blocks::<1, 1>, ufo),
            on(solver, "10^6 blocks, one in 100 over 65,535", 1_000_000, mixture::<300, 65_536, 100>, ufo),
            on(solver, "10^6 blocks of 1, and one in 11 over 10,000", 1_000_000, mixture::<1, 10_002, 11>, ufo),
        ]);
    }
    all.extend([
        on(LIBRARY, "10^6 integers up to 10^9, kept", 1_000_000, up_to_1e9, Std("kept-i64")),
        on(LIBRARY, "10^6 weighted edges, kept", 1_000_000, edges, Std("edges")),
        on(LIBRARY, "10^6 random u64, kept", 1_000_000, random_u64, Std("kept-u64")),
        on(LIBRARY, "250,000 lines of A+B in i128", 250_000, pairs::<{ -E37 }, E37>, Std("a+b-i128")),
        on(LIBRARY, "10^6 floats with six decimals, kept", 1_000_000, floats::<6>, Std("kept-f64")),
        on(LIBRARY, "4 * 10^6 characters with blanks, kept", 4_000_000, words::<1>, Std("kept-char")),
        on(LIBRARY, "10^6 lines of Q a b, half of them answered", 1_000_000, queries, Std("queries")),
        on(LIBRARY, "10^6 Strings of up to 12 letters, kept", 1_000_000, words::<12>, Std("kept-string")),
        on(LIBRARY, "10^6 command words, each with an integer", 1_000_000, commands, Std("commands")),
        on(LIBRARY, "a grid of 3,000 by 3,000, as Bytes", 3000, grid, Std("grid")),
        on(LIBRARY, "2 * 10^6 integers, each answered YES or NO", 2_000_000, up_to_1e9, Std("yes-no")),
        on(LIBRARY, "printing 500,000 floats with nine decimals", 500_000, count_only, Std("print-9-decimals")),
        on(LIBRARY, "printing 2 * 10^6 floats with 12 decimals", 2_000_000, count_only, Std("print-12-decimals")),
        on(LIBRARY, "printing 2 * 10^6 integers", 2_000_000, count_only, Std("print-integers")),
        on(LIBRARY, "printing 2,000 rows of 2,000 chars with join", 2000, count_only, Std("print-rows")),
        on(LIBRARY, "10^7 words, YES or NO", 10_000_000, yes_or_no, Std("bytes")),
        on(LIBRARY, "10^6 words of up to 100 letters", 1_000_000, words::<100>, Std("bytes")),
        on(LIBRARY, "50,000 words of up to 2,000 letters", 50_000, words::<2000>, Std("bytes")),
        on(LIBRARY, "50 MB in lines of up to 100 letters", 1_000_000, words::<100>, Std("lines")),
        on(LIBRARY, "50 MB in lines of up to 2,000 letters", 50_000, words::<2000>, Std("lines")),
        on(LIBRARY, "2 * 10^6 integers of either sign, with CRLF, kept", 2_000_000, signed_with_crlf, Std("kept-i64")),
        on(LIBRARY, "10^6 floats with six decimals, as f32, kept", 1_000_000, floats::<6>, Std("kept-f32")),
        on(LIBRARY, "10^6 floats with 15 decimals, kept", 1_000_000, floats::<15>, Std("kept-f64")),
        on(LIBRARY, "10^6 words that are not ASCII", 1_000_000, foreign_words, Std("words")),
        on(LIBRARY, "one word of 50 MB", 50_000_000, one_word, Std("words")),
        on(LIBRARY, "10^7 below 256, as u8, kept", 10_000_000, bytes, Libraries("kept-u8")),
        on(LIBRARY, "10^7 below 256, as i64, kept", 10_000_000, bytes, Libraries("kept-i64")),
        on(LIBRARY, "10^7 up to 10^9, as u32, kept", 10_000_000, up_to_1e9, Libraries("kept-u32")),
        on(LIBRARY, "10^7 up to 10^9, as usize, kept", 10_000_000, up_to_1e9, Libraries("kept-usize")),
        on(LIBRARY, "2 * 10^6 u64 of any length, kept", 2_000_000, any_length, Libraries("kept-u64")),
        on(LIBRARY, "10^7 below 256, as i64", 10_000_000, bytes, Libraries("i64")),
        on(LIBRARY, "10^7 up to 10^9, as usize", 10_000_000, up_to_1e9, Libraries("usize")),
        on(LIBRARY, "10^6 lines of A+B, up to 10^18", 1_000_000, pairs::<0, E18>, Libraries("a+b")),
    ]);
    all
}

/// Writes the count, then `size` values.
fn list(
    file: &mut dyn Write,
    count: usize,
    size: usize,
    mut next: impl FnMut() -> u64,
) -> Result<()> {
    write!(file, "{count}\n{}", next())?;
    (1..size).try_for_each(|_| write!(file, " {}", next()))?;
    writeln!(file)
}

fn pixels(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    list(file, 8 * size, size, || rng.u64(..256))
}

fn bytes(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    list(file, size, size, || rng.u64(..256))
}

fn stripes(file: &mut dyn Write, _: &mut Rng, size: usize) -> Result<()> {
    list(file, size, size, || 0x55)
}

fn long_runs(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    let mut pixels = (0..).flat_map(|run| repeat_n(run % 2, rng.usize(128..=2000)));
    list(file, size, size, || pixels.by_ref().take(8).fold(0, |byte, pixel| 2 * byte + pixel))
}

fn blocks<const FIRST: u64, const LONGEST: u64>(
    file: &mut dyn Write,
    rng: &mut Rng,
    size: usize,
) -> Result<()> {
    let mut first = Some(FIRST);
    list(file, size, size, || first.take().unwrap_or_else(|| rng.u64(1..=LONGEST)))
}

/// Blocks of up to `USUAL` digits, of which one in `PERIOD` has a little over `RARE` instead.
fn mixture<const USUAL: u64, const RARE: u64, const PERIOD: u8>(
    file: &mut dyn Write,
    rng: &mut Rng,
    size: usize,
) -> Result<()> {
    let mut first = Some(1);
    let mut block =
        || if rng.u8(..PERIOD) == 0 { RARE + rng.u64(..=64) } else { rng.u64(1..=USUAL) };
    list(file, size, size, || first.take().unwrap_or_else(&mut block))
}

fn up_to_1e9(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    list(file, size, size, || rng.u64(..=1_000_000_000))
}

/// Each length from 1 to 20 digits is equally likely.
fn any_length(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    list(file, size, size, || {
        let smallest = 10_u64.pow(rng.u32(..20));
        rng.u64(smallest..smallest.saturating_mul(10))
    })
}

fn random_u64(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    list(file, size, size, || rng.u64(..))
}

/// Writes the count, then so many lines.
fn lines(file: &mut dyn Write, count: usize, mut next: impl FnMut() -> String) -> Result<()> {
    writeln!(file, "{count}")?;
    (0..count).try_for_each(|_| writeln!(file, "{}", next()))
}

fn pairs<const LEAST: i128, const MOST: i128>(
    file: &mut dyn Write,
    rng: &mut Rng,
    size: usize,
) -> Result<()> {
    lines(file, size, || format!("{} {}", rng.i128(LEAST..=MOST), rng.i128(LEAST..=MOST)))
}

fn signed_with_crlf(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || format!("{}\r", rng.i64(-1_000_000_000..=1_000_000_000)))
}

fn floats<const DECIMALS: usize>(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || format!("{:.DECIMALS$}", 20_000.0 * (rng.f64() - 0.5)))
}

fn two_vertices(rng: &mut Rng) -> String {
    format!("{} {}", rng.u32(1..=200_000), rng.u32(1..=200_000))
}

fn edges(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || format!("{} {}", two_vertices(rng), rng.u32(1..=1_000_000_000)))
}

fn queries(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || format!("{} {}", if rng.bool() { 'Q' } else { 'U' }, two_vertices(rng)))
}

fn commands(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    const WORDS: [&str; 4] = ["push", "pop", "insert", "erase"];
    lines(file, size, || format!("{} {}", WORDS[rng.usize(..4)], rng.u32(1..=1_000_000_000)))
}

fn grid(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || (0..size).map(|_| if rng.bool() { '.' } else { '#' }).collect())
}

fn yes_or_no(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || if rng.bool() { "YES" } else { "NO" }.into())
}

fn words<const LONGEST: usize>(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    lines(file, size, || (0..rng.usize(1..=LONGEST)).map(|_| rng.lowercase()).collect())
}

fn foreign_words(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    const LETTERS: [char; 6] = ['字', '語', 'か', 'な', 'é', 'ж'];
    lines(file, size, || (0..rng.usize(1..=8)).map(|_| LETTERS[rng.usize(..6)]).collect())
}

fn one_word(file: &mut dyn Write, _: &mut Rng, size: usize) -> Result<()> {
    lines(file, 1, || "a".repeat(size))
}

fn count_only(file: &mut dyn Write, _: &mut Rng, size: usize) -> Result<()> {
    writeln!(file, "{size}")
}
