//! What is timed, and the goal for each.

use fastrand::Rng;
use std::io::{Result, Write};
use std::iter::repeat_n;

/// The subject of the workloads that time the library, not a solver.
pub const LIBRARY: &str = "io-fast";

#[derive(Clone, Copy)]
pub enum Goal {
    /// At most this many times the time of an empty Rust program.
    NearEmpty(f64),
    /// At least this many times as fast as the fastest baseline.
    Faster(f64),
}

/// Writes the count, then the values, for an input of the given size.
type Generator = fn(&mut dyn Write, &mut Rng, usize) -> Result<()>;

#[derive(Clone, Copy)]
pub struct Workload {
    pub subject: &'static str,
    pub name: &'static str,
    /// The argument that tells a baseline which problem or type this is.
    pub task: &'static str,
    pub size: usize,
    pub generate: Generator,
    pub goal: Goal,
    pub goal_mib: u64,
}

#[rustfmt::skip]
pub fn all() -> [Workload; 17] {
    use Goal::{Faster, NearEmpty};
    let solver = |subject, name, size, generate, goal, goal_mib| {
        Workload { subject, name, task: subject, size, generate, goal, goal_mib }
    };
    let library = |name, task, size, generate, goal| {
        Workload { subject: LIBRARY, name, task, size, generate, goal: Faster(goal), goal_mib: 3 }
    };
    [
        solver("p2556-rle", "80,000 pixels", 10_000, pixels as Generator, NearEmpty(1.3), 3),
        solver("pixel-segments", "10^5 random bytes", 100_000, bytes, NearEmpty(2.0), 3),
        solver("pixel-segments", "10^7 random bytes", 10_000_000, bytes, Faster(15.0), 14),
        solver("pixel-segments", "10^7 bytes of 0x55", 10_000_000, stripes, Faster(20.0), 14),
        solver("pixel-segments", "10^7 bytes, long runs", 10_000_000, long_runs, Faster(3.5), 14),
        solver("ufo-succinct", "k = 10^6, starting 10", 1_000_000, blocks::<1>, Faster(4.0), 12),
        solver("ufo-succinct", "k = 10^6, starting 11", 1_000_000, blocks::<2>, Faster(3.0), 12),
        solver("ufo-succinct", "k = 10^6, all blocks 1", 1_000_000, ones, Faster(1.5), 12),
        solver("p3510-ones", "k = 10^6, starting 10", 1_000_000, blocks::<1>, Faster(3.0), 12),
        library("10^7 below 256, as u8", "u8", 10_000_000, bytes as Generator, 2.0),
        library("10^7 up to 10^9, as u32", "u32", 10_000_000, up_to_1e9, 2.0),
        library("2 * 10^6 u64 of any length", "u64", 2_000_000, any_length, 2.0),
        library("10^6 lines of A+B", "a+b", 1_000_000, pairs, 2.0),
        library("10^7 below 256, as usize", "usize", 10_000_000, bytes, 1.5),
        library("10^7 below 256, as i64", "i64", 10_000_000, bytes, 1.5),
        library("10^7 up to 10^9, as usize", "usize", 10_000_000, up_to_1e9, 1.5),
        library("10^7 up to 10^9, as i64", "i64", 10_000_000, up_to_1e9, 1.5),
    ]
}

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

fn blocks<const FIRST: u64>(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    let mut first = Some(FIRST);
    list(file, size, size, || first.take().unwrap_or_else(|| rng.u64(1..=1000)))
}

fn ones(file: &mut dyn Write, _: &mut Rng, size: usize) -> Result<()> {
    list(file, size, size, || 1)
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

fn pairs(file: &mut dyn Write, rng: &mut Rng, size: usize) -> Result<()> {
    writeln!(file, "{size}")?;
    let mut term = || rng.u64(..=10_u64.pow(18));
    (0..size).try_for_each(|_| writeln!(file, "{} {}", term(), term()))
}
