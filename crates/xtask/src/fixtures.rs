//! `just fixtures`: the local judge.

use crate::cases::{self, Case};
use crate::runner::Runner;
use crate::terminal::{paint, say};
use crate::verdict::{Report, judge};
use crate::workspace::{Profile, Solver, Workspace};
use anyhow::Result;
use rayon::prelude::*;
use std::path::Path;

/// Cases run side by side only in lanes this long, so a few heavy ones are timed alone.
const SHORTEST_LANE: usize = 32;
const MOST_LANES: usize = 4;

/// Judges the fixtures of one solver, or of all, and tells whether all passed.
pub fn run(workspace: &Workspace, name: Option<&str>, profile: Profile) -> Result<bool> {
    let solvers = workspace.solvers(name)?;
    let programs = workspace.build(&solvers, profile)?;
    let (mut passed, mut failures) = (0, Vec::new());
    for (solver, program) in solvers.iter().zip(&programs) {
        for report in judge_all(solver, program)? {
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
pub(crate) fn judge_all(solver: &Solver, program: &Path) -> Result<Vec<Report>> {
    let cases = cases::find(&solver.fixtures)?;
    if cases.is_empty() {
        let reason = format!("no cases: add NAME.in and NAME.out to fixtures/{}", solver.name);
        return Ok(vec![Report::unjudged(&solver.name, reason)]);
    }
    let lanes =
        (cases.len() / SHORTEST_LANE).clamp(1, rayon::current_num_threads().min(MOST_LANES));
    let lane = |cases: &[Case]| {
        let mut runner = Runner::start()?;
        let judge = |case| {
            let mut report = judge(&mut runner, program, case, solver.problem.limits)?;
            report.name = format!("{}/{}", solver.name, report.name);
            Ok(report)
        };
        cases.iter().map(judge).collect::<Result<Vec<_>>>()
    };
    let reports: Result<Vec<_>> = cases.par_chunks(cases.len().div_ceil(lanes)).map(lane).collect();
    Ok(reports?.into_iter().flatten().collect())
}
