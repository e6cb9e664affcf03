//! Shapes of blocks for the UFO solvers, among which the slowest is searched for.

use fastrand::Rng;
use std::ops::RangeInclusive;

/// The statement's bounds.
pub const BLOCKS: usize = 1_000_000;
const BITS: u64 = 1_000_000_000;
const SHORT: [RangeInclusive<u64>; 5] = [1..=1, 2..=2, 1..=2, 1..=3, 3..=9];
const LONG: [RangeInclusive<u64>; 4] = [1..=20, 1..=1000, 1000..=1990, 10_002..=10_100];

/// Each block is from `rare` with this `chance`, and otherwise from `usual`.
pub struct Shape {
    first: u64,
    usual: RangeInclusive<u64>,
    rare: RangeInclusive<u64>,
    chance: f64,
}

/// Plain ranges, and then mixtures of two.
pub fn all() -> Vec<Shape> {
    let plain = |first, usual: RangeInclusive<u64>| Shape {
        first,
        rare: usual.clone(),
        usual,
        chance: 0.0,
    };
    let ranges = || [1..=1000, 1..=1990, 1000..=1000, 1..=100].into_iter().chain(SHORT);
    let mut shapes: Vec<_> = [1, 2]
        .into_iter()
        .flat_map(|first| ranges().map(move |range| plain(first, range)))
        .collect();
    shapes.push(Shape { first: 1, usual: 1..=300, rare: 65_536..=65_600, chance: 0.01 });
    for usual in [1..=1, 1..=3, 3..=9, 1..=1000] {
        for rare in LONG.into_iter().chain([65_536..=65_600]).filter(|rare| *rare != usual) {
            // As often as the bounds allow, up to a half.
            let mean = |range: &RangeInclusive<u64>| (range.start() + range.end()) as f64 / 2.0;
            let room = 0.97 * (BITS / BLOCKS as u64) as f64 - mean(&usual);
            let chance = (room / (mean(&rare) - mean(&usual)).abs()).min(0.5);
            shapes.push(Shape { first: 1, usual: usual.clone(), rare, chance });
        }
    }
    shapes
}

impl Shape {
    pub fn name(&self) -> String {
        let Shape { first, usual, rare, chance } = self;
        let mixture = (*chance > 0.0).then(|| format!(", {:.1}% of {rare:?}", 100.0 * chance));
        format!(
            "{usual:?}{}, starting {}",
            mixture.unwrap_or_default(),
            if *first == 1 { 10 } else { 11 }
        )
    }

    pub fn blocks(&self) -> Vec<u64> {
        let mut rng = Rng::with_seed(1);
        let block = |_| {
            let range = if rng.f64() < self.chance { &self.rare } else { &self.usual };
            rng.u64(range.clone())
        };
        [self.first].into_iter().chain((1..BLOCKS).map(block)).collect()
    }
}

#[test]
fn every_shape_is_within_the_statement_s_bounds() {
    for shape in all() {
        assert!(shape.blocks().iter().sum::<u64>() <= BITS, "{}", shape.name());
    }
}
