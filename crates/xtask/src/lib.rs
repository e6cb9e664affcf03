//! The tools behind the `just` recipes. They know no problem.
//! The recipes and [`snapshot`] are the stable interface; the rest of this library is not.

mod attempt;
pub mod cargo;
pub mod commands;
pub mod generated;
pub mod scaffold;
mod sites;
pub mod workspace;

/// For solvers whose tests reach the harness through this crate.
pub use judge::snapshot;
