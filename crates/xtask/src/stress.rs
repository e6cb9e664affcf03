//! `just stress`: hunts for an input on which a solver and its reference disagree.

use crate::cargo::{self, Binary, Build, Profile};
use crate::generated;
use crate::workspace::{Solver, Workspace, reference_path};
use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use judge::cases::Case;
use judge::runner::{Job, Runner};
use judge::terminal::{indent, mebibytes, milliseconds, paint, say, status_of};
use judge::{Limits, Report, Rules, Status, Verdict, files, fits_screen, screenful};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Large enough for an input to outgrow the scanner's buffer.
const LARGEST_SIZE: f64 = 40_000.0;
/// What shrinking may spend on failing runs, of which a time-out takes the whole limit.
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// What to stress, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// The solver
    solver: String,
    /// How long to look for a failure
    #[arg(long, visible_alias = "time", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Picks the inputs [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The size of every input [default: from 1 to 40,000]
    #[arg(long)]
    size: Option<std::num::NonZeroUsize>,
    /// Build with overflow checks
    #[arg(long)]
    debug: bool,
}

struct Failure {
    size: usize,
    input: Vec<u8>,
    answer: Vec<u8>,
    report: Report,
}

struct Hunt {
    runner: Runner,
    program: PathBuf,
    reference: PathBuf,
    rules: Rules,
    rng: Rng,
    /// The longest CPU time so far, and the size that took it.
    slowest: (Duration, usize),
    peak_bytes: u64,
    /// What went with the verdicts on the inputs that passed.
    notes: BTreeSet<String>,
}

/// Tries random inputs until one fails or the time is up.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_one(&options.solver)?;
    let binaries = cargo::build_solvers(workspace, &[solver], Profile::for_flag(options.debug))?;
    let status = match &binaries[0] {
        Ok(binary) => status_of(hunt_and_report(workspace, solver, binary, options)),
        Err(_) => Status::Unchecked,
    };
    let refreshed = generated::refresh_beside_verdicts(workspace, solver, &binaries[0]);
    generated::say_what_to_paste(workspace, solver, refreshed)?;
    Ok(status)
}

fn hunt_and_report(
    workspace: &Workspace,
    solver: &Solver,
    binary: &Binary,
    options: &Options,
) -> Result<Status> {
    let name = &solver.name;
    let seconds = options.seconds;
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let mut hunt = Hunt {
        program: binary.path.clone(),
        reference: build_reference(workspace, name)?,
        rules: workspace.rules(solver).context("could not check")?,
        runner: Runner::start()?,
        rng: Rng::with_seed(seed),
        slowest: Default::default(),
        peak_bytes: 0,
        notes: BTreeSet::new(),
    };
    hunt.check_reference(solver)?;

    let (passed, failure) = hunt.search(options, seed)?;
    let time = milliseconds(hunt.slowest.0);
    let size = hunt.slowest.1;
    say(format!("slowest: {time}, at size {size}; peak memory: {}", mebibytes(hunt.peak_bytes)))?;
    hunt.notes.iter().try_for_each(say)?;
    let Some(failure) = failure else {
        let with =
            if hunt.rules.needs_answers() { "agreed with its reference" } else { "was accepted" };
        say(paint(&format!("{name} {with} on {passed} inputs, seed {seed}"), true))?;
        return Ok(Status::Passed);
    };
    let case = save_and_show(workspace, solver, failure)?;
    let debug = if options.debug { " --debug" } else { "" };
    let size = options.size.map(|size| format!(" --size {size}")).unwrap_or_default();
    say(format!("Repeat the case:   just fixtures {name} {case}{debug}"))?;
    say(format!(
        "Repeat the search: just stress {name} --seed {seed} --seconds {seconds}{size}{debug}"
    ))?;
    Ok(Status::Failed)
}

/// With overflow checks always, since a reference that wraps would save a wrong answer.
/// GMP takes a minute to build, so `rug` is added only if the compiler misses it.
fn build_reference(workspace: &Workspace, solver: &str) -> Result<PathBuf> {
    let name = format!("{solver}-reference");
    let build = |features| {
        Build::run(workspace, Profile::Checked, &["--package=reference", "--bin", &name, features])
    };
    let light = build("--no-default-features")?;
    let misses_rug = ["`rug`", "`gmp_mpfr_sys`"].iter().any(|name| light.messages.contains(name));
    if light.binary(&name).is_ok() || !misses_rug {
        return light.shown().binary(&name);
    }
    let binary = build("--features=default")?.shown().binary(&name);
    binary.context("the reference uses rug, whose GMP needs m4, which .ci/test installs")
}

