//! `just fixtures`: the local judge.

use crate::cases;
use crate::runner::Runner;
use crate::terminal::{paint, say};
use crate::verdict::{Report, judge};
use crate::workspace::{Profile, Solver, Workspace};
use anyhow::Result;
use std::path::Path;

/// Judges the fixtures of one solver, or of all, and tells whether all passed.
pub fn run(workspace: &Workspace, name: Option<&str>, profile: Profile) -> Result<bool> {
    let solvers = workspace.solvers(name)?;
    let programs = workspace.build(&solvers, profile)?;
    let mut runner = Runner::start()?;
    let (mut passed, mut failures) = (0, Vec::new());
    for (solver, program) in solvers.iter().zip(&programs) {
        for report in judge_all(&mut runner, solver, program)? {
            let report = report?;
            if report.passed() {
                passed += 1;
                say(report)?;
            } else {
                failures.push(report);
            }
        }
    }
    // Failures come last, where they stay on the screen.
    failures.iter().try_for_each(say)?;
    let summary = format!("{passed} passed, {} failed", failures.len());
    say(paint(&summary, failures.is_empty()))?;
    Ok(failures.is_empty())
}

/// Judges `program` on each fixture of `solver`. Having no fixtures is one failure.
pub(crate) fn judge_all(
    runner: &mut Runner,
    solver: &Solver,
    program: &Path,
) -> Result<impl Iterator<Item = Result<Report>>> {
    let cases = cases::find(&solver.fixtures)?;
    let none = cases.is_empty().then(|| {
        let reason = format!("no cases: add NAME.in and NAME.out to fixtures/{}", solver.name);
        Ok(Report::unjudged(&solver.name, reason))
    });
    let reports = cases.into_iter().map(|case| {
        let mut report = judge(runner, program, &case, solver.problem.limits)?;
        report.name = format!("{}/{}", solver.name, case.name);
        Ok(report)
    });
    Ok(reports.chain(none))
}
