//! These are unit tests so that, with the feature `simd`, each call of the kernel is checked
//! against the portable one. `.ci/run` also runs them with no feature, as a `submit.rs` has it.

#[cfg(feature = "simd")]
mod lists;
#[cfg(feature = "help")]
mod messages;
mod mixtures;
mod numbers;
mod quick_ways;
mod scanner;
mod text;
mod writer;

use crate::{Scanner, Writer};
use std::io::{self, Read};
use std::time::{Duration, Instant};

/// Gives one scripted result a read, and fails the test if it is asked for more.
pub struct Script(pub Vec<io::Result<&'static [u8]>>);

impl Read for Script {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "the scanner waited for input that it does not need");
        self.0.remove(0)?.read(space)
    }
}

pub fn written(write: impl FnOnce(&mut Writer)) -> String {
    let mut text = Vec::new();
    write(&mut Writer::new(&mut text));
    String::from_utf8(text).unwrap()
}

/// Calls `check` with fresh seeds for as long as `just fuzz` says, and counts them.
pub fn fuzz(check: impl Fn(u64)) -> usize {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(600, |text| text.parse().unwrap());
    // Two tests fuzz, one after the other.
    let start = Instant::now();
    let time = Duration::from_secs(seconds) / 2;
    (fastrand::u64(..1 << 60)..).take_while(|_| start.elapsed() < time).map(check).count()
}

/// Hands out `data` in reads of the sizes that `next_size` picks.
pub struct Pieces<'a> {
    pub data: &'a [u8],
    /// Boxed, since each new type of reader takes long to compile.
    pub next_size: Box<dyn FnMut() -> usize + 'a>,
}

impl Read for Pieces<'_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        let len = (self.next_size)().min(space.len());
        self.data.read(&mut space[..len])
    }
}

pub fn in_pieces<'a>(data: &'a [u8], next_size: impl FnMut() -> usize + 'a) -> Scanner<'a> {
    Scanner::new(Pieces { data, next_size: Box::new(next_size) })
}

/// Calls a generic function with each integer type.
macro_rules! for_each_integer {
    ($check:ident $arguments:tt) => {
        for_each_integer!($check $arguments u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize)
    };
    ($check:ident $arguments:tt $($int:ty)+) => {{ $($check::<$int> $arguments;)+ }};
}
pub(crate) use for_each_integer;

/// Numbers around each power of two and of ten, with both signs, up to 2^128.
pub fn boundary_numbers() -> Vec<String> {
    let powers = (0..128).map(|n| 1_u128 << n).chain((0..39).map(|n| 10_u128.pow(n)));
    let near = powers.flat_map(|power| [power - 1, power, power + 1]).chain([u128::MAX]);
    let digits = near.map(|n| n.to_string()).chain([format!("{}6", u128::MAX / 10)]);
    digits.flat_map(|digits| [format!("-{digits}"), digits]).collect()
}
