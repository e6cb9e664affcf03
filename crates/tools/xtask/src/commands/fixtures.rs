//! `just fixtures`: the local judge.

use crate::attempt::{self, Attempt, Tested, on_site};
use crate::cargo::Profile;
use crate::hints;
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, ensure};
use itertools::Itertools;
use judge::cases::Case;
use judge::terminal::{indent, mebibytes, milliseconds, paint, say, section};
use judge::{Report, Status, Verdict, View, fits_screen};
use std::collections::BTreeSet;

const LONGEST_SHOWN_INPUT: u64 = 1 << 10;

/// What to judge, and how.
#[derive(clap::Args)]
pub struct Options {
    /// The solver [default: all]
    solver: Option<String>,
    /// Only the cases whose names contain this
    case: Option<String>,
    /// Print each case's input and output, and all of its stderr and dialogue
    #[arg(long)]
    show: bool,
    /// Build with debug assertions, and show backtraces
    #[arg(long)]
    debug: bool,
}

/// What has been judged so far. Failures are printed last, where they stay on the screen.
#[derive(Default)]
struct Listing {
    reports: Vec<Report>,
    failures: Vec<String>,
    /// The notes on the files that passed.
    notes: BTreeSet<String>,
    /// What those files were not checked for.
    gaps: Vec<String>,
    hints: Vec<String>,
}

/// Judges the fixtures of one solver, or of all.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solvers = workspace.select(options.solver.as_deref())?;
    let reports = workspace.left_out(options.solver.as_deref());
    let failures = reports.iter().map(Report::to_string).collect();
    let mut listing = Listing { failures, reports, ..Listing::default() };
    let mut attempts =
        attempt::begin(workspace, &solvers, Profile::Verdict.or_debug(options.debug))?;
    let status = if let ([attempt], []) = (&mut attempts[..], &listing.reports[..]) {
        let tested = listing.add(workspace, attempt, options, true)?;
        // One solver's verdicts must not wait for its files.
        listing.end(Status::Passed)?;
        attempt.finish(tested).show()?
    } else {
        let mut of_files = Status::Passed;
        for attempt in &mut attempts {
            of_files = of_files.max(listing.add_briefly(workspace, attempt, options)?);
        }
        listing.end(of_files)?
    };
    listing.hints.iter().unique().try_for_each(say)?;
    Ok(status)
}

impl Listing {
    /// Judges one solver, and prints the cases that pass if it `lists_all`.
    fn add(
        &mut self,
        workspace: &Workspace,
        attempt: &Attempt,
        options: &Options,
        lists_all: bool,
    ) -> Result<Tested> {
        let (results, tested) = judge_solver(workspace, attempt, options)?;
        let first = self.reports.len();
        for (report, shown) in results {
            if !report.passed() {
                self.failures.push(shown);
            } else if lists_all {
                say(shown)?;
            }
            self.reports.push(report);
        }
        self.hints.extend(hints::fitting(attempt.solver, &self.reports[first..], options.debug));
        Ok(tested)
    }

    /// Judges one solver and its file to paste. If both pass, it prints one line with the highest
    /// time and memory.
    fn add_briefly(
        &mut self,
        workspace: &Workspace,
        attempt: &mut Attempt,
        options: &Options,
    ) -> Result<Status> {
        let first = self.reports.len();
        let tested = self.add(workspace, attempt, options, options.show)?;
        let (ending, reports) = (attempt.finish(tested), &self.reports[first..]);
        if ending.status != Status::Passed {
            self.failures.extend(ending.lines());
            return Ok(ending.status);
        }
        let runs = reports.iter().flat_map(|report| &report.outcome);
        let time = milliseconds(runs.clone().map(|run| run.cpu_time).max().unwrap_or_default());
        let memory = mebibytes(runs.map(|run| run.peak_bytes).max().unwrap_or_default());
        let (code, name) = (paint("AC ", true), &attempt.solver.name);
        say(format!("{code} {time:>10} {memory:>9}  {name}: {}", judge::summary(reports)))?;
        judge::notes(reports).iter().try_for_each(|note| say(indent(note)))?;
        self.notes.extend(ending.remarks);
        self.gaps.extend(ending.gap);
        Ok(Status::Passed)
    }

    /// Prints the failures and the counts. Returns the worse of the cases' status and `of_files`.
    fn end(&self, of_files: Status) -> Result<Status> {
        self.notes.iter().chain(&self.failures).try_for_each(say)?;
        let passed = self.reports.iter().filter(|report| report.passed()).count();
        let mut counts = format!("{passed} passed, {} failed", self.reports.len() - passed);
        if passed == self.reports.len() && of_files != Status::Passed {
            counts += ", but not every solver has a file to paste";
        }
        let counts = on_site::with_gaps(counts, self.gaps.clone());
        let status = Status::of(&self.reports).max(of_files);
        say(paint(&counts, status == Status::Passed)).map(|()| status)
    }
}

/// Judges one solver. Returns each report with its text for display, and the overall result.
fn judge_solver(
    workspace: &Workspace,
    attempt: &Attempt,
    options: &Options,
) -> Result<(Vec<(Report, String)>, Tested)> {
    let name = &attempt.solver.name;
    let alone = |verdict: Verdict, reason| {
        let report = Report::without_run(name, verdict, reason);
        let shown = report.to_string();
        Ok((vec![(report, shown)], Tested::Solver(verdict.status())))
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
    let reports = program.judge_all(&suite)?;
    let tested = if suite.cases.len() == count {
        Tested::Solver(Status::of(&reports))
    } else {
        Tested::Part(Status::of(&reports), "not all cases were judged")
    };
    let with_view = |(index, report)| {
        let shown = show(attempt.solver, suite.cases.get(index), &report, options.show);
        (report, shown)
    };
    Ok((reports.into_iter().enumerate().map(with_view).collect(), tested))
}

/// Formats `report`, with the input and the output if `shows_all`. Otherwise a failure includes its
/// input if that is short, and a case without an answer includes the output.
fn show(solver: &Solver, case: Option<&Case>, report: &Report, shows_all: bool) -> String {
    let mut shown = if shows_all { format!("{report:#}") } else { report.to_string() };
    let Some(case) = case.filter(|_| report.outcome.is_some()) else { return shown };
    if shows_all || !report.passed() && case.input_bytes() <= LONGEST_SHOWN_INPUT {
        let input = std::fs::read(&case.input).unwrap_or_default();
        if shows_all || fits_screen(&input) {
            shown += &section("input", &View::SCREEN.of(&input));
        }
    }
    if report.dialogue.is_none() && (shows_all || report.verdict == Verdict::Incomplete) {
        shown += &section("output", &report.shown_output);
        if hints::may_have_held_output(solver, report) {
            shown +=
                "\n    note: what the writer still held is lost: to see it, call output.flush()?";
        }
    }
    shown
}
