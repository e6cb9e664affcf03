//! Bundles a solver's current sources into a new `submit.rs`.

use super::graph::Graph;
use super::{FileKind, Paste, SuppliedCrates, editions, state};
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use bundler::Bundle;
use std::path::PathBuf;
use std::sync::Arc;

/// A `submit.rs` that is not on the disk yet.
pub struct NewFile<'a> {
    workspace: &'a Workspace,
    solver: &'a Solver,
    bundle: Arc<Bundle>,
    /// The source files that the bundler read.
    pub(crate) sources: Vec<PathBuf>,
    /// Possible explanations, to show if the file does not build although the solver did.
    pub(crate) doubts: Vec<String>,
}

impl<'a> NewFile<'a> {
    /// Bundles `solver`. It fails if the file would behave differently from the solver.
    pub fn make(workspace: &'a Workspace, solver: &'a Solver) -> Result<Self> {
        let (graph, mut sources) = (Graph::of(workspace, solver)?, Vec::new());
        let bundle = graph.bundle(&mut sources)?;
        let missing = graph.missing_dependency(&bundle);
        let mut doubts =
            Vec::from_iter(missing.map(|reason| format!("it may lack an import, since {reason}")));
        if let Some(library) = editions::of_other_editions(&graph, &bundle).first() {
            editions::compare(&graph, &bundle, &SuppliedCrates::of_solver(workspace, solver)?)?;
            doubts.extend(missing.is_none().then(|| editions::advice(&graph, library)));
        }
        doubts.extend(solver.advice_on_crates());
        Ok(NewFile { workspace, solver, bundle: bundle.into(), sources, doubts })
    }

    /// The text of the file, as a judge gets it.
    pub(crate) fn to_paste(&self) -> Paste {
        let (kind, text) = (FileKind::Submit, self.bundle.program.text.clone());
        let path = self.workspace.relative(&self.solver.file(kind)).to_string();
        Paste { kind, path, text, bundle: Some(self.bundle.clone()) }
    }

    /// Writes the file, unless the user has written a `submit.rs` by hand.
    pub fn save(&self) -> Result<()> {
        let path = self.solver.file(FileKind::Submit);
        if state::replace(self.workspace, &path, &self.bundle.program.text)? {
            eprintln!("refreshed {}", self.workspace.relative(&path));
        }
        Ok(())
    }
}

/// Whether the `submit.rs` on the disk matches the current sources. This starts no compiler.
pub fn is_current(workspace: &Workspace, solver: &Solver) -> bool {
    let Ok(text) = std::fs::read_to_string(solver.file(FileKind::Submit)) else { return false };
    let bundle = Graph::of(workspace, solver).and_then(|graph| graph.bundle(&mut Vec::new()));
    bundle.is_ok_and(|bundle| bundle.program.text == text)
}
