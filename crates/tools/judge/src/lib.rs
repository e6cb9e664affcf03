//! The local judge. It knows no problem: each one's [`Problem`] says how it is checked.
//!
//! | Part | Its job |
//! |---|---|
//! | [`cases`], [`Suite`] | Finds a solver's cases, and runs a program on all of them. |
//! | [`Rules`] | The one way to judge a case, for the recipes and for `cargo test`. |
//! | [`runner`] | Runs and measures one program, or two that talk. |
//! | [`compare`] | Tells whether an output is the answer, if no *validator* (a checker or an interactor) does. |
//! | [`compiler`] | Builds one file, as an online judge does. |
//! | [`helper`] | Builds a checker, an interactor, a reference or a generator, in any language. |
//! | [`snapshot`], [`portability`] | What a solver's own tests call. |
//! | [`files`] | Saves files whole, and records what a product was made from. |
//! | [`terminal`] | Prints, so that every tool looks alike. |
//!
//! A run has an [`Outcome`](runner::Outcome): its measurements, and the [`End`](runner::End) that
//! it came to. From that and the output, the rules give a [`Verdict`]. A [`Report`] holds both,
//! with the reason. A file that an online judge would not run gets a report too. The worst of some
//! reports gives the [`Status`] that a tool exits with.

pub mod cases;
pub mod compare;
pub mod compiler;
mod excerpt;
pub mod files;
pub mod helper;
mod layouts;
pub mod portability;
mod problem;
mod rules;
pub mod runner;
pub mod snapshot;
mod suite;
pub mod terminal;
mod validator;
mod verdict;

pub use excerpt::{View, fits_screen};
pub use problem::{FileKind, FileName, Limits, Problem, Protocol};
pub use rules::Rules;
pub use suite::{Extent, Suite};
pub use verdict::{Report, Status, Verdict, notes, summary, worst, worst_verdict};
