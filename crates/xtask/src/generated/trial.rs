//! Is the bundle the same program? It is built alone, and run beside the workspace's binary.

use super::SuppliedCrates;
use crate::cargo::{Binary, Profile};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Edition;
use judge::cases::Case;
use judge::compiler::{rustc, succeed};
use judge::runner::Runner;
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
pub struct Trial<'a> {
    binary: &'a Binary,
    rules: Rules,
    cases: Vec<Case>,
    /// What the binary got on each, once it has been run.
    verdicts: Vec<Verdict>,
}

impl<'a> Trial<'a> {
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
        Some(Trial { binary, rules, cases, verdicts: Vec::new() })
    }

    /// The files that a trial runs and reads.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let cases = self.cases.iter().flat_map(|case| case.answers.iter().chain([&case.input]));
        cases.chain([&self.binary.path]).cloned()
    }

    /// Judges the binary, and keeps the cases that it finished in time.
    pub fn run_binary(&mut self) -> Result<()> {
        let mut runner = Runner::start()?;
        let (cases, start) = (std::mem::take(&mut self.cases), Instant::now());
        for case in cases.into_iter().take_while(|_| start.elapsed() < TOTAL_TIME) {
            let verdict = self.rules.judge(&mut runner, &self.binary.path, &case)?.verdict;
            // Other verdicts depend on the moment, or say nothing of the program.
            if [Verdict::Accepted, Verdict::WrongAnswer, Verdict::RuntimeError].contains(&verdict) {
                self.cases.push(case);
                self.verdicts.push(verdict);
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Runs `program` with `slowdown` times the time that the workspace's binary had. It fails
    /// at the first verdict that differs, and otherwise counts the cases that it got to.
    fn run(&self, runner: &mut Runner, program: &Path, slowdown: u32) -> Result<usize> {
        let mut rules = self.rules.clone();
        rules.limits.time_limit_ms *= slowdown;
        rules.wall_factor = slowdown;
        let start = Instant::now();
        let mut count = 0;
        let pairs = self.cases.iter().zip(&self.verdicts);
        for (case, expected) in pairs.take_while(|_| start.elapsed() < TOTAL_TIME * slowdown) {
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
    let checks = if trial.binary.profile == Profile::Checked { "on" } else { "off" };
    let flags = format!("-C debug-assertions={checks} -C strip=debuginfo");
    // Optimising takes most of a build's time, and few programs need it on small cases.
    build(&flags)?;
    if trial.run(&mut runner, &program, 1).is_ok_and(|ran| ran == trial.verdicts.len()) {
        return Ok(());
    }
    build(&format!("{flags} -O"))?;
    trial.run(&mut runner, &program, SLOWDOWN).map_err(|error| anyhow!("{name} {error:#}"))?;
    Ok(())
}
