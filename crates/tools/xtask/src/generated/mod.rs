//! Generates `submit.rs`, and manages that file on the disk.
//!
//! | Module | Its job |
//! |---|---|
//! | `graph` | Describes a solver and its libraries to the bundler. |
//! | `new_file` | Runs the bundler, and checks the result with `editions`. |
//! | `state` | Writes the file or marks it stale, without losing a user's edits. |
//! | `paste` | Holds the text that a judge would get. |
//! | `supplied_crates` | Builds the crates that the judge supplies. |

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

/// The file that a recipe works on. It is `short.rs` if the user wrote one, and either `--short`
/// (`asked_for`) or the key `paste` selects it. Otherwise it is `submit.rs`.
pub fn wanted_kind(solver: &Solver, asked_for: bool) -> Result<FileKind> {
    let is_wanted = asked_for || solver.problem.paste == FileKind::Short;
    let is_short = is_wanted && is_authored(solver, FileKind::Short)?;
    Ok(if is_short { FileKind::Short } else { FileKind::Submit })
}
