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

use crate::workspace::Solver;
use anyhow::Result;
pub use judge::FileKind;
pub use new_file::{NewFile, is_current};
pub use paste::Paste;
pub use state::{is_authored, mark_stale, remove_generated_short};
pub use supplied_crates::SuppliedCrates;

/// The file that a recipe works on. That is `short.rs` only if the solver has one of its own, and
/// it is `asked_for` or the key `paste` names it.
pub fn wanted_kind(solver: &Solver, asked_for: bool) -> Result<FileKind> {
    let is_wanted = asked_for || solver.problem.paste == FileKind::Short;
    let is_short = is_wanted && is_authored(solver, FileKind::Short)?;
    Ok(if is_short { FileKind::Short } else { FileKind::Submit })
}
