//! `just fixtures`: the local judge.

use crate::cargo::{self, Binary, Profile};
use crate::generated;
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use itertools::Itertools;
use judge::cases::Case;
use judge::runner::Runner;
use judge::terminal::{indent, paint, say, warn};
use judge::{Report, Rules, Status, Verdict, fits_screen, screenful};
use rayon::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Cases run side by side only in lanes this long, so a few heavy ones are timed alone.
const SHORTEST_LANE: usize = 32;
const MOST_LANES: usize = 4;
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
    let binaries = cargo::build_solvers(workspace, &solvers, profile)?;
    let refresh = |index: usize| {
        generated::refresh_beside_verdicts(workspace, solvers[index], &binaries[index])
    };
    // What is said of many files would bury the verdicts. One solver's verdicts must not wait.
    if solvers.len() > 1 {
        (0..solvers.len()).into_par_iter().for_each(|index| drop(refresh(index)));
    }
    let reports = judge_and_list(workspace, &solvers, &binaries, options)?;
    let refreshed = if solvers.len() == 1 { Some(refresh(0)) } else { None };
    let status = reports.iter().map(|it| it.verdict.status()).max().unwrap_or(Status::Passed);
    let passed = reports.iter().filter(|report| report.passed()).count();
    let summary = format!("{passed} passed, {} failed", reports.len() - passed);
    say(paint(&summary, status == Status::Passed))?;
    if let Some(refreshed) = refreshed {
        generated::say_what_to_paste(workspace, solvers[0], refreshed, status)?;
    }
    advise(profile, &reports)?;
    Ok(status)
}

/// Ends a run with each hint that could explain one of its `reports`.
pub fn advise(profile: Profile, reports: &[Report]) -> Result<()> {
    for miss in reports.iter().filter_map(|report| report.near_miss).unique() {
        say(miss.hint())?;
    }
    let may_be_overflow = |report: &Report| {
        [Verdict::WrongAnswer, Verdict::RuntimeError].contains(&report.verdict)
            && report.near_miss.is_none()
    };
    if profile == Profile::Release && reports.iter().any(may_be_overflow) {
        say(
            "Add --debug to catch an integer overflow, and to see the lines that lead to a panic.",
        )?;
    }
    Ok(())
}

fn judge_and_list(
    workspace: &Workspace,
    solvers: &[&Solver],
    binaries: &[Result<Binary>],
    options: &Options,
) -> Result<Vec<Report>> {
    let mut reports = workspace.left_out(options.solver.as_deref());
    let mut failures: Vec<_> = reports.iter().map(Report::to_string).collect();
    for (solver, binary) in solvers.iter().zip(binaries) {
        for (report, shown) in judge_solver(workspace, solver, binary, options)? {
            if report.passed() {
                say(format!("{report}{shown}"))?;
            } else {
                failures.push(format!("{report}{shown}"));
            }
            reports.push(report);
        }
    }
    // Failures come last, where they stay on the screen.
    failures.iter().try_for_each(say)?;
    Ok(reports)
}

/// Each report, with what is shown below it.
fn judge_solver(
    workspace: &Workspace,
    solver: &Solver,
    binary: &Result<Binary>,
    options: &Options,
) -> Result<Vec<(Report, String)>> {
    let alone = |verdict, reason: &anyhow::Error| {
        Ok(vec![(Report::without_run(&solver.name, verdict, reason), String::new())])
    };
    let program = match binary {
        Ok(binary) => &binary.path,
        Err(error) => return alone(Verdict::CompileError, error),
    };
    let (mut cases, mut rules) = match cases_and_rules(workspace, solver) {
        Ok(both) => both,
        Err(error) => return alone(Verdict::Unchecked, &error),
    };
    rules.shows_backtraces = options.debug;
    if let Some(part) = &options.case {
        cases.retain(|case| case.name.contains(part));
        anyhow::ensure!(
            !cases.is_empty(),
            "{} has no case whose name contains {part:?}",
            solver.name
        );
    }
    let reports = judge_all(solver, &rules, program, &cases, Extent::All)?.into_iter().enumerate();
    let with_view = |(index, report)| {
        let shown =
            cases.get(index).map(|case| show(case, &report, options.show)).unwrap_or_default();
        (report, shown)
    };
    Ok(reports.map(with_view).collect())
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

/// The cases of `solver` and how they are judged. A warning names the files that are part of none.
pub fn cases_and_rules(workspace: &Workspace, solver: &Solver) -> Result<(Vec<Case>, Rules)> {
    let rules = workspace.rules(solver)?;
    let fixtures = rules.fixtures(&solver.fixtures)?;
    if let Some(note) = fixtures.unused_note() {
        warn(format!("fixtures/{}: {note}", solver.name));
    }
    Ok((fixtures.cases, rules))
}

/// How many of a solver's cases are run.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Every one.
    All,
    /// A case that only lacks a file does not stop it.
    UntilFailure,
}

/// Judges `program` on `cases`, in order. Having none is one failure.
pub fn judge_all(
    solver: &Solver,
    rules: &Rules,
    program: &Path,
    cases: &[Case],
    extent: Extent,
) -> Result<Vec<Report>> {
    if cases.is_empty() {
        let answer = if rules.needs_answers() { " and NAME.out" } else { "" };
        let reason = format!("no cases: add NAME.in{answer} to fixtures/{}", solver.name);
        return Ok(vec![Report::without_run(&solver.name, Verdict::Incomplete, reason)]);
    }
    // A dialogue keeps two processors busy.
    let busy = if solver.problem.interactor.is_some() { 2 } else { 1 };
    let processors = rayon::current_num_threads() / busy;
    let lanes = (cases.len() / SHORTEST_LANE).min(processors).clamp(1, MOST_LANES);
    let has_failed = AtomicBool::new(false);
    let lane = |cases: &[Case]| -> Result<_> {
        let mut runner = Runner::start()?;
        let mut reports = Vec::new();
        for case in cases {
            if extent == Extent::UntilFailure && has_failed.load(Relaxed) {
                break;
            }
            let report = rules.judge(&mut runner, program, case)?;
            has_failed.fetch_or(!report.passed() && report.verdict != Verdict::Incomplete, Relaxed);
            reports.push(Report { name: format!("{}/{}", solver.name, report.name), ..report });
        }
        Ok(reports)
    };
    let reports: Result<Vec<_>> = cases.par_chunks(cases.len().div_ceil(lanes)).map(lane).collect();
    Ok(reports?.into_iter().flatten().collect())
}
