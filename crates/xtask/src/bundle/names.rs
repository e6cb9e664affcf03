//! What the names in one crate must come to mean in the bundle.

use super::crates::Crate;
use super::outline::{Kind, Outline};
use super::source::Source;
use super::tokens::{attribute, is_std_macro};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// A crate as one text, with its syntax tree and its names.
pub struct ParsedCrate<'a> {
    pub of: &'a Crate<'a>,
    pub source: Source,
    pub file: syn::File,
    pub outline: Outline,
}

impl<'a> ParsedCrate<'a> {
    pub fn new(of: &'a Crate, source: Source) -> Result<Self> {
        let file = syn::parse_str(&source.text)?;
        Ok(ParsedCrate { of, outline: Outline::of(&file), source, file })
    }

    /// The module that holds `library`, where this is the solver and has first pick of names.
    pub fn module_for(&self, library: &str) -> String {
        let is_taken =
            self.outline.scopes[0].bindings.iter().any(|binding| binding.name == library);
        format!("{library}{}", if is_taken { "_library" } else { "" })
    }

    /// The `extern crate` items at its root, which reach the whole crate.
    pub fn extern_crates(&self) -> impl Iterator<Item = &syn::ItemExternCrate> {
        self.file.items.iter().filter_map(|item| match item {
            syn::Item::ExternCrate(item) => Some(item),
            _ => None,
        })
    }
}

/// Where a crate goes in the bundle, and what its names refer to.
#[derive(Default)]
pub struct Names {
    /// The module that holds it, or `None` for the solver, which is the root.
    pub module: Option<String>,
    /// The module behind each name by which it knows a library.
    pub libraries: BTreeMap<String, String>,
    /// The module behind each exported macro that it may call without a path.
    pub macros: BTreeMap<String, String>,
    /// Those of `macros` that may mean another macro in some places.
    pub doubtful_macros: BTreeSet<String>,
    /// Macros that other crates define, which an exported macro could call by mistake.
    pub foreign_macros: BTreeSet<String>,
    /// Library names that a `*` could also bring in, as a module.
    pub module_names: BTreeSet<String>,
    /// Library names that an import can only bind as a function or a macro.
    pub value_names: BTreeSet<String>,
}

impl Names {
    /// The names in `own`, which is one of `all`. The solver is the first of those.
    pub fn of(own: &ParsedCrate, all: &[ParsedCrate]) -> Self {
        let solver = &all[0];
        let mut names = Names::default();
        for (name, library) in &own.of.known {
            names.libraries.insert(name.clone(), solver.module_for(library));
        }
        names.module = (!own.of.target.is_bin()).then(|| solver.module_for(&own.of.name()));
        for item in own.extern_crates() {
            names.add_extern_crate(item, own, &all[1..]);
        }
        if let Some(module) = names.module.clone() {
            for name in own.outline.macro_names(true) {
                names.macros.insert(name.clone(), module.clone());
                // Which of two macros is meant depends on the order of the text.
                if is_std_macro(name) || own.outline.macro_names(false).any(|local| local == name) {
                    names.doubtful_macros.insert(name.clone());
                }
            }
        }
        for other in all.iter().filter(|other| !std::ptr::eq(*other, own)) {
            names.foreign_macros.extend(other.outline.macro_names(false).cloned());
        }
        for name in names.libraries.keys() {
            let has_module = |other: &ParsedCrate| {
                other.outline.bindings().any(|binding| match binding.kind {
                    Kind::Module { is_public, .. } if binding.name == *name => {
                        is_public || std::ptr::eq(other, own)
                    }
                    _ => false,
                })
            };
            let has_value = |other: &ParsedCrate| {
                other.outline.values.contains(name) || other.outline.defines_macro(name)
            };
            if all.iter().any(has_module) {
                names.module_names.insert(name.clone());
            } else if all.iter().any(has_value) {
                names.value_names.insert(name.clone());
            }
        }
        names
    }

    /// An `extern crate` at the root gives the whole crate its alias, and its macros.
    fn add_extern_crate(
        &mut self,
        item: &syn::ItemExternCrate,
        own: &ParsedCrate,
        libraries: &[ParsedCrate],
    ) {
        let name = item.ident.to_string();
        let Some(module) = self.module_of_extern_crate(&name).cloned() else { return };
        if let Some((_, alias)) = &item.rename {
            self.libraries.insert(alias.to_string(), module.clone());
        }
        let Some(macro_use) = attribute(&item.attrs, "macro_use") else { return };
        let is_listed = |name: &&String| match macro_use.meta.require_list() {
            Ok(list) => list.tokens.clone().into_iter().any(|token| token.to_string() == **name),
            Err(_) => true,
        };
        let library = libraries.iter().filter(|it| own.of.known.get(&name) == Some(&it.of.name()));
        for exported in library.flat_map(|it| it.outline.macro_names(true)).filter(is_listed) {
            let is_hidden = own.outline.defines_macro(exported)
                || own.outline.bindings().any(|binding| {
                    binding.name == *exported && matches!(binding.kind, Kind::Import(_))
                });
            if !is_hidden || is_std_macro(exported) {
                self.macros.insert(exported.clone(), module.clone());
                self.doubtful_macros.extend(is_hidden.then(|| exported.clone()));
            }
        }
    }

    /// The module that `extern crate NAME` means, unless that crate is not bundled.
    pub fn module_of_extern_crate(&self, name: &str) -> Option<&String> {
        self.libraries.get(name).or(self.module.as_ref().filter(|_| name == "self"))
    }
}
