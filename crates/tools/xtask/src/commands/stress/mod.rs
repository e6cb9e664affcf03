//! `just stress`: hunts for an input on which a solver and its reference disagree.

mod cases;
mod failure;
mod helpers;
mod hunt;
pub mod sizes;
mod summary;

use crate::attempt::{self, Attempt, Tested};
use crate::cargo::Profile;
use crate::hints;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cases::CaseMaker;
use helpers::Patience;
use hunt::{Hunt, Tried};
use judge::runner::Runner;
use judge::terminal::{paint, say};
use judge::{Report, Status, Suite, Verdict};
use std::time::Duration;

/// A helper that takes longer than this, beyond its time to start, ends the climb.
const PATIENCE: Duration = Duration::from_secs(1);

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
    /// The size of every input [default: from 1 to 200,000]
    #[arg(long)]
    size: Option<std::num::NonZeroUsize>,
    /// Build with debug assertions, and show backtraces
    #[arg(long)]
    debug: bool,
}

/// Tries random inputs until one fails or the time is up. If none fails, it judges the fixtures.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_or_latest(options.solver.as_deref())?;
    let profile = Profile::Verdict.or_debug(options.debug);
    let mut attempt = attempt::begin(workspace, &[solver], profile)?.remove(0);
    let reports = match attempt.program() {
        Ok(_) => search_and_judge(workspace, &attempt, options),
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
    attempt: &Attempt,
    options: &Options,
) -> Result<Vec<Report>> {
    let mut suite = workspace.suite(attempt.solver).context("could not check")?;
    suite.rules.shows_backtraces = options.debug;
    if let Some(failure) = hunt_and_report(workspace, attempt, &suite, options)? {
        return Ok(vec![failure]);
    }
    let reports =
        if suite.is_empty() { Vec::new() } else { attempt.program()?.judge_all(&suite)? };
    if let Some(worst) = judge::worst(&reports) {
        say(format!(
            "{worst}\n{}",
            paint(&format!("But its fixtures do not pass: {}", judge::summary(&reports)), false)
        ))?;
    }
    Ok(reports)
}

/// Runs the search and prints its result. Returns the report on the failure, if it found one.
fn hunt_and_report(
    workspace: &Workspace,
    attempt: &Attempt,
    suite: &Suite,
    options: &Options,
) -> Result<Option<Report>> {
    let (solver, seconds, fixed_size) =
        (attempt.solver, options.seconds, options.size.map(Into::into));
    let (name, budget) = (&solver.name, Duration::from_secs(seconds.into()));
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    // With a fixed size there is no smaller one to spare the time for.
    let each_run = if fixed_size.is_some() { budget } else { PATIENCE };
    let patience = Patience { first_run: (budget / 2).max(each_run) + PATIENCE, each_run };
    let runner = Runner::start()?;
    let (generator, reference) = helpers::find(workspace, solver, &runner)?;
    let short = attempt.build_short(&runner.scratch("short"))?;
    let (rules, seen) = (&suite.rules, Default::default());
    let mut maker =
        CaseMaker { generator, reference, rules, patience, runner, seen, refusal: None };
    maker.check_reference(suite)?;
    let program = attempt.program()?;
    let mut hunt = Hunt { solver, program, short, maker, seed, tried: Tried::default() };
    let mut failure = hunt.search(fixed_size, budget)?;
    if fixed_size.is_none() {
        failure = failure.map(|failure| hunt.shrink(failure, budget));
    }
    if failure.is_none() {
        summary::ensure_enough_inputs(&hunt, fixed_size)?;
    }
    summary::lines(&hunt, failure.is_none(), fixed_size).iter().try_for_each(say)?;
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
