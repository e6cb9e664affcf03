//! The bundler is given text, and what it makes is built with `rustc` and run.

mod absent_types;
mod collisions;
mod names;
mod program;
mod pruning;
mod refusals;
mod same_program;
mod text;
