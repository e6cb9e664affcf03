//! `just stress`: hunts for an input on which a solver and its reference disagree.

mod reference;

use crate::attempt::{self, Tested};
use crate::cargo::Profile;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use judge::runner::Runner;
use judge::terminal::{indent, mebibytes, milliseconds, paint, say, warn};
use judge::{Extent, Report, Rules, Status, Suite, Verdict, files, fits_screen, screenful};
use reference::Reference;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Large enough for an input to outgrow the scanner's buffer.
const LARGEST_SIZE: usize = 40_000;
/// After this many inputs that cannot be judged, the next will hardly be better.
const MOST_ERRORS_IN_A_ROW: usize = 20;
/// What the name of each saved case starts with.
const SAVED_PREFIX: &str = "stress-";

/// What to stress, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// The solver
    solver: String,
    /// How long to look for a failure
    #[arg(long, default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Picks the inputs [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The size of every input [default: from 1 to 40,000]
    #[arg(long)]
    size: Option<std::num::NonZeroUsize>,
    /// Build with overflow checks, and show backtraces
    #[arg(long)]
    debug: bool,
}

/// An input that fails, which is already saved.
struct Failure {
    size: usize,
    input: Vec<u8>,
    /// Empty if a checker or an interactor decided alone.
    answer: Vec<u8>,
    report: Report,
    /// Its files, without their suffixes.
    stem: PathBuf,
    /// Whether this run made them, and so may remove them.
    is_new: bool,
}

struct Hunt<'a> {
    solver: &'a Solver,
    program: &'a Path,
    runner: Runner,
    reference: Reference,
    rules: Rules,
    rng: Rng,
    /// The largest size to try, which falls whenever the reference is too slow.
    largest: usize,
    passed: u64,
    /// The longest CPU time so far, and the size that took it.
    slowest: (Duration, usize),
    peak_bytes: u64,
    /// What went with the verdict on the largest input that passed with any notes.
    notes: (usize, BTreeSet<String>),
    /// Whether any input was judged against an answer.
    had_answers: bool,
}

/// Tries random inputs until one fails or the time is up. If none does, the fixtures are next.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_one(&options.solver)?;
    let profile = Profile::for_flag(options.debug);
    let mut attempt = attempt::begin(workspace, &[solver], profile)?.remove(0);
    let reports = match attempt.program() {
        Ok(program) => search_and_judge(workspace, solver, program, options),
        Err(error) => Ok(vec![Report::without_run(&solver.name, Verdict::NotBuilt, error)]),
    };
    let ending =
        attempt.finish(Tested::Solver(reports.as_deref().map_or(Status::Unchecked, Status::of)));
    ending.show()?;
    judge::hints(&reports?, options.debug).iter().try_for_each(say)?;
    Ok(ending.status)
}

fn search_and_judge(
    workspace: &Workspace,
    solver: &Solver,
    program: &Path,
    options: &Options,
) -> Result<Vec<Report>> {
    let mut suite = workspace.suite(solver).context("could not check")?;
    suite.rules.shows_backtraces = options.debug;
    if let Some(failure) = hunt_and_report(workspace, solver, &suite, program, options)? {
        return Ok(vec![failure]);
    }
    let reports =
        if suite.is_empty() { Vec::new() } else { suite.judge(program, Extent::UntilFailure)? };
    if let Some(worst) = judge::worst(&reports) {
        say(format!(
            "{worst}\n{}",
            paint(&format!("But its fixtures do not pass: {}", judge::summary(&reports)), false)
        ))?;
    }
    Ok(reports)
}

