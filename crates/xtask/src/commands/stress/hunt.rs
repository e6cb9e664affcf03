//! The search for an input that fails, and then for a shorter one.

use super::SAVED_PREFIX;
use super::reference::{Made, Reference};
use crate::attempt::Program;
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use judge::cases::Case;
use judge::runner::Runner;
use judge::terminal::{indent, mebibytes, milliseconds, say, warn};
use judge::{Report, Rules, Status, files, fits_screen, screenful};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Large enough for an input to outgrow the scanner's buffer.
const LARGEST_SIZE: usize = 40_000;
/// So many inputs come first, with sizes that rise from 1.
const RISING_INPUTS: usize = 24;
/// After this many inputs that cannot be judged, the next will hardly be better.
const MOST_ERRORS_IN_A_ROW: usize = 20;
/// A shorter failure is looked for at this many sizes at least, however slow the programs are.
const FEWEST_SIZES: u32 = 8;

/// An input that fails, which is already saved.
pub struct Failure {
    size: usize,
    input: Vec<u8>,
    /// Empty if a checker or an interactor decided alone.
    answer: Vec<u8>,
    pub report: Report,
    /// Its files, without their suffixes.
    pub stem: PathBuf,
    /// Whether this run made them, and so may remove them.
    is_new: bool,
}

pub struct Hunt<'a> {
    solver: &'a Solver,
    program: &'a Program<'a>,
    runner: Runner,
    reference: &'a Reference,
    rules: &'a Rules,
    seed: u64,
    rng: Rng,
    /// The largest size to try, which falls whenever the reference is too slow.
    largest: usize,
    pub passed: u64,
    /// The longest CPU time so far, and the size that took it.
    slowest: (Duration, usize),
    peak_bytes: u64,
    /// What went with the verdict on the largest input that passed with any notes.
    notes: (usize, BTreeSet<String>),
    /// Whether any input was judged against an answer.
    had_answers: bool,
}

impl<'a> Hunt<'a> {
    pub fn new(
        solver: &'a Solver,
        program: &'a Program<'a>,
        rules: &'a Rules,
        reference: &'a Reference,
        runner: Runner,
        seed: u64,
    ) -> Self {
        Hunt {
            solver,
            program,
            runner,
            reference,
            rules,
            seed,
            rng: Rng::with_seed(seed),
            largest: LARGEST_SIZE,
            passed: 0,
            slowest: Default::default(),
            peak_bytes: 0,
            notes: Default::default(),
            had_answers: false,
        }
    }

    /// The failure that ended the search, if any. A program that a key names must never fail.
    /// One in `crates/reference` may, which is an error only if no failure is found.
    pub fn search(
        &mut self,
        fixed_size: Option<usize>,
        budget: Duration,
    ) -> Result<Option<Failure>> {
        let style = ProgressStyle::with_template("{bar:40} {msg}")?;
        let bar = ProgressBar::new(budget.as_millis() as u64).with_style(style);
        let problem = &self.solver.problem;
        let has_keys = problem.reference.is_some() || problem.generator.is_some();
        let most_errors = if has_keys { 0 } else { MOST_ERRORS_IN_A_ROW };
        let (start, mut first_error, mut errors_in_a_row) = (Instant::now(), None, 0);
        for index in (0..).take_while(|_| start.elapsed() < budget) {
            let size = fixed_size.unwrap_or_else(|| self.size_of(index));
            let result = match self.make_case(size) {
                Ok(Made::Case(case)) => self.try_case(case, size, usize::MAX),
                Ok(Made::TooSlow(program)) => {
                    let slow = format!("{program} is too slow at size {size}");
                    ensure!(size > 1, "{slow}, or hangs");
                    ensure!(
                        fixed_size.is_none(),
                        "{slow}: give more --seconds, or a smaller --size"
                    );
                    self.largest = size / 2;
                    bar.suspend(|| warn(format!("{slow}: going on with sizes up to {}", size / 2)));
                    continue;
                }
                Err(error) => Err(error),
            };
            match result {
                Ok(Some(failure)) => return Ok(Some(failure)),
                Ok(None) => errors_in_a_row = 0,
                Err(error) if errors_in_a_row == most_errors => return Err(error),
                Err(error) => {
                    errors_in_a_row += 1;
                    first_error.get_or_insert_with(|| {
                        bar.suspend(|| warn(format!("an input was left out: {error:#}")));
                        error
                    });
                }
            }
            bar.set_position(start.elapsed().as_millis() as u64);
            bar.set_message(format!("{} passed, seed {}", self.passed, self.seed));
        }
        first_error.map_or(Ok(()), Err)?;
        ensure!(self.passed > 0, "no input was answered in time");
        Ok(None)
    }

