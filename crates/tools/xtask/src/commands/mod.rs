//! One module a recipe: its options, its steps, and what it prints. None imports another.

pub mod bundle;
pub mod copy;
pub mod fixtures;
pub mod judges;
pub mod listen;
pub mod new;
pub mod package;
pub mod run;
pub mod stress;
pub mod test;