/// Gives the report on the failure that it found, if any.
fn hunt_and_report(
    workspace: &Workspace,
    solver: &Solver,
    suite: &Suite,
    program: &Path,
    options: &Options,
) -> Result<Option<Report>> {
    let (name, seconds) = (&solver.name, options.seconds);
    let budget = Duration::from_secs(seconds.into());
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    // With a fixed size there is no smaller one to spare the time for.
    let patience = if options.size.is_some() { budget } else { budget / 10 };
    let mut hunt = Hunt {
        solver,
        program,
        reference: Reference::build(workspace, name, patience)?,
        rules: suite.rules.clone(),
        runner: Runner::start()?,
        rng: Rng::with_seed(seed),
        largest: options.size.map_or(LARGEST_SIZE, Into::into),
        passed: 0,
        slowest: Default::default(),
        peak_bytes: 0,
        notes: Default::default(),
        had_answers: false,
    };
    hunt.reference.check(&mut hunt.runner, suite)?;
    let mut failure = hunt.search(options.size.is_some(), budget, seed)?;
    if options.size.is_none() {
        failure = failure.map(|failure| hunt.shrink(failure, budget));
    }
    hunt.print_figures()?;
    let Some(mut failure) = failure else {
        let with =
            if hunt.rules.needs_answers() { "agreed with its reference" } else { "was accepted" };
        say(paint(&format!("{name} {with} on {} inputs, seed {seed}", hunt.passed), true))?;
        return Ok(None);
    };
    let case = failure.stem.file_name().unwrap_or_default().display().to_string();
    failure.show(workspace)?;
    let debug = if options.debug { " --debug" } else { "" };
    let size = options.size.map(|size| format!(" --size {size}")).unwrap_or_default();
    say(format!("Repeat the case:   just fixtures {name} {case}{debug}"))?;
    say(format!(
        "Repeat the search: just stress {name} --seed {seed} --seconds {seconds}{size}{debug}"
    ))?;
    Ok(Some(failure.report))
}

impl Hunt<'_> {
    /// The failure that ended the search, if any. An input that cannot be judged is an error
    /// only if there is none.
    fn search(
        &mut self,
        is_size_fixed: bool,
        budget: Duration,
        seed: u64,
    ) -> Result<Option<Failure>> {
        let style = ProgressStyle::with_template("{bar:40} {msg}")?;
        let bar = ProgressBar::new(budget.as_millis() as u64).with_style(style);
        let start = Instant::now();
        let (mut first_error, mut errors_in_a_row) = (None, 0);
        while start.elapsed() < budget && self.largest > 0 {
            // Most inputs are small, since those are quick and find most faults.
            let size = (self.largest as f64).powf(self.rng.f64().powi(2)) as usize;
            let size = if is_size_fixed { self.largest } else { size };
            let largest = self.largest;
            match self.try_size(size, usize::MAX) {
                Ok(Some(failure)) => return Ok(Some(failure)),
                Ok(None) => errors_in_a_row = 0,
                Err(error) if errors_in_a_row == MOST_ERRORS_IN_A_ROW => return Err(error),
                Err(error) => {
                    errors_in_a_row += 1;
                    first_error.get_or_insert_with(|| {
                        bar.suspend(|| warn(format!("an input was left out: {error:#}")));
                        error
                    });
                }
            }
            if self.largest < largest {
                let slow = format!("the reference is too slow at size {size}");
                ensure!(!is_size_fixed, "{slow}: give more --seconds, or a smaller --size");
                bar.suspend(|| warn(format!("{slow}: going on with sizes up to {}", self.largest)));
            }
            bar.set_position(start.elapsed().as_millis() as u64);
            bar.set_message(format!("{} passed, seed {seed}", self.passed));
        }
        first_error.map_or(Ok(()), Err)?;
        ensure!(self.passed > 0, "the reference answered no input in time");
        Ok(None)
    }

    /// Judges one input of this `size`, unless it is no `shorter_than` so many bytes. A failure
    /// is saved at once, so that nothing can lose it.
    fn try_size(&mut self, size: usize, shorter_than: usize) -> Result<Option<Failure>> {
        let Some(mut case) = self.reference.case(&mut self.runner, self.rng.u64(..), size)? else {
            self.largest = size / 2;
            return Ok(None);
        };
        if case.input_bytes() >= shorter_than as u64 {
            return Ok(None);
        }
        let answer = fs::read(&case.answers[0])?;
        if answer.is_empty() && !self.rules.needs_answers() {
            case.answers.clear();
        }
        self.had_answers |= !case.answers.is_empty();
        let report = self.rules.judge(&mut self.runner, self.program, &case)?;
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
    fn shrink(&mut self, mut best: Failure, budget: Duration) -> Failure {
        let bar =
            ProgressBar::new_spinner().with_message("found a failure; looking for a smaller one");
        let start = Instant::now();
        let mut size = 1;
        while size <= best.size.min(self.largest) {
            for _ in (0..(20_000 / size).clamp(10, 150)).take_while(|_| start.elapsed() < budget) {
                bar.tick();
                match self.try_size(size, best.input.len()) {
                    Ok(Some(shorter)) => std::mem::replace(&mut best, shorter).discard(),
                    Ok(None) if size <= self.largest => {}
                    Ok(None) => break,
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

    fn print_figures(&self) -> Result<()> {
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

    fn show(&mut self, workspace: &Workspace) -> Result<()> {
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
