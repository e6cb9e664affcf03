//! A solver's `submit.rs`, as its sources give it now.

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
    /// The files that it was made from.
    pub(crate) sources: Vec<PathBuf>,
    /// What is known that could keep it from building, though the solver built.
    pub(crate) doubts: Vec<String>,
}

impl<'a> NewFile<'a> {
    /// Bundles `solver`. It refuses a file that would be another program.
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

    /// Its text, as a judge gets it.
    pub(crate) fn to_paste(&self) -> Paste {
        let (kind, text) = (FileKind::Submit, self.bundle.program.text.clone());
        let path = self.workspace.relative(&self.solver.file(kind)).to_string();
        Paste { kind, path, text, bundle: Some(self.bundle.clone()) }
    }

    /// Writes it, unless the solver has a `submit.rs` of its author's own.
    pub fn save(&self) -> Result<()> {
        let path = self.solver.file(FileKind::Submit);
        if state::replace(self.workspace, &path, &self.bundle.program.text)? {
            eprintln!("refreshed {}", self.workspace.relative(&path));
        }
        Ok(())
    }
}

/// Whether `submit.rs` is what the sources give now. This starts no compiler.
pub fn is_current(workspace: &Workspace, solver: &Solver) -> bool {
    let Ok(text) = std::fs::read_to_string(solver.file(FileKind::Submit)) else { return false };
    let bundle = Graph::of(workspace, solver).and_then(|graph| graph.bundle(&mut Vec::new()));
    bundle.is_ok_and(|bundle| bundle.program.text == text)
}
