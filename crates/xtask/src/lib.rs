//! The tools behind the `just` recipes. They know no problem.
//! The recipes and [`snapshot`] are the stable interface; the rest of this library is not.

mod attempt;
pub mod build_as_judges;
pub mod bundle;
pub mod cargo;
pub mod copy;
pub mod fixtures;
pub mod generated;
pub mod listen;
mod missing_calls;
mod naming;
mod online_judges;
pub mod package;
pub mod run;
pub mod scaffold;
pub mod stress;
mod submission;
pub mod test;
pub mod workspace;

/// For solvers whose tests reach the harness through this crate.
pub use judge::snapshot;
