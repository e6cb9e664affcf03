//! `just bundle`: writes `submit.rs`, and judges it.

use crate::attempt::{self, Tested, on_site};
use crate::cargo::Profile;
use crate::generated::{FileKind, Paste};
use crate::workspace::Workspace;
use anyhow::Result;
use judge::Status;
use judge::terminal::say;

/// Writes and judges `submit.rs` for one solver or for all, and lists the files. The file is
/// written even if the solver fails its cases.
pub fn run(workspace: &Workspace, name: Option<&str>) -> Result<Status> {
    let solvers = workspace.select(name)?;
    let mut status = workspace.report_left_out(name)?;
    for mut attempt in attempt::begin(workspace, &solvers, Profile::Verdict)? {
        attempt.kind = FileKind::Submit;
        let ending = match attempt.make_file() {
            Ok(()) => attempt.finish(Tested::Solver(Status::Passed)),
            Err(ending) => ending,
        };
        if ending.status != Status::Unchecked
            && let Ok(Paste { path, text, .. }) =
                attempt.ensure_is_not_own_submit().and(attempt.file())
        {
            let line = format!("{path} ({} bytes, {} lines)", text.len(), text.lines().count());
            // For a single solver, the next line has the gap.
            say(on_site::with_gaps(line, ending.gap.clone().filter(|_| solvers.len() > 1)))?;
        }
        if solvers.len() == 1 || ending.status != Status::Passed {
            ending.show()?;
        }
        status = status.max(ending.status);
    }
    Ok(status)
}
