//! The generated `submit.rs`, and its state on the disk.
//!
//! `graph` tells the bundler what a solver is made of. `new_file` has the result checked by
//! `editions`, and saved by `state`. `paste` reads a file back, as its judge would get it.

mod editions;
mod graph;
mod new_file;
mod paste;
mod state;
mod supplied_crates;

use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use bundler::{STREAM_WORDS, StreamUse};
pub use judge::FileKind;
pub use new_file::{NewFile, is_current};
pub use paste::Paste;
pub use state::{is_authored, mark_stale, remove_generated_short};
use std::path::PathBuf;
pub use supplied_crates::SuppliedCrates;

/// The file that a recipe works on. That is `short.rs` only if the solver has one of its own, and
/// it is `asked_for` or the key `paste` names it.
pub fn wanted_kind(solver: &Solver, asked_for: bool) -> Result<FileKind> {
    let is_wanted = asked_for || solver.problem.paste == FileKind::Short;
    let is_short = is_wanted && is_authored(solver, FileKind::Short)?;
    Ok(if is_short { FileKind::Short } else { FileKind::Submit })
}

/// What `solver`, which is built from `sources`, does with the standard streams.
pub fn stream_use<'a>(
    workspace: &Workspace,
    solver: &Solver,
    sources: impl Iterator<Item = &'a PathBuf>,
) -> Result<StreamUse> {
    let members = workspace.members_of(&solver.name);
    let io = members.iter().find(|member| graph::plain_version_of(member).is_some());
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
