//! What a workspace is made of. With all of it in play, one fault tends to mask another.

use super::model::Name;
use ImportKind::*;

pub const LIBRARIES: [Name; 2] = ["gcd", "flow"];

#[derive(Clone, Copy)]
pub enum ImportKind {
    Glob,
    GlobOfParent,
    /// At the root.
    GlobOfCrate,
    ModuleOrFunction,
    Type,
}

pub struct Theme {
    pub imports: &'static [ImportKind],
    pub modules: &'static [Name],
    pub solver_modules: &'static [Name],
    pub functions: &'static [Name],
    pub types: &'static [Name],
    /// The chance that an import is public, where it may be.
    pub reexports: f64,
    /// Whether the roots import next to nothing, so that most modules are pruned.
    pub has_bare_roots: bool,
    /// Whether the solver must depend on a name that has a rival.
    pub needs_rival: bool,
    /// How deep modules nest.
    pub depth: usize,
    /// The chance that an item is private.
    pub privacy: f64,
    /// Whether a `*` may hide a dependency, and an import be its namesake. Those may be refused.
    pub is_exotic: bool,
    /// Whether the libraries export macros, and have members with a free function's name.
    pub has_macros: bool,
}

const EVERYTHING: Theme = Theme {
    imports: &[Glob, Glob, Glob, GlobOfParent, ModuleOrFunction, ModuleOrFunction, Type, Type],
    modules: &["gcd", "flow", "algo"],
    solver_modules: &["gcd", "flow", "algo"],
    functions: &["gcd", "flow", "algo"],
    types: &["Edge", "Node"],
    reexports: 0.3,
    has_bare_roots: false,
    needs_rival: false,
    depth: 2,
    privacy: 0.2,
    is_exotic: false,
    has_macros: true,
};

const MODULES_NAMED_AS_CRATES: Theme = Theme {
    imports: &[GlobOfParent, GlobOfCrate, GlobOfCrate],
    modules: &["gcd", "flow"],
    solver_modules: &["sol", "io"],
    functions: &["size"],
    types: &[],
    reexports: 0.0,
    has_bare_roots: true,
    needs_rival: true,
    depth: 1,
    privacy: 0.0,
    is_exotic: true,
    has_macros: true,
};

const FUNCTIONS_NAMED_AS_CRATES: Theme = Theme {
    imports: &[ModuleOrFunction],
    modules: &["algo"],
    solver_modules: &["algo"],
    functions: &["gcd", "flow", "lcm"],
    types: &[],
    ..EVERYTHING
};

const TYPES_OF_ONE_NAME: Theme = Theme {
    imports: &[Glob, Glob, Glob, Glob, Type],
    modules: &["bfs", "dfs", "dsu", "graph", "heap", "mcf", "scc", "tree"],
    solver_modules: &[],
    functions: &[],
    types: &["Edge"],
    reexports: 0.0,
    has_bare_roots: true,
    needs_rival: true,
    depth: 1,
    privacy: 0.0,
    is_exotic: false,
    has_macros: false,
};

pub const THEMES: [Theme; 5] = [
    EVERYTHING,
    Theme { is_exotic: true, ..EVERYTHING },
    MODULES_NAMED_AS_CRATES,
    FUNCTIONS_NAMED_AS_CRATES,
    TYPES_OF_ONE_NAME,
];
