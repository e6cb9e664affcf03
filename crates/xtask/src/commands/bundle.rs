//! `just bundle`: writes the files to paste, and judges them.

use crate::attempt::{self, Tested};
use crate::cargo::Profile;
use crate::generated::{self, FileKind, Paste};
use crate::workspace::Workspace;
use anyhow::Result;
use judge::Status;
use judge::terminal::say;

/// Refreshes the files of one solver, or of all, and lists them. Those of a solver that fails
/// are written too.
pub fn run(workspace: &Workspace, name: Option<&str>) -> Result<Status> {
    let solvers = workspace.select(name)?;
    let mut status = workspace.report_left_out(name)?;
    for mut attempt in attempt::begin(workspace, &solvers, Profile::Release)? {
        let ending = match attempt.make_files() {
            Ok(()) => attempt.finish(Tested::Solver(Status::Passed)),
            Err(ending) => ending,
        };
        for Paste { path, text, .. } in Paste::all_generated(workspace, attempt.solver) {
            say(format!("{path} ({} bytes, {} lines)", text.len(), text.lines().count()))?;
        }
        if solvers.len() == 1 || ending.status != Status::Passed {
            ending.show()?;
        }
        status = status.max(ending.status);
        // This recipe asks for both files.
        if generated::is_stale(attempt.solver, FileKind::Short)? {
            status = Status::Unchecked;
        }
    }
    Ok(status)
}
