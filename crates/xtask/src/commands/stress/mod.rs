//! `just stress`: hunts for an input on which a solver and its reference disagree.

mod cases;
mod helpers;
mod hunt;
pub mod sizes;

use crate::attempt::{self, Program, Tested};
use crate::cargo::Profile;
use crate::hints;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result};
use cases::CaseMaker;
use hunt::{Hunt, Tried};
use judge::runner::Runner;
use judge::terminal::{paint, say};
use judge::{Report, Status, Suite, Verdict};
use std::time::Duration;

/// What the name of each saved case starts with.
const SAVED_PREFIX: &str = "stress-";

/// A busy machine may hold up even a quick program for a good part of this.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);

/// What to stress, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// The solver [default: the one that was edited last]
    solver: Option<String>,
    /// How long to look for a failure
    #[arg(long, default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Picks the inputs [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The size of every input [default: from 1 to 40,000]
    #[arg(long)]
    size: Option<std::num::NonZeroUsize>,
    /// Build with debug assertions, and show backtraces
    #[arg(long)]
    debug: bool,
}

/// Tries random inputs until one fails or the time is up. If none does, the fixtures are next.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_or_latest(options.solver.as_deref())?;
    let profile = Profile::Verdict.or_debug(options.debug);
    let mut attempt = attempt::begin(workspace, &[solver], profile)?.remove(0);
    let reports = match attempt.program() {
        Ok(program) => search_and_judge(workspace, solver, program, options),
        Err(error) => Ok(vec![Report::without_run(&solver.name, Verdict::NotBuilt, error)]),
    };
    let ending =
        attempt.finish(Tested::Solver(reports.as_deref().map_or(Status::Unchecked, Status::of)));
    ending.show()?;
    hints::fitting(solver, &reports?, options.debug).iter().try_for_each(say)?;
    Ok(ending.status)
}

fn search_and_judge(
    workspace: &Workspace,
    solver: &Solver,
    program: &Program,
    options: &Options,
) -> Result<Vec<Report>> {
    let mut suite = workspace.suite(solver).context("could not check")?;
    suite.rules.shows_backtraces = options.debug;
    if let Some(failure) = hunt_and_report(workspace, solver, &suite, program, options)? {
        return Ok(vec![failure]);
    }
    let reports = if suite.is_empty() { Vec::new() } else { program.judge_all(&suite)? };
    if let Some(worst) = judge::worst(&reports) {
        say(format!(
            "{worst}\n{}",
            paint(&format!("But its fixtures do not pass: {}", judge::summary(&reports)), false)
        ))?;
    }
    Ok(reports)
}

/// Gives the report on the failure that it found, if any.
fn hunt_and_report(
    workspace: &Workspace,
    solver: &Solver,
    suite: &Suite,
    program: &Program,
    options: &Options,
) -> Result<Option<Report>> {
    let (name, seconds) = (&solver.name, options.seconds);
    let budget = Duration::from_secs(seconds.into());
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    // With a fixed size there is no smaller one to spare the time for.
    let patience = if options.size.is_some() { budget } else { LEAST_PATIENCE.max(budget / 10) };
    let runner = Runner::start()?;
    let (generator, reference) = helpers::find(workspace, solver, &runner)?;
    let mut maker = CaseMaker { generator, reference, rules: &suite.rules, patience, runner };
    maker.check_reference(suite)?;
    let mut hunt = Hunt { solver, program, maker, seed, tried: Tried::default() };
    let mut failure = hunt.search(options.size.map(Into::into), budget)?;
    if options.size.is_none() {
        failure = failure.map(|failure| hunt.shrink(failure, budget));
    }
    let inputs = hunt.report()?;
    let judge = match &hunt.maker.reference {
        Some(reference) if hunt.tried.had_answers => Some(reference.to_string()),
        _ if suite.rules.is_interactive() => Some("its interactor".into()),
        _ => (!suite.rules.needs_answers()).then(|| "its checker alone".into()),
    };
    say(match judge {
        Some(judge) if failure.is_none() => {
            paint(&format!("{name} agreed with {judge} on {inputs}"), true)
        }
        Some(judge) => format!("{name} was tried against {judge} on {inputs}"),
        None => format!(
            "{name} was only run for RE, TLE and MLE, on {inputs}.\n\
             There is no reference, so no answer was checked: write brute.py beside its Cargo.toml."
        ),
    })?;
    let Some(mut failure) = failure else { return Ok(None) };
    let case = failure.stem.file_name().unwrap_or_default().display().to_string();
    failure.show(workspace)?;
    let debug = if options.debug { " --debug" } else { "" };
    let size = options.size.map(|size| format!(" --size {size}")).unwrap_or_default();
    say(format!("Repeat the case:   just fixtures {name} {case}{debug}"))?;
    say(format!(
        "Repeat the search: just stress {name} --seed {seed} --seconds {seconds}{size}{debug}"
    ))?;
    Ok(Some(failure.report))
}