    /// Most inputs are small, since those are quick and find most faults.
    fn size_of(&mut self, index: usize) -> usize {
        if index < RISING_INPUTS {
            return self.largest.min(1 + index / 2);
        }
        (self.largest as f64).powf(self.rng.f64().powi(2)) as usize
    }

    /// The seed fits a plain `int` of any language.
    fn make_case(&mut self, size: usize) -> Result<Made<'a>> {
        self.reference.case(&mut self.runner, self.rng.u64(..1 << 31), size)
    }

    /// Judges an input of this `size`, unless it is no `shorter_than` so many bytes. A failure
    /// is saved at once, so that nothing can lose it.
    fn try_case(
        &mut self,
        mut case: Case,
        size: usize,
        shorter_than: usize,
    ) -> Result<Option<Failure>> {
        if case.input_bytes() >= shorter_than as u64 {
            return Ok(None);
        }
        let answer = fs::read(&case.answers[0])?;
        if answer.is_empty() && !self.rules.needs_answers() {
            case.answers.clear();
        }
        self.had_answers |= !case.answers.is_empty();
        let report = self.program.judge(self.rules, &mut self.runner, &case)?;
        ensure!(report.verdict.status() != Status::Unchecked, "{report}");
        if let Some(outcome) = &report.outcome {
            self.slowest = self.slowest.max((outcome.cpu_time, size));
            self.peak_bytes = self.peak_bytes.max(outcome.peak_bytes);
        }
        if report.passed() {
            self.passed += 1;
            if !report.notes.is_empty() && size >= self.notes.0 {
                self.notes = (size, judge::notes([&report]));
            }
            return Ok(None);
        }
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
        Ok(Some(Failure { size, input, answer, report, stem, is_new }))
    }

    /// Tries sizes from the smallest up, for `budget` at most, and keeps the shortest failure.
    pub fn shrink(&mut self, mut best: Failure, budget: Duration) -> Failure {
        let bar =
            ProgressBar::new_spinner().with_message("found a failure; looking for a smaller one");
        let start = Instant::now();
        let mut size = 1;
        while size <= best.size.min(self.largest) {
            let deadline = (start + budget).min(Instant::now() + budget / FEWEST_SIZES);
            for _ in (0..(20_000 / size).clamp(10, 150)).take_while(|_| Instant::now() < deadline) {
                bar.tick();
                let result = match self.make_case(size) {
                    Ok(Made::Case(case)) => self.try_case(case, size, best.input.len()),
                    Ok(Made::TooSlow(_)) => return best,
                    Err(error) => Err(error),
                };
                match result {
                    Ok(Some(shorter)) => std::mem::replace(&mut best, shorter).discard(),
                    Ok(None) => {}
                    Err(error) => {
                        bar.suspend(|| warn(format!("size {size} was left out: {error:#}")));
                        break;
                    }
                }
            }
            size += size.div_ceil(2);
        }
        best
    }

    pub fn print_figures(&self) -> Result<()> {
        let (time, size) = (milliseconds(self.slowest.0), self.slowest.1);
        say(format!(
            "slowest: {time}, at size {size}; peak memory: {}",
            mebibytes(self.peak_bytes)
        ))?;
        self.notes.1.iter().try_for_each(say)?;
        if !self.had_answers && self.solver.problem.checker.is_some() {
            say("The reference gave no answers, so the checker alone decided.")?;
        }
        Ok(())
    }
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
                say(format!("{label}:\n{}", indent(&screenful(bytes))))?;
            }
            if !fits_screen(bytes) {
                say(format!("To see the whole {label}: cat {file}"))?;
            }
        }
        Ok(())
    }
}
