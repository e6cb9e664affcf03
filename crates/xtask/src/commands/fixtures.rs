//! `just fixtures`: the local judge.

use crate::attempt::{self, Attempt, Tested};
use crate::cargo::Profile;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use judge::cases::Case;
use judge::terminal::{indent, paint, say};
use judge::{Extent, Report, Status, Verdict, fits_screen, screenful};

const LONGEST_SHOWN_INPUT: u64 = 1 << 10;

/// What to judge, and how.
#[derive(clap::Args)]
pub struct Options {
    /// The solver [default: all]
    solver: Option<String>,
    /// Only the cases whose names contain this
    case: Option<String>,
    /// Print each case's input, output and stderr, cut to a screen
    #[arg(long)]
    show: bool,
    /// Build with overflow checks, and show backtraces
    #[arg(long)]
    debug: bool,
}

/// Judges the fixtures of one solver, or of all.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solvers = workspace.select(options.solver.as_deref())?;
    let profile = Profile::for_flag(options.debug);
    let mut reports = workspace.left_out(options.solver.as_deref());
    let mut failures: Vec<_> = reports.iter().map(Report::to_string).collect();
    let mut judged = Vec::new();
    for attempt in attempt::begin(workspace, &solvers, profile)? {
        let (results, tested) = judge_solver(workspace, &attempt, options)?;
        for (report, shown) in results {
            if report.passed() {
                say(format!("{report}{shown}"))?;
            } else {
                failures.push(format!("{report}{shown}"));
            }
            reports.push(report);
        }
        judged.push((attempt, tested));
    }
    // Failures come last, where they stay on the screen.
    failures.iter().try_for_each(say)?;
    let passed = reports.iter().filter(|report| report.passed()).count();
    let mut summary = format!("{passed} passed, {} failed", reports.len() - passed);
    let mut status = Status::of(&reports);
    if solvers.len() == 1 {
        // One solver's verdicts must not wait for its files.
        say(paint(&summary, status == Status::Passed))?;
    }
    for (mut attempt, tested) in judged {
        let ending = attempt.finish(tested);
        if solvers.len() == 1 || ending.status != Status::Passed {
            ending.show()?;
        }
        if status == Status::Passed && ending.status != Status::Passed {
            summary += ", but not every solver has a file to paste";
        }
        status = status.max(ending.status);
    }
    if solvers.len() != 1 {
        say(paint(&summary, status == Status::Passed))?;
    }
    judge::hints(&reports, options.debug).iter().try_for_each(say)?;
    Ok(status)
}

/// Each report with what is shown below it, and what they all amount to.
fn judge_solver(
    workspace: &Workspace,
    attempt: &Attempt,
    options: &Options,
) -> Result<(Vec<(Report, String)>, Tested)> {
    let name = &attempt.solver.name;
    let alone = |verdict: Verdict, reason| {
        let report = Report::without_run(name, verdict, reason);
        Ok((vec![(report, String::new())], Tested::Solver(verdict.status())))
    };
    let program = match attempt.program() {
        Ok(program) => program,
        Err(error) => return alone(Verdict::NotBuilt, error),
    };
    let mut suite = match workspace.suite(attempt.solver) {
        Ok(suite) => suite,
        Err(error) => return alone(Verdict::Unchecked, error),
    };
    suite.rules.shows_backtraces = options.debug;
    let count = suite.cases.len();
    if let Some(part) = &options.case {
        suite.cases.retain(|case| case.name.contains(part));
        ensure!(!suite.cases.is_empty(), "{name} has no case whose name contains {part:?}");
    }
    let reports = suite.judge(program, Extent::All)?;
    let tested = if suite.cases.len() == count {
        Tested::Solver(Status::of(&reports))
    } else {
        Tested::Part(Status::of(&reports), "not all cases were judged")
    };
    let with_view = |(index, report)| {
        let shown = suite.cases.get(index).map(|case| show(case, &report, options.show));
        (report, shown.unwrap_or_default())
    };
    Ok((reports.into_iter().enumerate().map(with_view).collect(), tested))
}

/// All that `--show` asks for, or else the input of a failure if that is short.
fn show(case: &Case, report: &Report, shows_all: bool) -> String {
    let part = |label: &str, text: &str| {
        if text.is_empty() {
            format!("\n    {label}: none")
        } else {
            format!("\n    {label}:\n{}", indent(&indent(text)))
        }
    };
    let has_failed = !report.passed() && report.outcome.is_some();
    let is_wanted = has_failed && case.input_bytes() <= LONGEST_SHOWN_INPUT;
    if !shows_all && !is_wanted {
        return String::new();
    }
    let input = std::fs::read(&case.input).unwrap_or_default();
    if !shows_all && !fits_screen(&input) {
        return String::new();
    }
    let mut shown = part("input", &screenful(&input));
    if shows_all {
        shown += &part("output", &report.shown_output);
        // A failure has shown its stderr already.
        if report.passed() {
            shown += &part("stderr", &report.stderr());
        }
    }
    shown
}
