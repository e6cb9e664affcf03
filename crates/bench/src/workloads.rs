//! What is timed.

use fastrand::Rng;
use std::io::{Result, Write};
use std::iter::repeat_n;

/// The subject of the workloads that time the library, not a solver.
pub const LIBRARY: &str = "io-fast";

const E18: i64 = 10_i64.pow(18);

/// Writes an input of the given size.
type Generator = fn(&mut dyn Write, &mut Rng, usize) -> Result<()>;

/// Which programs take part.
#[derive(Clone, Copy)]
pub enum Field {
    /// A solver's builds, and this baseline.
    Solver(&'static str),
    /// `read` and the other libraries, on this task.
    Numbers(&'static str),
    /// `read_vec` and the other libraries, on this task.
    List(&'static str),
    /// The plain io-fast and plain Rust, on this task.
    Plain(&'static str),
    Words,
    Lines,
    Decimals,
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub subject: &'static str,
    pub name: &'static str,
    pub size: usize,
    pub generate: Generator,
    pub field: Field,
}

#[rustfmt::skip]
pub fn all() -> Vec<Workload> {
    use Field::*;
    let on = |subject, name, size, generate: Generator, field| Workload { subject, name, size, generate, field };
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
        on(LIBRARY, "10^7 below 256, as u8, kept", 10_000_000, bytes, List("kept-u8")),
        on(LIBRARY, "10^7 below 256, as i64, kept", 10_000_000, bytes, List("kept-i64")),
        on(LIBRARY, "10^7 up to 10^9, as u32, kept", 10_000_000, up_to_1e9, List("kept-u32")),
        on(LIBRARY, "10^7 up to 10^9, as usize, kept", 10_000_000, up_to_1e9, List("kept-usize")),
        on(LIBRARY, "2 * 10^6 u64 of any length, kept", 2_000_000, any_length, List("kept-u64")),
        on(LIBRARY, "10^7 below 256, as i64", 10_000_000, bytes, Numbers("i64")),
        on(LIBRARY, "10^7 up to 10^9, as usize", 10_000_000, up_to_1e9, Numbers("usize")),
        on(LIBRARY, "10^6 lines of A+B", 1_000_000, pairs::<0, E18>, Numbers("a+b")),
        on(LIBRARY, "plain: 2 * 10^6 up to 10^9, summed", 2_000_000, up_to_1e9, Plain("kept-i64")),
        on(LIBRARY, "plain: the same, printed back", 2_000_000, up_to_1e9, Plain("echo")),
        on(LIBRARY, "plain: 10^6 lines of A+B, up to 200,000", 1_000_000, pairs::<0, 200_000>, Plain("a+b")),
        on(LIBRARY, "plain: the same, up to 10^18", 1_000_000, pairs::<0, E18>, Plain("a+b")),
        on(LIBRARY, "plain: the same, of either sign", 1_000_000, pairs::<{ -E18 }, E18>, Plain("a+b")),
        on(LIBRARY, "10^7 words, YES or NO", 10_000_000, yes_or_no, Words),
        on(LIBRARY, "10^6 words of up to 100 letters", 1_000_000, words::<100>, Words),
        on(LIBRARY, "50,000 words of up to 2,000 letters", 50_000, words::<2000>, Words),
        on(LIBRARY, "50 MB of text in lines of up to 100", 1_000_000, words::<100>, Lines),
        on(LIBRARY, "50 MB of text in lines of up to 2,000", 50_000, words::<2000>, Lines),
        on(LIBRARY, "2 * 10^6 decimals, 12 places", 2_000_000, count_only, Decimals),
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

fn pairs<const LEAST: i64, const MOST: i64>(
    file: &mut dyn Write,
    rng: &mut Rng,
    size: usize,
) -> Result<()> {
    writeln!(file, "{size}")?;
    let mut term = || rng.i64(LEAST..=MOST);
    (0..size).try_for_each(|_| writeln!(file, "{} {}", term(), term()))
}

fn yes_or_no(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    writeln!(file, "{size}")?;
    (0..size).try_for_each(|_| writeln!(file, "{}", if rng.bool() { "YES" } else { "NO" }))
}

/// One to a line.
fn words<const LONGEST: usize>(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    writeln!(file, "{size}")?;
    (0..size).try_for_each(|_| {
        let word: String = (0..rng.usize(1..=LONGEST)).map(|_| rng.lowercase()).collect();
        writeln!(file, "{word}")
    })
}

fn count_only(file: &mut dyn Write, _: &mut Rng, size: usize) -> Result<()> {
    writeln!(file, "{size}")
}
