//! What the recipes say of the generated files, and `just bundle` itself.

use super::refresh::{Refreshed, refresh};
use super::state::State;
use super::{FileKind, Paste};
use crate::cargo::{self, Binary, Profile};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, anyhow};
use judge::Status;
use judge::terminal::{first_line, say, status_of, warn};
use rayon::prelude::*;

/// `just bundle`: refreshes the files of one solver, or of all, and lists them.
pub fn run(workspace: &Workspace, name: Option<&str>) -> Result<Status> {
    let solvers = &workspace.select(name)?[..];
    let results = build_and_refresh(workspace, solvers)?;
    let mut status = workspace.report_left_out(name)?;
    for (solver, result) in solvers.iter().zip(results) {
        status = status.max(status_of(match &result {
            Ok(found) => list_files(workspace, solver, found),
            Err(error) => Err(anyhow!("cannot bundle {}: {error:#}", solver.name)),
        }));
        if solvers.len() == 1 {
            say_what_to_paste(workspace, solver, result, Status::Passed)?;
        }
    }
    Ok(status)
}

/// Builds `solvers`, and refreshes the files of those that build.
pub fn build_and_refresh(
    workspace: &Workspace,
    solvers: &[&Solver],
) -> Result<Vec<Result<Refreshed>>> {
    let binaries = cargo::build_solvers(workspace, solvers, Profile::Release)?;
    let pairs = solvers.par_iter().zip(binaries);
    Ok(pairs.map(|(solver, binary)| refresh(workspace, solver, Some(&binary?))).collect())
}

fn list_files(workspace: &Workspace, solver: &Solver, found: &Refreshed) -> Result<Status> {
    for path in FileKind::ALL.map(|kind| kind.path(solver)) {
        if State::of(&path)? == State::Generated {
            let text = std::fs::read_to_string(&path)?;
            let size = format!("{} bytes, {} lines", text.len(), text.lines().count());
            say(format!("{} ({size})", workspace.relative(&path)))?;
        }
    }
    Ok(if found.stale_short.is_some() { Status::Unchecked } else { Status::Passed })
}

/// Refreshes the files of a solver that is being judged, if it has built. A failure is a warning.
pub fn refresh_beside_verdicts(
    workspace: &Workspace,
    solver: &Solver,
    binary: &Result<Binary>,
) -> Result<Refreshed> {
    let binary = binary.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    refresh(workspace, solver, Some(binary)).inspect_err(|error| {
        warn(format!("{}: its generated files are stale: {error:#}", solver.name));
    })
}

/// Says why there is no file to paste, or else which it is, unless `status` is of a failure.
pub fn say_what_to_paste(
    workspace: &Workspace,
    solver: &Solver,
    refreshed: Result<Refreshed>,
    status: Status,
) -> Result<()> {
    let file = match refreshed.and_then(|_| Paste::to_offer(workspace, solver, FileKind::Submit)) {
        Ok(_) if status != Status::Passed => return Ok(()),
        Ok(file) => file,
        Err(error) => return say(format!("No file to paste: {}", first_line(&error))),
    };
    let judge = solver.judge()?;
    say(format!("The file to paste is {}", file.describe(&judge)?))?;
    if file.for_judge(&judge).kind == FileKind::Short {
        say(
            "Only just copy and just judges run that file, which reads and writes in another way.",
        )?;
    }
    Ok(())
}
