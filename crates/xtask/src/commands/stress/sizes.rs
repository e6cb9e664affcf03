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

/// What is known of the sizes so far.
#[derive(Default)]
pub struct Sizes {
    /// The largest size that has had an answer.
    pub answered: usize,
    /// The smallest size above that which has had none.
    unanswered: Option<usize>,
    has_climbed: bool,
    /// A busy machine may have held up the climb, so each of its sizes gets a second try.
    is_second_try: bool,
    time_on_small: Duration,
    time_on_large: Duration,
}

impl Sizes {
    /// Whether the first climb is still going on.
    pub fn is_climbing(&self) -> bool {
        !self.has_climbed
    }

    /// Whether the next size is a small one.
    pub fn is_turn_of_small(&self) -> bool {
        !self.is_climbing() && self.time_on_small < 2 * self.time_on_large
    }

    /// The size to try now.
    pub fn pick(&mut self, rng: &mut Rng) -> usize {
        let answered = self.answered;
        match self.unanswered {
            _ if self.is_climbing() => (CLIMB_FACTOR * answered).clamp(1, LARGEST),
            _ if self.is_turn_of_small() => up_to(answered.min(LARGEST_SMALL), rng.f64()),
            Some(above) if above > answered + 1 + answered / 8 => answered.midpoint(above),
            // Now and then the bound is tested again, in case it was only a stall.
            Some(_) if rng.u8(..8) == 0 => {
                self.unanswered = None;
                LARGEST.min(2 * answered)
            }
            None if answered < LARGEST => LARGEST.min(CLIMB_FACTOR * answered),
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
        self.has_climbed |= self.answered >= LARGEST || !is_answered && !self.is_second_try;
    }
}

/// A size from 1 to `largest`, as `fraction` goes from 0 to 1. Each doubling has an equal share.
pub fn up_to(largest: usize, fraction: f64) -> usize {
    (((largest + 1) as f64).powf(fraction) as usize).min(largest)
}
