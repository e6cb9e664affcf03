//! The generated `submit.rs` and `short.rs`, and their state on the disk.
//!
//! `graph` tells the bundler what a solver is made of. `refresh` has the result checked by
//! `editions`, and saved by `state`. `paste` picks the file for the problem's judge.

mod editions;
mod graph;
mod paste;
mod refresh;
mod state;
mod supplied_crates;

use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use bundler::{STREAM_WORDS, StreamUse};
pub use judge::FileKind;
pub use paste::Paste;
pub use refresh::{are_current, has_any, is_authored, is_stale, mark_stale, recipe, refresh};
use std::path::PathBuf;
pub use supplied_crates::SuppliedCrates;

/// The file that a recipe works on: `short.rs` if it is `asked_for`, and else what the key `paste`
/// says. A solver without io-fast has no `short.rs`, and nothing in its `submit.rs` is packed.
pub fn wanted_kind(solver: &Solver, asked_for: bool) -> FileKind {
    let is_preferred =
        solver.problem.paste == FileKind::Short && solver.file(FileKind::Short).exists();
    if asked_for || is_preferred { FileKind::Short } else { FileKind::Submit }
}

/// What `solver`, which is built from `sources`, does with the standard streams.
pub fn stream_use<'a>(
    workspace: &Workspace,
    solver: &Solver,
    sources: impl Iterator<Item = &'a PathBuf>,
) -> Result<StreamUse> {
    let members = workspace.members_of(&solver.name);
    let io = members.iter().find(|member| graph::twin_of(member).is_some());
    let io = io.map(|io| io.manifest_path.with_file_name(""));
    let others = sources.filter(|path| io.as_ref().is_none_or(|io| !path.starts_with(io)));
    // Parsing would hold up the prompt, and most solvers need none.
    let mut texts = others.flat_map(std::fs::read_to_string);
    if !texts.any(|text| STREAM_WORDS.iter().any(|word| text.contains(word))) {
        return Ok(StreamUse::default());
    }
    let found =
        graph::Graph::of(workspace, solver).and_then(|it| it.stream_use(&solver.site()?.cfgs()));
    // Without io-fast there can be only notes. Bundling reports what cannot be read.
    if io.is_some() { found } else { Ok(found.unwrap_or_default()) }
}
