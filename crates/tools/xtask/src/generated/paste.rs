//! A file to paste into a judge.

use super::FileKind;
use crate::sites::{self, Site};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result};
use bundler::Bundle;
use itertools::Itertools;
use judge::terminal::paint;
use std::sync::Arc;

/// A `submit.rs` or a `short.rs`.
pub struct Paste {
    pub(crate) kind: FileKind,
    /// The file's path, relative to the workspace root.
    pub(crate) path: String,
    pub(crate) text: String,
    /// The bundle, which knows the original file of each line. It is `None` for a file that the
    /// user wrote.
    pub(crate) bundle: Option<Arc<Bundle>>,
}

impl Paste {
    /// Reads a file that the user wrote.
    pub fn read(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<Self> {
        let file = solver.file(kind);
        let path = workspace.relative(&file).to_string();
        let text = std::fs::read_to_string(&file).with_context(|| format!("cannot read {path}"))?;
        Ok(Paste { kind, path, text, bundle: None })
    }

    /// The file's path and size, and the judges whose size limit it exceeds.
    pub fn describe(&self, site: &Site) -> String {
        let mut too_small = Vec::from_iter(&*sites::ALL);
        // An unknown judge may be any.
        too_small.retain(|it| !it.variant && (it.name == site.name || !site.is_known()));
        too_small.retain(|it| self.text.len() > it.source_limit());
        let description = format!("{} ({} bytes)", self.path, self.text.len());
        if too_small.is_empty() {
            return description;
        }
        let limits = too_small.iter().map(|it| format!("{} ({})", it.name, it.source_limit()));
        let excess = format!("But it is too long for {}", limits.format(", "));
        format!("{description}. {}", paint(&excess, false))
    }
}
