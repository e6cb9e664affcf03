//! Where the inputs and the answers of a search come from.

use super::SAVED_PREFIX;
use crate::cargo::{Build, Profile};
use crate::workspace::{Solver, Workspace, reference_path};
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use judge::cases::Case;
use judge::helper::{self, Overflow};
use judge::runner::{End, Job, Runner};
use judge::{Limits, Report, Suite, Verdict};
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A busy machine may hold up even a quick program for a good part of this.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);
/// Fixtures are tried from the smallest up, so after this many slow ones the rest would be too.
const MOST_SLOW_IN_A_ROW: usize = 5;
/// The exit status of a reference that has no answer for an input, such as one that is too large.
const DECLINES: End = End::Exit(2);

/// A solver's generator, and its reference unless a checker or an interactor decides alone.
pub struct Reference {
    generator: Program,
    answerer: Option<Program>,
    limits: Limits,
}

#[derive(Clone)]
pub struct Program {
    role: &'static str,
    /// Its source, from the workspace's root.
    path: String,
    command: Vec<OsString>,
}

/// What came of asking for one case.
pub enum Made<'a> {
    Case(Case),
    TooSlow(&'a Program),
}

impl Reference {
    /// What the keys name, or else the solver's binary in `crates/reference`. Each is too slow if
    /// one run takes longer than `patience`.
    pub fn build(
        workspace: &Workspace,
        solver: &Solver,
        runner: &Runner,
        patience: Duration,
    ) -> Result<Self> {
        let named = |role, file: &Option<PathBuf>| {
            file.as_ref().map(|file| Program::beside(workspace, solver, role, file)).transpose()
        };
        let problem = &solver.problem;
        let (generator, answerer) =
            (named("generator", &problem.generator)?, named("reference", &problem.reference)?);
        let has_usual =
            workspace.root.join(reference_path(&workspace.reference_of(&solver.name))).exists();
        let can_do_without =
            problem.interactor.is_some() || problem.checker.is_some() && !has_usual;
        let (generator, answerer) = match (generator, answerer) {
            (Some(generator), answerer) if answerer.is_some() || can_do_without => {
                (generator, answerer)
            }
            (generator, answerer) => {
                let usual = Program::in_reference_crate(workspace, &solver.name, runner)?;
                let generator = generator.unwrap_or(Program { role: "generator", ..usual.clone() });
                (generator, answerer.or(Some(usual)))
            }
        };
        let time_limit_ms = patience.max(LEAST_PATIENCE).as_millis().try_into().unwrap_or(u32::MAX);
        Ok(Reference { generator, answerer, limits: Limits { time_limit_ms, ..Limits::GENEROUS } })
    }

    /// A wrong reference would save wrong answers as fixtures, so it has to pass each one that
    /// it can finish.
    pub fn check(&self, runner: &mut Runner, suite: &Suite) -> Result<()> {
        let (Some(answerer), Some(rules)) =
            (&self.answerer, suite.rules.for_reference(self.limits))
        else {
            return Ok(());
        };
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
            let report = rules
                .judge_command(runner, &answerer.command, case)
                .with_context(|| answerer.to_string())?;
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
                _ => return Err(answerer.distrust(&suite.name, &report)),
            }
        }
        if let Some(report) = first_declined.filter(|_| !has_passed) {
            return Err(answerer.distrust(&suite.name, &report));
        }
        if let [first, others @ ..] = &left_out[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            eprintln!(
                "note: {} cannot finish {first}{more}, so it was not checked there",
                answerer.path
            );
        }
        Ok(())
    }

    /// An input and its answer, in the scratch folder.
    pub fn case(&self, runner: &mut Runner, seed: u64, size: usize) -> Result<Made<'_>> {
        let [input, answer] = ["input", "answer"].map(|name| runner.scratch(name));
        std::fs::write(&answer, "")?;
        let mut generate =
            Job::of_command(&self.generator.command, "/dev/null".as_ref(), &input, self.limits);
        generate.command.extend([seed.to_string().into(), size.to_string().into()]);
        let solve = self
            .answerer
            .as_ref()
            .map(|it| (it, Job::of_command(&it.command, &input, &answer, self.limits)));
        for (program, job) in [(&self.generator, generate)].into_iter().chain(solve) {
            let job = Job { wall_limit: job.wall_limit / Job::WALL_FACTOR, ..job };
            let outcome = runner.run(&job).with_context(|| program.to_string())?;
            match outcome.end {
                End::Exit(0) => {}
                End::OverTime | End::OverWallTime | End::OverMemory => {
                    return Ok(Made::TooSlow(program));
                }
                end => bail!(
                    "{program} failed for seed {seed} and size {size} ({end})\n{}",
                    outcome.last_stderr()
                ),
            }
        }
        let name = format!("the generator's input for {seed} {size}");
        Ok(Made::Case(Case { name, input, answers: vec![answer], invalid: false }))
    }
}

impl Program {
    /// Like each one here, it has overflow checks: one that wraps would save a wrong answer.
    fn beside(
        workspace: &Workspace,
        solver: &Solver,
        role: &'static str,
        file: &Path,
    ) -> Result<Self> {
        let path = workspace.relative(&solver.folder.join(file)).to_string();
        let command = helper::command(&solver.folder, file, Overflow::Panics, &workspace.cache);
        let command = command.with_context(|| format!("the {role} {path} is not usable"))?;
        Ok(Program { role, path, command })
    }

    fn in_reference_crate(workspace: &Workspace, solver: &str, runner: &Runner) -> Result<Self> {
        let stem = workspace.reference_of(solver);
        let (name, path) = (format!("{stem}-reference"), reference_path(&stem));
        let mut targets = workspace.packages.iter().flat_map(|package| &package.targets);
        ensure!(
            targets.any(|it| it.name == name),
            "{path} is missing: set both `reference` and `generator` in the Cargo.toml of {solver}"
        );
        let build = |features| {
            Build::run(
                workspace,
                Profile::Checked,
                &["--package=reference", "--bin", &name, features],
            )
        };
        // GMP takes a minute to build, so `rug` is added only if the compiler misses it.
        let mut built = build("--no-default-features")?;
        let mut failure = format!("{path} did not build");
        if !built.succeeded
            && ["`rug`", "`gmp_mpfr_sys`"].iter().any(|it| built.messages.contains(it))
        {
            built = build("--features=default")?;
            failure += ". It uses rug, whose GMP needs m4, which .ci/test installs";
        }
        // Warnings about a throwaway program would only bury the result.
        let binary = built.binary(&name).map_err(|_| anyhow!("{failure}\n{}", built.messages))?;
        // No later build can replace a copy.
        let program = runner.scratch(&name);
        std::fs::copy(binary, &program)?;
        Ok(Program { role: "reference", path, command: vec![program.into()] })
    }

    fn distrust(&self, solver: &str, report: &Report) -> anyhow::Error {
        let case = &report.name;
        let advice = if case.starts_with(SAVED_PREFIX) {
            format!(
                "its saved answer may be the wrong one. If so, delete fixtures/{solver}/{case}.in and .out"
            )
        } else {
            "fill it in, or correct it".into()
        };
        anyhow!("{self} fails the fixture {case}: {advice}\n{report}")
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.path)
    }
}
