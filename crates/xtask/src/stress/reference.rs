//! A solver's reference, which generates inputs and answers them.

use super::SAVED_PREFIX;
use crate::cargo::{Build, Profile};
use crate::workspace::{Solver, Workspace, reference_path};
use anyhow::{Context, Result, bail, ensure};
use judge::cases::Case;
use judge::runner::{End, Job, Runner};
use judge::terminal::warn;
use judge::{Limits, Rules, Verdict};
use std::path::PathBuf;
use std::time::Duration;

/// A busy machine may hold up even a quick program for a good part of this.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);
const MOST_FIXTURES: usize = 5;

pub struct Reference {
    program: PathBuf,
    /// Its source, from the workspace's root.
    path: String,
    limits: Limits,
}

impl Reference {
    /// Builds it with overflow checks always, since one that wraps would save a wrong answer.
    /// It will be too slow if one run takes longer than `patience`.
    pub fn build(workspace: &Workspace, solver: &str, patience: Duration) -> Result<Self> {
        let stem = workspace.reference_of(solver);
        let (name, path) = (format!("{stem}-reference"), reference_path(&stem));
        let mut targets = workspace.packages.iter().flat_map(|package| &package.targets);
        ensure!(targets.any(|it| it.name == name), "{solver} has no reference: {path} is missing");
        let build = |features| {
            Build::run(
                workspace,
                Profile::Checked,
                &["--package=reference", "--bin", &name, features],
            )
        };
        // GMP takes a minute to build, so `rug` is added only if the compiler misses it.
        let light = build("--no-default-features")?;
        let misses_rug = ["`rug`", "`gmp_mpfr_sys`"].iter().any(|it| light.messages.contains(it));
        let program = if light.succeeded || !misses_rug {
            light.shown().binary(&name)?
        } else {
            let binary = build("--features=default")?.shown().binary(&name);
            binary.context("the reference uses rug, whose GMP needs m4, which .ci/test installs")?
        };
        let time_limit_ms = patience.max(LEAST_PATIENCE).as_millis().try_into().unwrap_or(u32::MAX);
        Ok(Reference { program, path, limits: Limits { time_limit_ms, ..Limits::GENEROUS } })
    }

    /// A reference that was never filled in would save wrong answers as fixtures, so it has to
    /// pass one of the smallest cases. Not all, since it reads only tidy input.
    pub fn check(&self, runner: &mut Runner, solver: &Solver, rules: &Rules) -> Result<()> {
        let Some(rules) = rules.for_reference(self.limits) else { return Ok(()) };
        let mut cases = rules.fixtures(&solver.fixtures)?.cases;
        cases.retain(|case| !case.invalid);
        cases.sort_by_cached_key(Case::input_bytes);
        let mut outdated = Vec::new();
        for case in cases.iter().filter(|case| case.name.starts_with(SAVED_PREFIX)) {
            let report = rules.judge(runner, &self.program, case)?;
            if report.verdict == Verdict::WrongAnswer && report.output_bytes > 0 {
                warn(format!(
                    "the reference no longer agrees with {0}, whose saved answer may be the wrong \
                     one. If so, delete fixtures/{1}/{0}.in and fixtures/{1}/{0}.out",
                    case.name, solver.name
                ));
                outdated.push(&case.name);
            }
        }
        let mut failures = Vec::new();
        for case in cases.iter().filter(|case| !outdated.contains(&&case.name)) {
            let report = rules.judge(runner, &self.program, case)?;
            let has_ended = report.outcome.as_ref().is_some_and(|run| run.end == End::Exit(0));
            let leaves_it_to_checker =
                has_ended && report.output_bytes == 0 && !rules.needs_answers();
            match report.verdict {
                _ if report.passed() || leaves_it_to_checker => return Ok(()),
                Verdict::Unchecked => bail!("{report}"),
                Verdict::Incomplete => {}
                Verdict::TimeLimit | Verdict::MemoryLimit => {
                    warn(format!(
                        "the reference is too slow for {}, so it was not checked",
                        case.name
                    ));
                    break;
                }
                _ => failures.push(report),
            }
            if failures.len() == MOST_FIXTURES {
                break;
            }
        }
        if let Some(report) = failures.first() {
            bail!("the reference fails the fixtures: fill in {}\n{report}", self.path);
        }
        ensure!(outdated.is_empty(), "no other case shows whether the reference is right");
        Ok(())
    }

    /// An input and its answer, in the scratch folder, or `None` if it is too slow at this `size`.
    pub fn case(&self, runner: &mut Runner, seed: u64, size: usize) -> Result<Option<Case>> {
        let [input, answer] = ["input", "answer"].map(|name| runner.scratch(name));
        let mut generate = Job::new(&self.program, "/dev/null".as_ref(), &input, self.limits);
        generate.command.extend([seed.to_string().into(), size.to_string().into()]);
        let solve = Job::new(&self.program, &input, &answer, self.limits);
        for (role, job) in [("generator", generate), ("reference", solve)] {
            let outcome =
                runner.run(&Job { wall_limit: job.wall_limit / Job::WALL_FACTOR, ..job })?;
            match outcome.end {
                End::Exit(0) => {}
                End::OverTime | End::OverWallTime | End::OverMemory => return Ok(None),
                end => {
                    bail!("the {role} failed for {seed} {size} ({end})\n{}", outcome.last_stderr())
                }
            }
        }
        let name = format!("the generator's input for {seed} {size}");
        Ok(Some(Case { name, input, answers: vec![answer], invalid: false }))
    }
}
