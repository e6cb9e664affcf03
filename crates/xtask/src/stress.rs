//! `just stress`: hunts for an input on which a solver and its reference disagree.

use crate::cases::{self, Case};
use crate::compare::excerpt;
use crate::runner::{Job, Runner};
use crate::terminal::{indent, paint, say};
use crate::verdict::{Report, judge};
use crate::workspace::{Limits, Profile, Solver, Workspace};
use anyhow::{Context, Result, bail};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Large enough for an input to outgrow the scanner's buffer.
const LARGEST_SIZE: f64 = 40_000.0;
/// What shrinking may spend on failing runs, of which a time-out takes the whole limit.
const SHRINK_TIME: Duration = Duration::from_secs(10);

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
    limits: Limits,
    rng: Rng,
}

/// Tries random inputs for `seconds`, and tells whether the solver passed them all.
pub fn run(
    workspace: &Workspace,
    name: &str,
    profile: Profile,
    seconds: u32,
    seed: u64,
) -> Result<bool> {
    let solver = workspace.solver(name)?;
    let program = workspace.build(&[solver], profile)?.remove(0);
    // Overflow checks always, since a reference that wraps would save a wrong answer.
    let reference = workspace
        .build_targets(&["reference"], "--bin", &[&format!("{name}-reference")], Profile::Checked)
        .context("stress needs the reference, and GMP needs m4, which .ci/test installs")?
        .remove(0);
    let (limits, rng) = (solver.problem.limits, Rng::with_seed(seed));
    let mut hunt = Hunt { runner: Runner::start()?, program, reference, limits, rng };
    hunt.check_reference(solver)?;

    let budget = Duration::from_secs(seconds.into());
    let style = ProgressStyle::with_template("{bar:40} {msg}")?;
    let bar = ProgressBar::new(budget.as_millis() as u64).with_style(style);
    let (start, mut passed) = (Instant::now(), 0);
    while passed == 0 || start.elapsed() < budget {
        // Most inputs are small, since those are quick and find most faults.
        let size = LARGEST_SIZE.powf(hunt.rng.f64().powi(2)) as usize;
        if let Some(failure) = hunt.try_size(size)? {
            bar.set_message("found a failure; looking for a smaller one");
            let failure = hunt.shrink(failure)?;
            bar.finish_and_clear();
            save_and_show(workspace, solver, failure)?;
            let debug = if profile == Profile::Checked { " --debug" } else { "" };
            say(format!("Repeat the case:   just fixtures {name}{debug}"))?;
            let options = format!("--seed {seed} --seconds {seconds}{debug}");
            say(format!("Repeat the search: just stress {name} {options}"))?;
            return Ok(false);
        }
        passed += 1;
        bar.set_position(start.elapsed().as_millis() as u64);
        bar.set_message(format!("{passed} passed, seed {seed}"));
    }
    bar.finish_and_clear();
    say(paint(&format!("{name} agreed with its reference on {passed} inputs, seed {seed}"), true))?;
    Ok(true)
}

impl Hunt {
    /// A reference that was never filled in would save wrong answers as fixtures, so it
    /// has to pass one of the smallest cases. Not all, since it reads only tidy input.
    fn check_reference(&mut self, solver: &Solver) -> Result<()> {
        let mut cases = cases::find(&solver.fixtures)?;
        cases.retain(|case| !case.invalid && case.expected().is_ok());
        cases.sort_by_cached_key(Case::input_bytes);
        let mut failures = Vec::new();
        for case in cases.iter().take(5) {
            match judge(&mut self.runner, &self.reference, case, self.limits)? {
                report if report.passed() => return Ok(()),
                report => failures.push(report),
            }
        }
        let Some(report) = failures.first() else { return Ok(()) };
        let file = format!("crates/reference/src/bin/{}-reference.rs", solver.name);
        bail!("the reference fails the fixtures: fill in {file}\n{report}")
    }

    fn try_size(&mut self, size: usize) -> Result<Option<Failure>> {
        let (input, answer) = (self.runner.scratch("input"), self.runner.scratch("answer"));
        let seed = self.rng.u64(..);
        let mut generate =
            Job::new(&self.reference, "/dev/null".as_ref(), &input, Limits::GENEROUS);
        generate.command.extend([seed.to_string().into(), size.to_string().into()]);
        self.runner.run_to_success(&generate).context("the generator failed")?;
        self.runner
            .run_to_success(&Job::new(&self.reference, &input, &answer, Limits::GENEROUS))
            .with_context(|| format!("the reference failed on its input for {seed} {size}"))?;
        let case = Case { name: String::new(), input, answers: vec![answer], invalid: false };
        let report = judge(&mut self.runner, &self.program, &case, self.limits)?;
        if report.passed() {
            return Ok(None);
        }
        let (input, answer) = (fs::read(&case.input)?, fs::read(&case.answers[0])?);
        Ok(Some(Failure { size, input, answer, report }))
    }

    /// Tries sizes from the smallest up, and keeps the shortest input that fails.
    fn shrink(&mut self, mut best: Failure) -> Result<Failure> {
        let (mut size, mut spent) = (1, Duration::ZERO);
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

fn save_and_show(workspace: &Workspace, solver: &Solver, mut failure: Failure) -> Result<()> {
    // Named by its content, so that it replaces no other case.
    let content = (&failure.input, &failure.answer);
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(content);
    let path = solver.fixtures.join(format!("stress-{:010x}.in", hash >> 24));
    fs::create_dir_all(&solver.fixtures)?;
    for (path, bytes) in [(&path.with_extension("out"), content.1), (&path, content.0)] {
        if !path.exists() {
            fs::write(path, bytes).with_context(|| format!("cannot write {path:?}"))?;
        }
    }
    failure.report.name = format!("saved as {}", workspace.relative(&path));
    say(&failure.report)?;
    for (label, bytes) in [("input", content.0), ("answer", content.1)] {
        let text = match bytes.len() {
            ..500 => String::from_utf8_lossy(bytes).into_owned(),
            len => format!("{} ({len} bytes)", excerpt(bytes, 0)),
        };
        say(format!("{label}:\n{}", indent(&text)))?;
    }
    Ok(())
}
