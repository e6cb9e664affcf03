//! The search for an input that fails, and then for a shorter one.

use super::SAVED_PREFIX;
use super::cases::{CaseMaker, Made};
use super::sizes::{self, Sizes};
use crate::attempt::Program;
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use judge::cases::Case;
use judge::terminal::{indent, mebibytes, milliseconds, say, warn};
use judge::{Report, Status, Verdict, View, files, fits_screen};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The search for a shorter failure ends after this many inputs in a row that are none.
const MOST_FRUITLESS: usize = 200;

/// An input that fails, which is already saved.
pub struct Failure {
    size: usize,
    input: Vec<u8>,
    /// Empty if no reference gave one.
    answer: Vec<u8>,
    pub report: Report,
    /// Its files, without their suffixes.
    pub stem: PathBuf,
    /// Whether this run made them, and so may remove them.
    is_new: bool,
}

pub struct Hunt<'a> {
    pub solver: &'a Solver,
    pub program: &'a Program<'a>,
    pub maker: CaseMaker<'a>,
    pub seed: u64,
    pub tried: Tried,
}

/// What the solver has been run on.
#[derive(Default)]
pub struct Tried {
    count: u64,
    largest_size: usize,
    /// Whether any input was judged against an answer.
    pub had_answers: bool,
    /// The longest CPU time so far, and the size that took it.
    slowest: (Duration, usize),
    peak_bytes: u64,
    /// What went with the verdict on the largest input that passed with any notes.
    notes: (usize, BTreeSet<String>),
    /// Why the last input that was left out had no answer.
    unanswered: Option<String>,
}

impl Hunt<'_> {
    /// The failure that ended the search, if any.
    pub fn search(
        &mut self,
        fixed_size: Option<usize>,
        budget: Duration,
    ) -> Result<Option<Failure>> {
        let style = ProgressStyle::with_template("{bar:40} {msg}")?;
        let bar = ProgressBar::new(budget.as_millis() as u64).with_style(style);
        // With a stream each, a seed gives the same inputs however the time is shared out.
        let mut rngs = [self.seed, !self.seed].map(Rng::with_seed);
        let (start, mut sizes) = (Instant::now(), Sizes::default());
        while start.elapsed() < budget || fixed_size.is_none() && sizes.is_climbing() {
            let rng = &mut rngs[usize::from(fixed_size.is_none() && sizes.is_turn_of_small())];
            let (began, size) = (Instant::now(), fixed_size.unwrap_or_else(|| sizes.pick(rng)));
            let made = self.maker.make(seed_from(rng), size, u64::MAX)?;
            let is_answered = matches!(made, Made::Case(_));
            if let Some(failure) = self.try_case(made, size)? {
                return Ok(Some(failure));
            }
            sizes.record(size, is_answered, began.elapsed());
            if sizes.answered == 0 && !sizes.is_climbing() {
                break;
            }
            bar.set_position(start.elapsed().as_millis() as u64);
            bar.set_message(format!("{} passed, seed {}", self.tried.count, self.seed));
        }
        if let (0, Some(reason)) = (self.tried.count, &self.tried.unanswered) {
            bail!("no input was answered: {reason}");
        }
        Ok(None)
    }

    /// Judges what was `made` for this `size`. A failure is saved at once, so that nothing can lose
    /// it.
    fn try_case(&mut self, made: Made, size: usize) -> Result<Option<Failure>> {
        let tried = &mut self.tried;
        let case = match made {
            Made::Case(case) => case,
            Made::TooLong => return Ok(None),
            Made::Unanswered(reason) => {
                tried.unanswered = Some(reason);
                return Ok(None);
            }
        };
        let report = self.program.judge(self.maker.rules, &mut self.maker.runner, &case)?;
        ensure!(report.verdict.status() != Status::Unchecked, "{report}");
        tried.count += 1;
        tried.largest_size = tried.largest_size.max(size);
        tried.had_answers |= !case.answers.is_empty();
        if let Some(outcome) = &report.outcome {
            tried.slowest = tried.slowest.max((outcome.cpu_time, size));
            tried.peak_bytes = tried.peak_bytes.max(outcome.peak_bytes);
        }
        // A case with no answer is incomplete if the solver came to its end.
        if ![Verdict::Accepted, Verdict::Incomplete].contains(&report.verdict) {
            return self.save(&case, size, report).map(Some);
        }
        if !report.notes.is_empty() && size >= tried.notes.0 {
            tried.notes = (size, judge::notes([&report]));
        }
        Ok(None)
    }

    fn save(&self, case: &Case, size: usize, report: Report) -> Result<Failure> {
        let answer = case.answers.first().map(fs::read).transpose()?.unwrap_or_default();
        let input = fs::read(&case.input)?;
        // Named by its content, so that it replaces no other case.
        let hash = files::fingerprint([&input, &answer]) >> 24;
        let stem = self.solver.fixtures.join(format!("{SAVED_PREFIX}{hash:010x}"));
        let [input_file, answer_file] = ["in", "out"].map(|suffix| stem.with_extension(suffix));
        let is_new = !input_file.exists();
        if case.answers.is_empty() {
            files::save(&[(input_file, &input)])?;
        } else {
            files::save(&[(answer_file, &answer), (input_file, &input)])?;
        }
        Ok(Failure { size, input, answer, report, stem, is_new })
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
            match made.and_then(|made| self.try_case(made, size)) {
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

    /// Prints its figures and its notes, and gives a line on what was tried.
    pub fn report(&self) -> Result<String> {
        let Tried { count, largest_size, slowest: (time, size), .. } = self.tried;
        let (time, memory) = (milliseconds(time), mebibytes(self.tried.peak_bytes));
        say(format!("slowest: {time}, at size {size}; peak memory: {memory}"))?;
        self.tried.notes.1.iter().try_for_each(say)?;
        self.tried.unanswered.iter().try_for_each(|reason| say(format!("note: {reason}")))?;
        let (generator, seed) = (&self.maker.generator, self.seed);
        Ok(format!("{count} inputs from {generator}, up to size {largest_size}, with seed {seed}"))
    }
}

/// A seed for the generator, which fits a plain `int` of any language.
fn seed_from(rng: &mut Rng) -> u32 {
    rng.u32(..1 << 31)
}

impl Failure {
    fn discard(self) {
        if self.is_new {
            for suffix in ["in", "out"] {
                let _ = fs::remove_file(self.stem.with_extension(suffix));
            }
        }
    }

    pub fn show(&mut self, workspace: &Workspace) -> Result<()> {
        let file = |suffix| workspace.relative(&self.stem.with_extension(suffix)).to_string();
        self.report.name = format!("saved as {}", file("in"));
        say(&self.report)?;
        for (label, bytes, file) in
            [("input", &self.input, file("in")), ("answer", &self.answer, file("out"))]
        {
            if !bytes.is_empty() {
                say(format!("{label}:\n{}", indent(&View::SCREEN.of(bytes))))?;
            }
            if !fits_screen(bytes) {
                say(format!("To see the whole {label}: cat {file}"))?;
            }
        }
        Ok(())
    }
}
