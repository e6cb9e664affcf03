//! Which file to paste into a judge.

use super::state::{self, State};
use super::{FileKind, is_authored};
use crate::sites::{self, Site};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use judge::terminal::paint;
use std::{fmt, fs};

/// A file that could be pasted into a judge: a `submit.rs` or a `short.rs` that is not stale.
pub struct Paste {
    pub(crate) kind: FileKind,
    /// From the workspace's root.
    pub(crate) path: String,
    pub(crate) text: String,
    is_generated: bool,
    /// The `short.rs` beside a `submit.rs`.
    short: Option<Box<Paste>>,
}

impl Paste {
    /// Fails if the file is missing, stale or not UTF-8.
    pub fn read(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<Self> {
        let file = solver.file(kind);
        let path = workspace.relative(&file).to_string();
        let is_generated = match State::of(&file)? {
            State::Missing => bail!("there is no {path}"),
            State::Stale => bail!("{path} is stale"),
            state => state == State::Generated,
        };
        let short = match kind {
            FileKind::Submit => Paste::read(workspace, solver, FileKind::Short).ok().map(Box::new),
            FileKind::Short => None,
        };
        let text = fs::read_to_string(&file).with_context(|| format!("cannot read {path}"))?;
        Ok(Paste { kind, path, text, is_generated, short })
    }

    /// The same, but it refuses a `submit.rs` that may not be the solver.
    pub fn to_offer(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<Self> {
        if kind == FileKind::Submit && is_authored(solver, kind)? {
            let path = workspace.relative(&solver.file(kind)).to_string();
            bail!("{path} is your own, and is not refreshed: move it away to have one generated");
        }
        Paste::read(workspace, solver, kind)
    }

    /// Those of the two that were generated, and are not stale.
    pub fn all_generated(workspace: &Workspace, solver: &Solver) -> Vec<Self> {
        let files = FileKind::ALL.into_iter().flat_map(|kind| Paste::read(workspace, solver, kind));
        files.filter(|file| file.is_generated).collect()
    }

    /// Makes it fail to compile with `reason`.
    pub fn mark_stale(&self, solver: &Solver, reason: &str) -> Result<()> {
        state::mark_stale(&solver.file(self.kind), reason)
    }

    /// This file, or `short.rs` if only that fits. One of the author's own may be another program.
    pub fn for_site(&self, site: &Site) -> &Paste {
        match &self.short {
            Some(short) if !self.fits(site) && short.fits(site) && short.is_generated => short,
            _ => self,
        }
    }

    /// The file for `site`, with why it was picked, or what it is too long for.
    pub fn describe(&self, site: &Site) -> Result<String> {
        let mut too_small = sites::all()?;
        // An unknown judge may be any.
        too_small.retain(|it| !it.variant && (it.name == site.name || !site.is_known()));
        too_small.retain(|it| !self.fits(it));
        let limits = too_small.iter().map(|it| format!("{} ({})", it.name, it.source_limit_bytes));
        let excess = format!("{} is too long for {}", self.kind.name(), limits.format(", "));
        let short_fits = |site: &&Site| self.short.as_ref().is_some_and(|it| it.fits(site));
        let fitted = too_small.iter().filter(short_fits).map(|it| &it.name).join(", ");
        let but = |fault: &str| format!("{self}. {}", paint(&format!("But {fault}"), false));
        Ok(match &self.short {
            _ if too_small.is_empty() => self.to_string(),
            Some(short) if self.for_site(site).kind != self.kind => {
                format!("{short}, as {excess}")
            }
            Some(short) if !fitted.is_empty() => but(&format!("{excess}; {short} fits {fitted}")),
            _ => but(&excess),
        })
    }

    /// Whether it is within the limit on size.
    pub fn fits(&self, site: &Site) -> bool {
        self.text.len() <= site.source_limit_bytes
    }
}

impl fmt::Display for Paste {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({} bytes)", self.path, self.text.len())
    }
}
