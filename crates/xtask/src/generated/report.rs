//! What the recipes say of the generated files, and `just bundle` itself.

use super::refresh::{Refreshed, first_line, refresh};
use super::state::State;
use super::{FileKind, Paste};
use crate::cargo::{self, Binary, Profile};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, anyhow};
use judge::Status;
use judge::terminal::{say, status_of, warn};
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
        let paste =
            result.and_then(|found| Paste::pick(workspace, solver, FileKind::Submit, &found));
        if solvers.len() == 1 {
            say_paste(paste)?;
        } else if let Ok(paste) = paste {
            paste.faults.iter().for_each(|fault| warn(format!("{}: {fault}", solver.name)));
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

/// Says in one line which file to paste, or why there is none. This follows the solver's
/// verdicts, so it does not repeat them.
pub fn say_what_to_paste(
    workspace: &Workspace,
    solver: &Solver,
    refreshed: Result<Refreshed>,
) -> Result<()> {
    let found = refreshed.map(|found| Refreshed { bad_case: None, ..found });
    say_paste(found.and_then(|found| Paste::pick(workspace, solver, FileKind::Submit, &found)))
}

fn say_paste(paste: Result<Paste>) -> Result<()> {
    say(match paste {
        Ok(paste) => format!("The file to paste is {paste}"),
        Err(error) => format!("No file to paste: {}", first_line(&error)),
    })
}
