//! The local judge. It knows no problem: each one's [`Problem`] says how it is checked.
//!
//! [`Rules::judge`] is the one way to judge a case, for the recipes and for `cargo test`.
//! A solver's tests call [`snapshot`] and [`submissions`]; the rest serves the tools.

mod arbiter;
pub mod cases;
pub mod compare;
pub mod compiler;
mod excerpt;
pub mod files;
mod layouts;
mod problem;
mod rules;
pub mod runner;
pub mod snapshot;
pub mod submissions;
mod suite;
pub mod terminal;
mod verdict;

pub use excerpt::{fits_screen, screenful};
pub use problem::{FileName, Limits, Problem, Protocol};
pub use rules::Rules;
pub use suite::{Extent, Suite};
pub use verdict::{Report, Status, Verdict, notes, summary, worst};
