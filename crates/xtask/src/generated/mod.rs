//! The generated `submit.rs` and `short.rs`: their state on the disk, and their trial.
//!
//! `graph` tells the bundler what a solver is made of. `refresh` has the result checked by
//! `editions` and `trial`, and saved by `state`. `paste` picks the file for the problem's
//! judge, and `report` tells the user.

mod editions;
mod graph;
mod paste;
mod refresh;
mod report;
mod state;
mod supplied_crates;
mod trial;

use crate::workspace::{Solver, Workspace};
use anyhow::Result;
pub use paste::Paste;
pub use refresh::{Refreshed, is_authored, refresh};
pub use report::{build_and_refresh, refresh_beside_verdicts, run, say_what_to_paste};
use std::path::PathBuf;
pub use supplied_crates::SuppliedCrates;

/// Which of a solver's two single-file programs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    /// `submit.rs`, over io-fast.
    Submit,
    /// `short.rs`, over its plain twin, unless its author wrote it.
    Short,
}

impl FileKind {
    /// Both kinds.
    pub const ALL: [FileKind; 2] = [FileKind::Submit, FileKind::Short];

    /// The one that a recipe's `--short` flag asks for.
    pub fn for_flag(short: bool) -> Self {
        if short { FileKind::Short } else { FileKind::Submit }
    }

    /// The file's name.
    pub fn name(self) -> &'static str {
        if self == FileKind::Submit { "submit.rs" } else { "short.rs" }
    }

    /// Where it goes.
    pub fn path(self, solver: &Solver) -> PathBuf {
        solver.folder.join(self.name())
    }
}

/// What would be generated for the solver. One that does not use io-fast gets no `short.rs`.
pub fn source(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<Option<String>> {
    let bundle = graph::Graph::of(workspace, solver)?.bundle(kind, &mut Vec::new())?;
    Ok(bundle.map(|bundle| bundle.text))
}
