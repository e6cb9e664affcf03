//! The tools behind the `just` recipes, and the solvers' snapshot harness.
//! The recipes are the stable interface; this library is not.

pub mod bench;
pub mod bundle;
pub mod cases;
mod compare;
pub mod fixtures;
pub mod judges;
pub mod package;
pub mod runner;
pub mod scaffold;
pub mod snapshot;
pub mod stress;
mod terminal;
mod verdict;
pub mod workspace;
