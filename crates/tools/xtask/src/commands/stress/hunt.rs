//! The search for an input that fails, and then for a shorter one.

use super::cases::{CaseMaker, Made, input_of};
use super::failure::Failure;
use super::sizes::{self, Sizes};
use crate::attempt::Program;
use crate::workspace::Solver;
use anyhow::{Result, bail};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use judge::cases::Case;
use judge::terminal::{indent, warn};
use judge::{Report, Status, Verdict};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The search for a shorter failing input ends after this many inputs in a row without one.
const MOST_FRUITLESS: usize = 200;

pub struct Hunt<'a> {
    pub solver: &'a Solver,
    pub program: &'a Program<'a>,
    /// The build of `short.rs`, if that is the file to paste. It must pass each input too.
    pub short: Option<PathBuf>,
    pub maker: CaseMaker<'a>,
    pub seed: u64,
    pub tried: Tried,
}

/// What the solver has been run on. Only different inputs count.
#[derive(Default)]
pub struct Tried {
    /// How many outputs were judged, against an answer or by a checker or an interactor.
    pub checked: u64,
    /// How many runs were watched only for RE, TLE and MLE.
    pub unchecked: u64,
    pub largest_size: usize,
    /// Whether any input was judged against an answer.
    pub had_answers: bool,
    /// The longest CPU time so far, and the size that took it.
    pub slowest: (Duration, usize),
    pub peak_bytes: u64,
    /// The notes on the largest passing input that had any, and the size of that input.
    pub notes: (usize, BTreeSet<String>),
    /// The reason why the reference or the generator last gave up on a size.
    pub unanswered: Option<String>,
}

impl Hunt<'_> {
    /// Tries inputs of `fixed_size`, or else of the sizes that [`Sizes`] picks. Gives the failure
    /// that ended the search, if any.
    pub fn search(
        &mut self,
        fixed_size: Option<usize>,
        budget: Duration,
    ) -> Result<Option<Failure>> {
        let style = ProgressStyle::with_template("{bar:40} {msg}")?;
        let bar = ProgressBar::new(budget.as_millis() as u64).with_style(style);
        // With a stream for each size, a seed gives the same inputs however the time is shared out.
        let mut streams = BTreeMap::new();
        let (start, mut end, mut sizes) = (Instant::now(), budget, Sizes::default());
        while let Some(size) = fixed_size.or(sizes.pick()).filter(|_| start.elapsed() < end) {
            let is_first = streams.is_empty();
            let new_stream = || Rng::with_seed(self.seed ^ (size as u64) << 32);
            let seed = seed_from(streams.entry(size).or_insert_with(new_stream));
            let is_exploring = if fixed_size.is_some() { is_first } else { sizes.is_climbing() };
            let began = Instant::now();
            let made = self.maker.make(seed, size, u64::MAX)?;
            let is_answered = made.is_answered();
            if let Some(failure) = self.try_case(made, size, fixed_size.is_some())? {
                return Ok(Some(failure));
            }
            if fixed_size.is_none() {
                sizes.record(size, is_answered, began.elapsed());
            }
            // However long it takes to find what the reference can answer, half the time is left.
            if is_exploring {
                end = end.max(start.elapsed() + budget / 2);
            }
            bar.set_position(start.elapsed().as_millis() as u64);
            bar.set_message(format!("{} passed, seed {}", self.tried.count(), self.seed));
        }
        Ok(None)
    }

    /// Judges what was `made` for this `size`. An input that the reference cannot answer is run
    /// only if the size `is_fixed`. A failure is saved at once, so that nothing can lose it.
    fn try_case(&mut self, made: Made, size: usize, is_fixed: bool) -> Result<Option<Failure>> {
        let (case, is_checked) = match made {
            Made::Case(case) => {
                (case, self.maker.reference.is_some() || !self.maker.rules.needs_answers())
            }
            Made::Unanswered { case, reason, was_slow } if is_fixed => {
                // Waiting for the reference again would leave the solver no time.
                self.maker.refusal = was_slow.then(|| reason.clone());
                self.tried.unanswered = Some(reason);
                (case, false)
            }
            Made::Unanswered { reason, .. } | Made::NoInput(reason) => {
                self.tried.unanswered = Some(reason);
                return Ok(None);
            }
            Made::Skipped { .. } => return Ok(None),
        };
        let mut report = self.program.judge(self.maker.rules, &mut self.maker.runner, &case)?;
        self.tried.add(&case, size, is_checked, &report);
        if let Some(short) = &self.short
            && !is_failure(&report, is_checked)
        {
            report = self.maker.rules.judge(&mut self.maker.runner, short, &case)?;
            report.notes.push("this is the run of short.rs, which is the file to paste".into());
        }
        if !is_failure(&report, is_checked) {
            return Ok(None);
        } else if report.verdict.status() == Status::Unchecked {
            bail!("{report}{}\noutput:\n{}", input_of(&case)?, indent(&report.shown_output));
        }
        Failure::save(self.solver, &case, size, report).map(Some)
    }

    /// Looks for shorter failures, for `budget` at most, and keeps the shortest.
    pub fn shrink(&mut self, mut best: Failure, budget: Duration) -> Failure {
        let bar =
            ProgressBar::new_spinner().with_message("found a failure; looking for a smaller one");
        let (start, mut rng, mut fruitless) = (Instant::now(), Rng::with_seed(self.seed), 0);
        while fruitless < MOST_FRUITLESS && start.elapsed() < budget {
            bar.tick();
            // Most faults show at a tiny size too, and some only near the size that showed them.
            let size = if fruitless % 2 == 0 {
                sizes::up_to(best.size, rng.f64())
            } else {
                best.size + 1 - sizes::up_to(best.size.div_ceil(2) + 1, rng.f64()).min(best.size)
            };
            let made = self.maker.make(seed_from(&mut rng), size, best.input.len() as u64);
            fruitless += 1;
            match made.and_then(|made| self.try_case(made, size, false)) {
                Ok(Some(shorter)) => {
                    std::mem::replace(&mut best, shorter).discard();
                    fruitless = 0;
                }
                Ok(None) => {}
                Err(error) => {
                    bar.suspend(|| {
                        warn(format!("the search for a smaller failure stopped: {error:#}"))
                    });
                    break;
                }
            }
        }
        best
    }
}

impl Tried {
    /// How many inputs the solver has been run on.
    pub fn count(&self) -> u64 {
        self.checked + self.unchecked
    }

    fn add(&mut self, case: &Case, size: usize, is_checked: bool, report: &Report) {
        if is_checked {
            self.checked += 1;
        } else {
            self.unchecked += 1;
        }
        self.largest_size = self.largest_size.max(size);
        self.had_answers |= !case.answers.is_empty();
        if let Some(outcome) = &report.outcome {
            self.slowest = self.slowest.max((outcome.cpu_time, size));
            self.peak_bytes = self.peak_bytes.max(outcome.peak_bytes);
        }
        if report.passed() && !report.notes.is_empty() && size >= self.notes.0 {
            self.notes = (size, judge::notes([report]));
        }
    }
}

/// Unless the output `is_checked`, only a run that does not come to its end fails.
fn is_failure(report: &Report, is_checked: bool) -> bool {
    match report.verdict {
        Verdict::Accepted | Verdict::Incomplete => false,
        Verdict::WrongAnswer | Verdict::Unchecked => is_checked,
        _ => true,
    }
}

/// A seed for the generator, which fits a plain `int` of any language.
fn seed_from(rng: &mut Rng) -> u32 {
    rng.u32(..1 << 31)
}
