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
    /// Its name in Rust code. No two libraries may have the same.
    pub name: String,
    /// Its `main.rs` or `lib.rs`, as messages are to show it.
    pub root: PathBuf,
    /// Whether its `use` paths start at its root.
    pub is_edition_2015: bool,
    /// The Cargo features that are on.
    pub features: BTreeSet<String>,
    /// Its direct dependencies, by the names that it knows them by. Those that the judge
    /// supplies are not listed.
    pub dependencies: BTreeMap<String, Dependency>,
    /// The lints that its manifest allows. The bundle must too, since the judge has no manifest.
    pub allowed_lints: BTreeSet<String>,
    /// Whether it is the library whose `run` buffers the standard streams.
    pub is_io: bool,
}

/// Where a dependency comes from.
#[derive(Clone, Debug)]
pub enum Dependency {
    /// It is the library of this name.
    Bundled(String),
    /// Kept code may not use it, for this reason.
    Unavailable(String),
}

/// One program in one text.
pub struct Bundle {
    /// All of its text.
    pub program: Source,
    /// The I/O library, if it is in the program.
    pub io: Option<IoLibrary>,
    /// The part of it that holds the libraries.
    pub libraries: Source,
    /// The names of the libraries that are in it.
    pub kept_libraries: BTreeSet<String>,
}

/// What the I/O library is called in a bundle.
pub struct IoLibrary {
    /// The name of its crate, as a [`Location`] gives it.
    pub name: String,
    /// The path of its module, from the root of the program.
    pub path: String,
}
