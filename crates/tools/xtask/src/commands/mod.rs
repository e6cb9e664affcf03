//! One module for each recipe, with its options, its steps and its output. No recipe imports
//! another.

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
