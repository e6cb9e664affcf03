//! Which size to try next.
//!
//! The sizes first climb to the largest that gets an answer, whatever that costs. After that, two
//! thirds of the time go to small inputs, which are quick and show most faults.

use fastrand::Rng;
use std::time::Duration;

/// Large enough for an input to outgrow the scanner's buffer.
const LARGEST: usize = 40_000;
const LARGEST_SMALL: usize = 32;
const CLIMB_FACTOR: usize = 4;

pub struct Sizes {
    /// The largest size that has had an answer.
    pub answered: usize,
    /// The smallest size above that which has had none.
    unanswered: Option<usize>,
    /// The next size of the climb, until that is over.
    climb: Option<usize>,
    /// A busy machine may have held up the climb, so each of its sizes gets a second try.
    is_second_try: bool,
    time_on_small: Duration,
    time_on_large: Duration,
}

impl Sizes {
    pub fn new() -> Self {
        Sizes {
            answered: 0,
            unanswered: None,
            climb: Some(1),
            is_second_try: false,
            time_on_small: Duration::ZERO,
            time_on_large: Duration::ZERO,
        }
    }

    pub fn is_climbing(&self) -> bool {
        self.climb.is_some()
    }

    pub fn is_turn_of_small(&self) -> bool {
        !self.is_climbing() && self.time_on_small < 2 * self.time_on_large
    }

    pub fn next(&mut self, rng: &mut Rng) -> usize {
        let answered = self.answered;
        match (self.climb, self.unanswered) {
            (Some(size), _) => size,
            _ if self.is_turn_of_small() => up_to(answered.min(LARGEST_SMALL), rng.f64()),
            (_, Some(above)) if above > answered + 1 + answered / 8 => answered.midpoint(above),
            // Now and then the bound is tested again, in case it was only a stall.
            (_, Some(_)) if rng.u8(..8) == 0 => {
                self.unanswered = None;
                LARGEST.min(2 * answered)
            }
            (_, None) if answered < LARGEST => LARGEST.min(CLIMB_FACTOR * answered),
            _ => up_to(answered, 1.0 - 0.7 * rng.f64()),
        }
    }

    /// Notes what came of the last size.
    pub fn record(&mut self, size: usize, is_answered: bool, time: Duration) {
        if self.is_turn_of_small() {
            self.time_on_small += time;
        } else {
            self.time_on_large += time;
        }
        if is_answered {
            self.answered = self.answered.max(size);
        } else if size > self.answered {
            self.unanswered = Some(size);
        }
        self.unanswered.take_if(|above| *above <= self.answered);
        self.is_second_try = !is_answered && !self.is_second_try;
        if self.is_climbing() && !self.is_second_try {
            self.climb = (is_answered && size < LARGEST).then(|| LARGEST.min(CLIMB_FACTOR * size));
        }
    }
}

/// A size from 1 to `largest`, as `fraction` goes from 0 to 1. Each doubling has an equal share.
pub fn up_to(largest: usize, fraction: f64) -> usize {
    (((largest + 1) as f64).powf(fraction) as usize).min(largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes of a run of ten seconds, in which each input takes `each_ms`.
    fn run(each_ms: u64, mut is_answered: impl FnMut(usize) -> bool) -> Vec<usize> {
        let (mut sizes, mut rng) = (Sizes::new(), Rng::with_seed(1));
        let step = |_| {
            let size = sizes.next(&mut rng);
            sizes.record(size, is_answered(size), Duration::from_millis(each_ms));
            size
        };
        (0..10_000 / each_ms).map(step).collect()
    }

    #[test]
    fn large_sizes_come_early_and_small_ones_take_most_of_the_time() {
        for each_ms in [10, 400] {
            let sizes = run(each_ms, |_| true);
            assert!(sizes[..10].contains(&40_000));
            assert!(2 * sizes.iter().filter(|&&size| size <= 32).count() > sizes.len());
        }
    }

    #[test]
    fn a_stall_caps_nothing_for_good_and_a_real_bound_is_neared() {
        for stall in [3..4, 3..9] {
            let mut counts = 0..;
            assert!(run(10, |_| !stall.contains(&counts.next().unwrap())).contains(&40_000));
        }
        let sizes = run(10, |size| size <= 1000);
        assert!(sizes.iter().any(|size| (850..=1000).contains(size)));
        assert!(5 * sizes.iter().filter(|&&size| size > 1000).count() < sizes.len());
    }
}
