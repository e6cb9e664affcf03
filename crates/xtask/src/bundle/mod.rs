//! One solver and its libraries as a single source file.
//!
//! Each step turns text into text, and the parser only says where to edit, so all else stays
//! as it was written. `inline` joins a crate's files, `paths` makes a module of the crate,
//! `prune` drops what is unused, and `compose` calls them in turn. `refresh` then has the
//! result checked, and puts it on the disk.

mod cfg;
mod compose;
mod crates;
mod editions;
mod generated;
mod hazards;
mod inline;
mod judge_crates;
mod layout;
mod names;
mod outline;
mod paths;
mod prune;
mod refresh;
mod report;
mod source;
mod tokens;
mod trial;

use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use generated::State;
pub use judge_crates::JudgeCrates;
pub use refresh::refresh;
pub use report::{
    build_and_refresh, fresh_text, refresh_after_verdicts, run, say_what_to_paste, size_advice,
};
use std::path::PathBuf;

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

/// What the solver's file should hold. A solver without io-fast has no generated `short.rs`.
pub fn source(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<Option<String>> {
    let path = kind.path(solver);
    if State::of(&path)? == State::Authored {
        return Ok(Some(std::fs::read_to_string(path)?));
    }
    let graph = crates::Graph::of(workspace, solver)?;
    Ok(compose::bundle(workspace, &graph, kind)?.map(|bundle| bundle.text))
}
