//! Which file to paste into the problem's judge, and what may go wrong there.

use super::state::State;
use super::{FileKind, Refreshed};
use crate::online_judges::{self, Judge};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, bail};
use judge::terminal::paint;
use std::{fmt, fs};

/// A file that is fit to submit: a fresh one, or a `short.rs` of the author's own.
pub struct Paste {
    /// What it holds.
    pub text: String,
    /// Its path and its size, and why it was picked if it was not asked for.
    description: String,
    /// What speaks against submitting it.
    pub faults: Vec<String>,
}

impl Paste {
    /// The `wanted` file, unless that is too long for the problem's judge and `short.rs` is not.
    pub fn pick(
        workspace: &Workspace,
        solver: &Solver,
        wanted: FileKind,
        found: &Refreshed,
    ) -> Result<Self> {
        let mut paste = Paste::read(workspace, solver, wanted, found)?;
        let short = Paste::read(workspace, solver, FileKind::Short, found).ok();
        let judge = online_judges::of_link(&solver.problem.link)?;
        let is_known = judge.is_some();
        let mut too_small = judge.map_or_else(online_judges::all, |judge| Ok(vec![judge]))?;
        too_small.retain(|judge| !judge.variant && !paste.fits(judge));
        if too_small.is_empty() {
            return Ok(paste);
        }
        let limit = |judge: &Judge| format!("{} ({})", judge.name, judge.source_limit_bytes);
        let limits: Vec<_> = too_small.iter().map(limit).collect();
        let excess = format!("{} is too long for {}", wanted.name(), limits.join(", "));
        too_small.retain(|judge| short.as_ref().is_some_and(|short| short.fits(judge)));
        let fitted: Vec<_> = too_small.iter().map(|judge| judge.name.as_str()).collect();
        // A `short.rs` of the author's own may be another program.
        let is_same_program = State::of(&FileKind::Short.path(solver))? == State::Generated;
        match short.filter(|_| !fitted.is_empty()) {
            Some(short) if is_known && is_same_program => {
                paste =
                    Paste { description: format!("{}, as {excess}", short.description), ..short };
            }
            Some(short) => paste.faults.push(format!(
                "{excess}; {} fits {}",
                short.description,
                fitted.join(", ")
            )),
            None => paste.faults.push(excess),
        }
        Ok(paste)
    }

    fn read(
        workspace: &Workspace,
        solver: &Solver,
        kind: FileKind,
        found: &Refreshed,
    ) -> Result<Self> {
        let path = kind.path(solver);
        let shown = workspace.relative(&path);
        let text = match State::of(&path)? {
            State::Missing => bail!("there is no {shown}"),
            State::Stale => bail!("{shown} is stale"),
            State::Authored if kind == FileKind::Submit => {
                bail!(
                    "{shown} is your own, and is not refreshed: move it away to have one generated"
                )
            }
            State::Authored | State::Generated => fs::read_to_string(&path)?,
        };
        let on_judge = found.judge_faults.iter().filter(|fault| fault.0 == kind).map(|it| &it.1);
        let faults = found.bad_case.iter().chain(on_judge).cloned().collect();
        Ok(Paste { description: format!("{shown} ({} bytes)", text.len()), text, faults })
    }

    fn fits(&self, judge: &Judge) -> bool {
        self.text.len() as u64 <= judge.source_limit_bytes
    }
}

impl fmt::Display for Paste {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.description)?;
        if self.faults.is_empty() {
            return Ok(());
        }
        write!(f, ". {}", paint(&format!("But {}", self.faults.join("; ")), false))
    }
}
