//! The tools behind the `just` recipes. They know no problem, and only the recipes are stable.
//!
//! | Module | Its job | It may use |
//! |---|---|---|
//! | [`commands`] | One module a recipe | all below, and no other recipe |
//! | `attempt` | The one rule for what has passed, and may be offered | `generated`, `cargo` |
//! | `hints` | What may explain a failure | |
//! | `scaffold` | What `new` and `listen` write | `cargo` |
//! | [`generated`] | `submit.rs`, and its state | `cargo` |
//! | [`cargo`] | Builds, and when one is trusted | |
//! | [`workspace`], `sites` | The solvers and the online judges, which every module may ask about | |

mod attempt;
pub mod cargo;
pub mod commands;
pub mod generated;
mod hints;
mod scaffold;
mod sites;
pub mod workspace;
