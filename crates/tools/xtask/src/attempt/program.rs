//! Runs the solver as Cargo builds it for a local verdict, with overflow checks that a judge does
//! not have.
//!
//! The checks cost time and memory. So if a run exceeds a limit, a build without the checks decides
//! the verdict.

use crate::cargo::{self, Profile};
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use judge::cases::Case;
use judge::runner::{End, Runner};
use judge::{Extent, Report, Rules, Suite};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A run that only looks for an overflow gets this many times the time and the memory.
const EASED_FACTOR: u32 = 4;
const NOT_CHECKED: &str = "overflow was not checked, since the checks take too much time or memory";

pub struct Program<'a> {
    workspace: &'a Workspace,
    solver: &'a Solver,
    profile: Profile,
    /// The runner whose scratch folder holds a copy of each binary, so that a later Cargo build
    /// cannot replace it.
    copies: Rc<Runner>,
}

impl<'a> Program<'a> {
    /// Copies `binary`, which was built with `profile`.
    pub fn new(
        workspace: &'a Workspace,
        solver: &'a Solver,
        profile: Profile,
        binary: &Path,
        copies: Rc<Runner>,
    ) -> Result<Self> {
        let program = Program { workspace, solver, profile, copies };
        std::fs::copy(binary, program.path(profile))?;
        Ok(program)
    }

    /// Returns a report on each case of `suite`, in order, followed by any report on the suite
    /// itself.
    pub fn judge_all(&self, suite: &Suite) -> Result<Vec<Report>> {
        let mut reports = suite.judge(&self.path(self.profile), Extent::All)?;
        for (case, report) in suite.cases.iter().zip(&mut reports) {
            self.review(&suite.rules, case, report)?;
        }
        Ok(reports)
    }

    pub fn judge(&self, rules: &Rules, runner: &mut Runner, case: &Case) -> Result<Report> {
        let mut report = rules.judge(runner, &self.path(self.profile), case)?;
        self.review(rules, case, &mut report).map(|()| report)
    }

    /// Runs the cases only to find an overflow, for a recipe that takes its verdicts from
    /// `submit.rs`. If that file `has_failed`, the search stops at this program's first failure.
    pub fn first_overflow(&self, suite: &Suite, has_failed: bool) -> Result<Option<Report>> {
        let mut runner = Runner::start()?;
        for case in &suite.cases {
            let report = self.judge(&suite.rules, &mut runner, case)?;
            if report.has_overflowed() {
                return Ok(Some(Report { name: suite.full_name(case), ..report }));
            } else if has_failed && !report.passed() {
                break;
            } else if report.notes.iter().any(|note| note == NOT_CHECKED) {
                eprintln!("note: on {}, {NOT_CHECKED}", suite.full_name(case));
            }
        }
        Ok(None)
    }

    /// Runs the case again in two situations, and replaces `report`. If the run exceeded a limit,
    /// the overflow checks may be the cause. If it overflowed inside `std`, only a backtrace shows
    /// the user's line.
    fn review(&self, rules: &Rules, case: &Case, report: &mut Report) -> Result<()> {
        let name = report.name.clone();
        let judge = |rules: &Rules, profile| -> Result<_> {
            let again = rules.judge(&mut Runner::start()?, &self.built(profile)?, case)?;
            Ok(Report { name: name.clone(), ..again })
        };
        let mut eased = rules.clone();
        eased.limits.time_limit_ms = rules.limits.time_limit_ms.saturating_mul(EASED_FACTOR);
        eased.limits.memory_limit_mib = rules.limits.memory_limit_mib.saturating_mul(EASED_FACTOR);
        if has_run_out(report) {
            *report = judge(rules, Profile::Release)?;
            if !has_run_out(report) && self.solver.problem.overflow_checks {
                match judge(&eased, self.profile)? {
                    checked if checked.has_overflowed() => *report = checked,
                    checked if has_run_out(&checked) => report.notes.push(NOT_CHECKED.into()),
                    _ => {}
                }
            }
        }
        // An overflow in `sum` or `pow` has a line in `std`, and only a backtrace has the user's.
        if report.has_overflowed() && report.stderr().contains("library/core/") {
            eased.shows_backtraces = true;
            let traced = judge(&eased, Profile::Checked)?;
            if traced.has_overflowed() {
                *report = traced;
            }
        }
        Ok(())
    }

    fn path(&self, profile: Profile) -> PathBuf {
        self.copies.scratch(&format!("{}.{}", self.solver.name, profile.name()))
    }

    fn built(&self, profile: Profile) -> Result<PathBuf> {
        let (path, name) = (self.path(profile), self.solver.binary_name());
        if !path.exists() {
            let build = cargo::build_together(self.workspace, &[self.solver], profile)?;
            std::fs::copy(build.binary(name)?, &path)?;
        }
        Ok(path)
    }
}

/// Whether the run used up its CPU time, its memory or its stack.
fn has_run_out(report: &Report) -> bool {
    report.outcome.as_ref().is_some_and(|run| {
        [End::OverTime, End::OverMemory].contains(&run.end)
            || matches!(run.end, End::Signal(_)) && run.stderr.text.contains("overflowed its stack")
    })
}
