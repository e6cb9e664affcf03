//! What the recipes say of the generated files, and `just bundle` itself.

use super::FileKind;
use super::refresh::{Refreshed, first_line, refresh};
use super::state::State;
use crate::cargo::{self, Binary, Profile};
use crate::online_judges;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, bail};
use judge::Status;
use judge::terminal::{say, status_of, warn};
use rayon::prelude::*;
use std::fs;

const IS_AUTHORED: &str = "is your own, and is not refreshed: move it away to have one generated";

/// `just bundle`: refreshes the files of one solver, or of all, and lists them.
pub fn run(workspace: &Workspace, name: Option<&str>) -> Result<Status> {
    let solvers = &workspace.select(name)?[..];
    let results = build_and_refresh(workspace, solvers)?;
    let mut status = workspace.report_left_out(name)?;
    for (solver, result) in solvers.iter().zip(&results) {
        let listed = match result {
            Ok(Refreshed { stale_short: Some(_), .. }) => {
                list_files(workspace, solver).map(|()| Status::Unchecked)
            }
            Ok(_) => list_files(workspace, solver).map(|()| Status::Passed),
            Err(error) => Err(anyhow::anyhow!("cannot bundle {}: {error:#}", solver.name)),
        };
        status = status.max(status_of(listed));
    }
    if let ([solver], [result]) = (solvers, &results[..]) {
        say_what_to_paste(workspace, solver, result)?;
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

/// The text of a file that is fit to submit: a fresh one, or a `short.rs` of the author's own.
pub fn fresh_text(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<String> {
    let path = kind.path(solver);
    let shown = workspace.relative(&path);
    if kind == FileKind::Submit || State::of(&path)? != State::Authored {
        build_and_refresh(workspace, &[solver])?.remove(0)?;
    }
    match State::of(&path)? {
        State::Missing => bail!("there is no {shown}"),
        State::Stale => bail!("{shown} is stale"),
        State::Authored if kind == FileKind::Submit => bail!("{shown} {IS_AUTHORED}"),
        State::Authored | State::Generated => Ok(fs::read_to_string(&path)?),
    }
}

fn list_files(workspace: &Workspace, solver: &Solver) -> Result<()> {
    for path in FileKind::ALL.map(|kind| kind.path(solver)) {
        if State::of(&path)? == State::Generated {
            let text = fs::read_to_string(&path)?;
            let size = format!("{} bytes, {} lines", text.len(), text.lines().count());
            say(format!("{} ({size})", workspace.relative(&path)))?;
        }
    }
    size_advice(workspace, solver)?
        .into_iter()
        .for_each(|text| warn(format!("{}: {text}", solver.name)));
    Ok(())
}

/// Refreshes the files of each solver that has built. A failure is a warning. A run on one
/// solver ends by saying what to paste.
pub fn refresh_after_verdicts(
    workspace: &Workspace,
    solvers: &[&Solver],
    binaries: Vec<Result<Binary>>,
) -> Result<()> {
    for (solver, binary) in solvers.iter().zip(binaries) {
        let result = binary.and_then(|binary| {
            refresh(workspace, solver, Some(&binary)).inspect_err(|error| {
                warn(format!("{}: its generated files are stale: {error:#}", solver.name));
            })
        });
        if solvers.len() == 1 {
            say_what_to_paste(workspace, solver, &result)?;
        }
    }
    Ok(())
}

/// Says in one line which file to paste, or why there is none, given how its refresh went.
pub fn say_what_to_paste(
    workspace: &Workspace,
    solver: &Solver,
    refreshed: &Result<Refreshed>,
) -> Result<()> {
    let path = FileKind::Submit.path(solver);
    let shown = workspace.relative(&path);
    say(match (refreshed, State::of(&path)?) {
        (Err(error), _) => format!("No file to paste: {}", first_line(error)),
        (Ok(_), State::Generated) => {
            let advice = size_advice(workspace, solver)?.map(|text| format!(". But {text}"));
            format!(
                "The file to paste is {shown} ({} bytes){}",
                path.metadata()?.len(),
                advice.unwrap_or_default()
            )
        }
        _ => format!("No file to paste: {shown} {IS_AUTHORED}"),
    })
}

/// Names the judges that a generated `submit.rs` is too long for, and those that `short.rs` fits.
pub fn size_advice(workspace: &Workspace, solver: &Solver) -> Result<Option<String>> {
    let [submit, short] = FileKind::ALL.map(|kind| kind.path(solver));
    if State::of(&submit)? != State::Generated {
        return Ok(None);
    }
    let size = submit.metadata().context("submit.rs is gone")?.len();
    let mut judges = online_judges::all()?;
    judges.retain(|judge| size > judge.source_limit_bytes && !judge.variant);
    if judges.is_empty() {
        return Ok(None);
    }
    let limit =
        |judge: &online_judges::Judge| format!("{} ({})", judge.name, judge.source_limit_bytes);
    let limits: Vec<_> = judges.iter().map(limit).collect();
    let mut advice = format!("submit.rs is too long for {}", limits.join(", "));
    if matches!(State::of(&short)?, State::Generated | State::Authored) {
        let size = short.metadata()?.len();
        judges.retain(|judge| size <= judge.source_limit_bytes);
        let names: Vec<_> = judges.iter().map(|judge| judge.name.as_str()).collect();
        if !names.is_empty() {
            let shown = workspace.relative(&short);
            advice += &format!("; {shown} ({size} bytes) fits {}", names.join(", "));
        }
    }
    Ok(Some(advice))
}
