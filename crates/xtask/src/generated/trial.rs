//! Checks a bundle by building it alone, and running it beside the workspace's binary.

use super::SuppliedCrates;
use super::refresh::first_line;
use crate::cargo::{Binary, Profile};
use crate::online_judges::Judge;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Edition;
use judge::cases::Case;
use judge::compiler::{rustc, succeed};
use judge::runner::Runner;
use judge::terminal::without_controls;
use judge::{Rules, Verdict};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const LARGEST_FILE: u64 = 1 << 16;
const MOST_CASES: usize = 100;
/// What the workspace's binary may take, on one case and on all.
const CASE_TIME_MS: u32 = 300;
const TOTAL_TIME: Duration = Duration::from_millis(300);
/// A bundle that takes this much longer is not the same program.
const SLOWDOWN: u32 = 3;

/// A solver's binary, and its smallest cases from the smallest up.
pub struct Samples<'a> {
    binary: &'a Binary,
    rules: Rules,
    cases: Vec<Case>,
    /// The checker and the interactor.
    arbiters: Vec<PathBuf>,
}

impl<'a> Samples<'a> {
    /// `None` if the solver's rules or cases are unusable, which judging reports.
    pub fn of(workspace: &Workspace, solver: &Solver, binary: &'a Binary) -> Option<Self> {
        let mut rules = workspace.rules(solver).ok()?;
        rules.limits.time_limit_ms = CASE_TIME_MS;
        rules.wall_factor = 1;
        let mut cases = rules.fixtures(&solver.fixtures).ok()?.cases;
        let is_small =
            |file: &PathBuf| file.metadata().is_ok_and(|file| file.len() <= LARGEST_FILE);
        cases.retain(|case| is_small(&case.input) && case.answers.iter().all(is_small));
        cases.sort_by_cached_key(Case::input_bytes);
        cases.truncate(MOST_CASES);
        let arbiters = solver.problem.checker.iter().chain(&solver.problem.interactor);
        let arbiters = arbiters.map(|path| solver.folder.join(path)).collect();
        Some(Samples { binary, rules, cases, arbiters })
    }

    /// The files that the verdicts depend on.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let cases = self.cases.iter().flat_map(|case| case.answers.iter().chain([&case.input]));
        cases.chain(&self.arbiters).chain([&self.binary.path]).cloned()
    }
}

/// What the workspace's binary made of its samples.
pub struct Trial<'a> {
    samples: &'a Samples<'a>,
    /// The verdicts that a bundle must get too.
    verdicts: Vec<(&'a Case, Verdict)>,
    /// The first case that it fails, or else one that got no verdict, as the end of a sentence.
    pub bad_case: Option<String>,
}

impl<'a> Trial<'a> {
    /// Judges the binary on as many of `samples` as there is time for.
    pub fn prepare(samples: &'a Samples) -> Result<Self> {
        let mut runner = Runner::start()?;
        let mut verdicts = Vec::new();
        let (mut failures, mut doubts) = (Vec::new(), Vec::new());
        let start = Instant::now();
        for case in samples.cases.iter().take_while(|_| start.elapsed() < TOTAL_TIME) {
            let verdict = samples.rules.judge(&mut runner, &samples.binary.path, case)?.verdict;
            let name = without_controls(&case.name);
            match verdict {
                Verdict::Accepted => {}
                Verdict::TimeLimit => {
                    doubts.push(format!("it did not finish {name} in {CASE_TIME_MS} ms"))
                }
                Verdict::Incomplete | Verdict::Unchecked => {
                    doubts.push(format!("{name} could not be checked"))
                }
                _ => failures.push(format!("it fails {name} ({})", verdict.code())),
            }
            // The others depend on the moment, or say nothing of the program.
            if [Verdict::Accepted, Verdict::WrongAnswer, Verdict::RuntimeError].contains(&verdict) {
                verdicts.push((case, verdict));
            }
        }
        Ok(Trial { samples, verdicts, bad_case: failures.into_iter().chain(doubts).next() })
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty()
    }

    /// Runs `program` with `slowdown` times the time that the workspace's binary had. It fails
    /// at the first verdict that differs, and otherwise counts the cases that it got to.
    fn run(&self, runner: &mut Runner, program: &Path, slowdown: u32) -> Result<usize> {
        let mut rules = self.samples.rules.clone();
        rules.limits.time_limit_ms *= slowdown;
        rules.wall_factor = slowdown;
        let start = Instant::now();
        let mut count = 0;
        for (case, expected) in
            self.verdicts.iter().take_while(|_| start.elapsed() < TOTAL_TIME * slowdown)
        {
            let got = rules.judge(runner, program, case)?.verdict;
            let [got, expected] = [got, *expected].map(Verdict::code);
            ensure!(got == expected, "gets {got} on {}, and the solver {expected}", case.name);
            count += 1;
        }
        Ok(count)
    }
}

/// Builds `text` as a file called `name`, and holds it to `trial`. Without cases, it is only
/// type-checked.
pub fn check(
    text: &str,
    name: &str,
    edition: Edition,
    crates: &SuppliedCrates,
    trial: Option<&Trial>,
) -> Result<()> {
    let mut runner = Runner::start()?;
    let source = runner.scratch(name);
    let program = runner.scratch("program");
    std::fs::write(&source, text)?;
    let build = |flags: &str| {
        let flags = format!("--edition {edition} --allow warnings {flags}");
        succeed(rustc("rustc", &flags, &source, &program).args(crates.flags()))
            .with_context(|| format!("{name} would fail in rustc --edition {edition}"))
    };
    let Some(trial) = trial.filter(|it| !it.is_empty()) else {
        return build("--emit=metadata").map(drop);
    };
    let checks = if trial.samples.binary.profile == Profile::Checked { "on" } else { "off" };
    let flags = format!("-C debug-assertions={checks} -C strip=debuginfo");
    // Optimising takes most of a build's time, and few programs need it on small cases.
    build(&flags)?;
    if trial.run(&mut runner, &program, 1).is_ok_and(|ran| ran == trial.verdicts.len()) {
        return Ok(());
    }
    build(&format!("{flags} -O"))?;
    trial
        .run(&mut runner, &program, SLOWDOWN)
        .map(drop)
        .map_err(|error| anyhow!("{name} {error:#}"))
}

/// Why `judge` could not build `text`, as the end of a sentence. [`check`] builds it in the
/// solver's `edition`, so a compiler is needed only if the judge would see other code.
pub fn fault_on(
    judge: &Judge,
    text: &str,
    name: &str,
    edition: Edition,
    crates: &SuppliedCrates,
) -> Result<Option<String>> {
    let lacking = crates.lacking(text, &judge.crates);
    if !lacking.is_empty() {
        return Ok(Some(format!("{} is not known to offer {}", judge.name, lacking.join(", "))));
    }
    if judge.edition() == edition.as_str() && !text.contains("ONLINE_JUDGE") {
        return Ok(None);
    }
    let runner = Runner::start()?;
    std::fs::write(runner.scratch(name), text)?;
    let flags = format!("{} --emit=metadata --error-format=short --allow warnings", judge.flags);
    let mut command = rustc("rustc", &flags, &runner.scratch(name), &runner.scratch("program"));
    Ok(succeed(command.args(crates.flags())).err().map(|error| {
        let place = format!("{} (edition {})", judge.name, judge.edition());
        format!("it would not build on {place}: {}", first_line(&error))
    }))
}
