//! Joins a solver and its libraries into one source file. It runs no program.
//!
//! Each step turns text into text. The parser only says where to edit, so all else stays as it
//! was written. Take a library `algo` that depends on `util`, and whose `lib.rs` is `pub mod a;`:
//!
//! | Step | What it does |
//! |---|---|
//! | `inline` | Reads `a.rs` into `pub mod a { ... }`, without its tests. |
//! | `paths` | Turns `crate::a` into `crate::libraries::algo::a`. Writes a module `for_algo` that imports `util`, and adds `use crate::libraries::for_algo::*;` wherever `util::f()` is called. |
//! | `shadowing` | If some module is called `util` too, tells `paths` which of the two each `util::` means. |
//! | `macros` | Renames an exported `m!` to `algo_m!`, and imports it back as `algo::m`. |
//! | `absent_types` | Drops io-fast's code for the types that the program cannot ask it for. |
//! | `prune` | Drops `a`, or each item of it, unless the solver can reach it. |
//! | `refusals` | Refuses kept code that cannot work in one file, such as `include_str!`. |
//! | `lints` | Turns off the lints that only the joining would trip. |
//! | `layout` | Removes a library's comments, if the file is too long with them. |
//!
//! `compose` calls them in turn.

mod absent_types;
mod cfg;
mod compose;
mod inline;
mod items;
mod layout;
mod lints;
mod macros;
mod outline;
mod parsed_crate;
mod paths;
mod prune;
mod refusals;
mod shadowing;
mod source;
mod syntax;
mod tokens;

pub use compose::bundle;
pub use items::{impls_of, items_by_name};
pub use source::{Location, Source};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Gives the text of a source file.
pub type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> std::io::Result<String>;

/// The solver, or a library.
#[derive(Clone, Debug, Default)]
pub struct Crate {
    /// The crate's name in Rust code. Each library must have a different one.
    pub name: String,
    /// The path of its `main.rs` or `lib.rs`, in the form that error messages should show.
    pub root: PathBuf,
    /// In edition 2015, the paths in a `use` start at the crate root.
    pub is_edition_2015: bool,
    /// The Cargo features that are on.
    pub features: BTreeSet<String>,
    /// The direct dependencies, keyed by the name that the crate's code uses for each. Dependencies
    /// that the judge supplies are not listed.
    pub dependencies: BTreeMap<String, Dependency>,
    /// The lints that the crate's manifest allows. The bundle must allow them too, since the judge
    /// has no manifest.
    pub allowed_lints: BTreeSet<String>,
    /// Whether this crate is io-fast.
    pub is_io: bool,
}

/// Where a dependency comes from.
#[derive(Clone, Debug)]
pub enum Dependency {
    /// The dependency is the bundled library of this name.
    Bundled(String),
    /// The dependency cannot be bundled, for this reason. The bundle is refused if kept code uses
    /// it.
    Unavailable(String),
}

/// A solver and its libraries, as one source file.
pub struct Bundle {
    /// The whole file.
    pub program: Source,
    /// How io-fast is named in the file, if the solver uses it.
    pub io: Option<IoLibrary>,
    /// The module of the file that holds the libraries.
    pub libraries: Source,
    /// The names of the libraries that the file contains.
    pub kept_libraries: BTreeSet<String>,
}

/// The names of io-fast in a bundle.
pub struct IoLibrary {
    /// The name of its crate, as a [`Location`] gives it.
    pub name: String,
    /// The path of its module, from the root of the program.
    pub path: String,
}
