//! The tools behind the `just` recipes. They contain nothing about any particular problem. Only the
//! recipes are a stable interface.
//!
//! | Module | Its job | It may use |
//! |---|---|---|
//! | [`commands`] | Has one module for each recipe. | all modules below |
//! | `attempt` | Decides whether a solver has passed, and whether its file is offered. | `generated`, `cargo` |
//! | `hints` | Suggests what may explain a failure. | |
//! | `scaffold` | Writes a new solver, for `just new` and `just listen`. | `cargo` |
//! | [`generated`] | Generates `submit.rs`, and marks it stale. | `cargo` |
//! | [`cargo`] | Runs Cargo, and checks that its builds match the sources. | |
//! | [`workspace`], `sites` | Describe the solvers and the online judges. Every module may use them. | |

mod attempt;
pub mod cargo;
pub mod commands;
pub mod generated;
mod hints;
mod scaffold;
mod sites;
pub mod workspace;
