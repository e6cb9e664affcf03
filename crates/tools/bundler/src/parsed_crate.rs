//! One crate, read and parsed, as the later steps see it.

use crate::inline::Reader;
use crate::outline::Outline;
use crate::source::Source;
use crate::{Crate, Dependency, ReadFile};
use anyhow::Result;
use std::collections::BTreeMap;

/// A crate as one text, with its syntax tree and its names.
pub struct ParsedCrate<'a> {
    pub input: &'a Crate,
    pub is_solver: bool,
    pub source: Source,
    pub file: syn::File,
    pub outline: Outline,
}

impl<'a> ParsedCrate<'a> {
    pub fn read(input: &'a Crate, solver: &Crate, read_file: ReadFile) -> Result<Self> {
        let mut reader = Reader { member: input, solver, read_file };
        let source = reader.read(&input.root, input.root.with_file_name(""), 0)?;
        let file = syn::parse_str(&source.text)?;
        let is_solver = std::ptr::eq(input, solver);
        Ok(ParsedCrate { input, is_solver, outline: Outline::of(&file), source, file })
    }

    /// Maps the name of each bundled dependency, as this crate's code writes it, to the name of its
    /// library.
    pub fn bundled_dependencies(&self) -> BTreeMap<String, String> {
        let bundled = |(name, dependency): (&String, &Dependency)| match dependency {
            Dependency::Bundled(library) => Some((name.clone(), library.clone())),
            _ => None,
        };
        self.input.dependencies.iter().filter_map(bundled).collect()
    }
}