impl Hunt {
    /// A reference that was never filled in would save wrong answers as fixtures, so it
    /// has to pass one of the smallest cases. Not all, since it reads only tidy input.
    fn check_reference(&mut self, solver: &Solver) -> Result<()> {
        let Some(rules) = self.rules.for_reference() else { return Ok(()) };
        let mut cases = rules.fixtures(&solver.fixtures)?.cases;
        cases.retain(|case| !case.invalid);
        cases.sort_by_cached_key(Case::input_bytes);
        let mut failures = Vec::new();
        for case in &cases {
            match rules.judge(&mut self.runner, &self.reference, case)? {
                report if report.passed() => return Ok(()),
                report if report.verdict == Verdict::Unchecked => bail!("{report}"),
                report if report.verdict != Verdict::Incomplete => failures.push(report),
                _ => {}
            }
            if failures.len() == 5 {
                break;
            }
        }
        let Some(report) = failures.first() else { return Ok(()) };
        let file = reference_path(&solver.name);
        bail!("the reference fails the fixtures: fill in {file}\n{report}")
    }

    /// How many inputs passed, and the failure that ended the search, if any.
    fn search(&mut self, options: &Options, seed: u64) -> Result<(u64, Option<Failure>)> {
        let budget = Duration::from_secs(options.seconds.into());
        let style = ProgressStyle::with_template("{bar:40} {msg}")?;
        let bar = ProgressBar::new(budget.as_millis() as u64).with_style(style);
        let start = Instant::now();
        let mut passed = 0;
        while passed == 0 || start.elapsed() < budget {
            // Most inputs are small, since those are quick and find most faults.
            let size = LARGEST_SIZE.powf(self.rng.f64().powi(2)) as usize;
            if let Some(failure) = self.try_size(options.size.map_or(size, Into::into))? {
                bar.set_message("found a failure; looking for a smaller one");
                let failure = if options.size.is_some() { failure } else { self.shrink(failure)? };
                return Ok((passed, Some(failure)));
            }
            passed += 1;
            bar.set_position(start.elapsed().as_millis() as u64);
            bar.set_message(format!("{passed} passed, seed {seed}"));
        }
        Ok((passed, None))
    }

    fn try_size(&mut self, size: usize) -> Result<Option<Failure>> {
        let input = self.runner.scratch("input");
        let answer = self.runner.scratch("answer");
        let seed = self.rng.u64(..);
        let mut generate =
            Job::new(&self.reference, "/dev/null".as_ref(), &input, Limits::GENEROUS);
        generate.command.extend([seed.to_string().into(), size.to_string().into()]);
        self.runner.run_to_success(&generate).context("the generator failed")?;
        self.runner
            .run_to_success(&Job::new(&self.reference, &input, &answer, Limits::GENEROUS))
            .with_context(|| format!("the reference failed on its input for {seed} {size}"))?;
        let name = format!("the generator's input for {seed} {size}");
        let case = Case { name, input, answers: vec![answer], invalid: false };
        let report = self.rules.judge(&mut self.runner, &self.program, &case)?;
        ensure!(report.verdict.status() != Status::Unchecked, "{report}");
        if let Some(outcome) = &report.outcome {
            self.slowest = self.slowest.max((outcome.cpu_time, size));
            self.peak_bytes = self.peak_bytes.max(outcome.peak_bytes);
        }
        if report.passed() {
            self.notes.extend(judge::notes([&report]));
            return Ok(None);
        }
        let input = fs::read(&case.input)?;
        let answer = fs::read(&case.answers[0])?;
        Ok(Some(Failure { size, input, answer, report }))
    }

    /// Tries sizes from the smallest up, and keeps the shortest input that fails.
    fn shrink(&mut self, mut best: Failure) -> Result<Failure> {
        let mut size = 1;
        let mut spent = Duration::ZERO;
        while size <= best.size && spent < SHRINK_TIME {
            for _ in 0..(20_000 / size).clamp(10, 150) {
                let start = Instant::now();
                let Some(failure) = self.try_size(size)? else { continue };
                if failure.input.len() < best.input.len() {
                    best = failure;
                }
                spent += start.elapsed();
                if spent >= SHRINK_TIME {
                    break;
                }
            }
            size += size.div_ceil(2);
        }
        Ok(best)
    }
}

/// Returns the name of the new case.
fn save_and_show(workspace: &Workspace, solver: &Solver, failure: Failure) -> Result<String> {
    let Failure { input, answer, report, .. } = failure;
    // Named by its content, so that it replaces no other case.
    let hash = files::fingerprint([&input, &answer]) >> 24;
    let name = format!("stress-{hash:010x}");
    let [input_file, answer_file] =
        ["in", "out"].map(|ending| solver.fixtures.join(format!("{name}.{ending}")));
    files::save(&[(&answer_file, &answer), (&input_file, &input)])?;
    say(Report { name: format!("saved as {}", workspace.relative(&input_file)), ..report })?;
    for (label, bytes, file) in [("input", input, input_file), ("answer", answer, answer_file)] {
        say(format!("{label}:\n{}", indent(&screenful(&bytes))))?;
        if !fits_screen(&bytes) {
            say(format!("To see the whole {label}: cat {}", workspace.relative(&file)))?;
        }
    }
    Ok(name)
}
