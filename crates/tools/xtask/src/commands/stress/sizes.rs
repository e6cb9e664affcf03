//! Which size to try next.
//!
//! The sizes first climb in small steps, until one gets no answer. The remaining time is shared
//! among the sizes that got one. Those from 3 to 20 get three quarters of it, since they are quick
//! and show most faults.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

/// The sizes of the climb. A brute force is usually exponential, so the steps stay small up to 64.
const CLIMB: [usize; 26] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 18, 22, 27, 33, 41, 51, 64, 256, 1024, 4096, 16_384,
    65_536, LARGEST,
];
/// The last size of the climb.
pub const LARGEST: usize = 200_000;
/// The sizes that get most of the time.
pub const SMALL: RangeInclusive<usize> = 3..=20;
/// The small sizes together get this many times as long as the others.
const SHARE_OF_SMALL: u32 = 3;

/// What is known of the sizes so far.
pub struct Sizes {
    /// The steps of the climb that are still to come.
    climb: &'static [usize],
    /// The time spent on each size that gets an answer.
    spent: BTreeMap<usize, Duration>,
    /// The time spent on the small sizes since the climb ended.
    on_small: Duration,
    /// The time spent on the other sizes since the climb ended.
    on_others: Duration,
}

impl Default for Sizes {
    fn default() -> Self {
        let (on_small, on_others) = Default::default();
        Sizes { climb: &CLIMB, spent: BTreeMap::new(), on_small, on_others }
    }
}

impl Sizes {
    /// Whether the climb is still going on.
    pub fn is_climbing(&self) -> bool {
        !self.climb.is_empty()
    }

    /// The size to try now: the next step of the climb, or else the one that is owed the most time.
    /// It is `None` if no size gets an answer.
    pub fn pick(&self) -> Option<usize> {
        let (small, others): (Vec<_>, Vec<_>) =
            self.spent.iter().partition(|(size, _)| SMALL.contains(size));
        let is_turn_of_small =
            !small.is_empty() && self.on_small <= SHARE_OF_SMALL * self.on_others;
        let group = if is_turn_of_small { small } else { others };
        let least_tried = group.into_iter().min_by_key(|(_, time)| **time).map(|(size, _)| size);
        self.climb.first().or(least_tried).copied()
    }

    /// Notes what came of the `size` that was picked last.
    pub fn record(&mut self, size: usize, is_answered: bool, time: Duration) {
        if !is_answered && (self.is_climbing() || size > *SMALL.end()) {
            // A large size may have been answered only because the generator made a small input.
            self.climb = &[];
            return self.spent.retain(|&answered, _| answered < size);
        } else if self.is_climbing() {
            self.climb = &self.climb[1..];
            // The small sizes that the climb steps over count as having taken as long as this one.
            for smaller in SMALL.filter(|&smaller| smaller < size) {
                self.spent.entry(smaller).or_insert(time);
            }
        } else if SMALL.contains(&size) {
            self.on_small += time;
        } else {
            self.on_others += time;
        }
        *self.spent.entry(size).or_default() += time;
    }
}

/// A size from 1 to `largest`, as `fraction` goes from 0 to 1. Each doubling has an equal share.
pub fn up_to(largest: usize, fraction: f64) -> usize {
    (((largest + 1) as f64).powf(fraction) as usize).min(largest)
}
