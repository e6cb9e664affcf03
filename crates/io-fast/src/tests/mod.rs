//! These are unit tests so that they run on the kernel that checks both kernels.

mod fuzz;
mod messages;
mod scanner;
mod writer;

use crate::Scanner;
use std::io::{self, Read};

/// Hands out `data` in reads of the sizes that `next_size` picks.
struct Pieces<'a, F> {
    data: &'a [u8],
    next_size: F,
}

impl<F: FnMut() -> usize> Read for Pieces<'_, F> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        let len = (self.next_size)().min(space.len());
        self.data.read(&mut space[..len])
    }
}

fn in_pieces<'a>(data: &'a [u8], next_size: impl FnMut() -> usize + 'a) -> Scanner<'a> {
    Scanner::new(Pieces { data, next_size })
}

/// Calls a generic function with each integer type.
macro_rules! for_each_integer {
    ($check:ident $arguments:tt) => {
        for_each_integer!($check $arguments u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize)
    };
    ($check:ident $arguments:tt $($int:ty)+) => {{ $($check::<$int> $arguments;)+ }};
}
use for_each_integer;

/// Numbers around each power of two and of ten, with both signs, up to 2^128.
fn boundary_numbers() -> Vec<String> {
    let powers = (0..128).map(|n| 1_u128 << n).chain((0..39).map(|n| 10_u128.pow(n)));
    let near = powers.flat_map(|power| [power - 1, power, power + 1]).chain([u128::MAX]);
    let digits = near.map(|n| n.to_string()).chain([format!("{}6", u128::MAX / 10)]);
    digits.flat_map(|digits| [format!("-{digits}"), digits]).collect()
}
