//! A solver's reference, which generates inputs and answers them.

use super::SAVED_PREFIX;
use crate::cargo::{Build, Profile};
use crate::workspace::{Workspace, reference_path};
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use judge::cases::Case;
use judge::runner::{End, Job, Runner};
use judge::{Limits, Report, Suite, Verdict};
use std::path::PathBuf;
use std::time::Duration;

/// A busy machine may hold up even a quick program for a good part of this.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);
/// Fixtures are tried from the smallest up, so after this many slow ones the rest would be too.
const MOST_SLOW_IN_A_ROW: usize = 5;
/// The exit status of a reference that has no answer for an input, such as one that is too large.
const DECLINES: End = End::Exit(2);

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

    /// A wrong reference would save wrong answers as fixtures, so it has to pass each one that
    /// it can finish.
    pub fn check(&self, runner: &mut Runner, suite: &Suite) -> Result<()> {
        let Some(rules) = suite.rules.for_reference(self.limits) else { return Ok(()) };
        let cases = suite
            .cases
            .iter()
            .filter(|case| !case.invalid)
            .sorted_by_cached_key(|it| it.input_bytes());
        let (mut has_passed, mut slow_in_a_row) = (false, 0);
        let (mut left_out, mut first_declined) = (Vec::new(), None);
        for case in cases {
            if slow_in_a_row == MOST_SLOW_IN_A_ROW {
                left_out.push(&case.name);
                continue;
            }
            let report = rules.judge(runner, &self.program, case)?;
            let end = report.outcome.as_ref().map(|run| run.end);
            let is_slow = [Verdict::TimeLimit, Verdict::MemoryLimit].contains(&report.verdict);
            slow_in_a_row = if is_slow { slow_in_a_row + 1 } else { 0 };
            let leaves_it_to_checker =
                end == Some(End::Exit(0)) && report.output_bytes == 0 && !rules.needs_answers();
            match report.verdict {
                _ if report.passed() || leaves_it_to_checker => has_passed = true,
                Verdict::Unchecked => bail!("{report}"),
                Verdict::Incomplete => {}
                _ if is_slow => left_out.push(&case.name),
                _ if end == Some(DECLINES) => {
                    left_out.push(&case.name);
                    first_declined.get_or_insert(report);
                }
                _ => return Err(self.distrust(&suite.name, &report)),
            }
        }
        if let Some(report) = first_declined.filter(|_| !has_passed) {
            return Err(self.distrust(&suite.name, &report));
        }
        if let [first, others @ ..] = &left_out[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            eprintln!(
                "note: {} cannot finish {first}{more}, so it was not checked there",
                self.path
            );
        }
        Ok(())
    }

    fn distrust(&self, solver: &str, report: &Report) -> anyhow::Error {
        let (path, case) = (&self.path, &report.name);
        let advice = if case.starts_with(SAVED_PREFIX) {
            format!(
                "its saved answer may be the wrong one. If so, delete fixtures/{solver}/{case}.in and .out"
            )
        } else {
            format!("fill in {path}, or correct it")
        };
        anyhow!("the reference fails the fixture {case}: {advice}\n{report}")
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
