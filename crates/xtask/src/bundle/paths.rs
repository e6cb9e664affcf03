//! Rewrites a crate so that its names keep their meaning once the libraries are modules.

use super::edits::Edits;
use super::scopes::{Kind, Scopes};
use super::survey::find;
use super::tokens::{self, At, Leaf, is, range};
use anyhow::{Result, bail};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{ItemExternCrate, ItemMacro, ItemUse, UseTree};

/// Where a crate goes in the bundle, and what its names refer to.
#[derive(Default)]
pub struct Names {
    /// The module that holds it, or `None` for the solver, which is the root.
    pub module: Option<String>,
    /// Whether its `use` paths start at its root, as in edition 2015.
    pub uses_from_root: bool,
    /// The module behind each name by which it knows a library.
    pub libraries: BTreeMap<String, String>,
    /// The module behind each exported macro that it may call without a path.
    pub macros: BTreeMap<String, String>,
    /// Those of `macros` that may mean another macro in some places.
    pub doubtful_macros: BTreeSet<String>,
    /// Macros that other crates define, which an exported macro could call by mistake.
    pub foreign_macros: BTreeSet<String>,
    /// Macros that it calls itself.
    pub called_macros: BTreeSet<String>,
    /// Library names that a `*` could also bring in, as a module.
    pub module_names: BTreeSet<String>,
    /// Library names that an import can only bind as a function or a macro.
    pub value_names: BTreeSet<String>,
}

/// The body of a `macro_rules!`.
struct Definition {
    body: Range<usize>,
    /// Its name, if it is a library's exported macro.
    exported: Option<String>,
}

struct Rewriter<'a> {
    names: &'a Names,
    scopes: &'a Scopes,
    edits: Edits<'a>,
    imports: Vec<Range<usize>>,
    definitions: Vec<Definition>,
    refusal: Option<String>,
}

/// `source`, whose tree is `file`, as it must read in the bundle.
pub fn rewrite(source: &str, file: &syn::File, scopes: &Scopes, names: &Names) -> Result<String> {
    let (edits, imports, definitions) = (Edits::new(source), Vec::new(), Vec::new());
    let mut rewriter = Rewriter { names, scopes, edits, imports, definitions, refusal: None };
    rewriter.visit_file(file);
    tokens::walk(file.to_token_stream(), &mut |at| rewriter.token(at));
    match rewriter.refusal {
        Some(reason) => bail!(reason),
        None => Ok(rewriter.edits.apply()),
    }
}

impl Rewriter<'_> {
    fn refuse(&mut self, reason: String) {
        self.refusal.get_or_insert(reason);
    }

    /// Whether the crate's own `name` hides the library's at `place`.
    fn is_hidden(&self, name: &str, place: usize) -> bool {
        match self.scopes.lookup(name, place) {
            None | Some(Kind::Crate) => false,
            Some(Kind::Import) => !self.names.value_names.contains(name),
            Some(Kind::Module | Kind::Type) => true,
        }
    }

    /// Whether the solver can go on calling the library `name` at `place`.
    fn is_in_reach(&self, name: &str, place: usize) -> bool {
        self.names.module.is_none()
            && self.scopes.depth(place) == 0
            && self.names.libraries[name] == name
    }

    fn definition(&self, place: usize) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.body.contains(&place))
    }

    fn token(&mut self, at: At) {
        let Some(word) = at.word() else { return };
        let place = at.token.span().byte_range();
        if self.edits.covers(place.start) {
            return;
        }
        if word == "crate" {
            self.crate_keyword(at, place);
        } else if word == "macro_export" && self.names.module.is_some() {
            self.refuse("#[macro_export] must stand directly on a macro_rules! item".into());
        } else if at.is_macro_call() && !at.follows_colons() {
            self.macro_call(&word, place);
        } else if self.names.libraries.contains_key(&word)
            && !self.imports.iter().any(|import| import.contains(&place.start))
        {
            self.library_name(at, &word, place);
        }
    }

    fn crate_keyword(&mut self, at: At, place: Range<usize>) {
        let Some(module) = &self.names.module else { return };
        let definition = self.definition(place.start);
        if at.follows(&["$"]) {
            return self.edits.insert(place.end, format!("::{module}"));
        }
        // In an exported macro, a bare `crate` is the caller's.
        if let Some(name) = definition.and_then(|definition| definition.exported.clone()) {
            if self.names.called_macros.contains(&name) && at.precedes_colons() {
                self.refuse(format!("`crate` in {name}! would mean two crates: write `$crate`"));
            }
            return;
        }
        let is_visibility = at.after.is_empty()
            && self.edits.source[..place.start]
                .trim_end()
                .strip_suffix('(')
                .is_some_and(|before| before.trim_end().ends_with("pub"));
        let replacement = match self.scopes.depth(place.start) {
            _ if at.follows(&["extern"]) => return,
            _ if !is_visibility => format!("crate::{module}"),
            0 if definition.is_none() => "self".into(),
            1 if definition.is_none() => "super".into(),
            _ => format!("in crate::{module}"),
        };
        self.edits.replace(place, replacement);
    }

    fn macro_call(&mut self, name: &str, place: Range<usize>) {
        let Some(module) = self.names.macros.get(name) else { return };
        let is_exported =
            self.definition(place.start).is_some_and(|found| found.exported.is_some());
        if self.names.doubtful_macros.contains(name)
            || is_exported && self.names.foreign_macros.contains(name)
        {
            self.refuse(format!(
                "{name}! could mean two macros: call it by its path, or rename one"
            ));
        }
        self.edits.insert(place.start, format!("crate::{module}::"));
    }

    fn library_name(&mut self, at: At, name: &str, place: Range<usize>) {
        if !at.precedes_colons() || at.precedes(&[":", ":", "<"]) || at.follows(&["$"]) {
            return;
        }
        let path = format!("crate::{}", self.names.libraries[name]);
        if at.follows_colons() {
            let (earlier, colons) = at.before.split_at(at.before.len() - 2);
            if !ends_in_path(earlier) {
                self.edits
                    .replace(colons[0].span().byte_range().start..place.end, format!(" {path}"));
            }
        } else if !self.is_hidden(name, place.start) {
            if self.names.module_names.contains(name) && self.scopes.has_glob(place.start) {
                self.refuse(format!(
                    "`{name}::` could mean the library, or a module from a `use ...::*`: \
                     write `::{name}::`, or import the module by name"
                ));
            } else if !self.is_in_reach(name, place.start) || self.definition(place.start).is_some()
            {
                self.edits.replace(place, path);
            }
        }
    }

    /// What has to stand before, or in place of, the first name of an import.
    fn import_start(&self, leaf: &Leaf, is_absolute: bool) -> Option<String> {
        let (name, place) = (leaf.first(), range(*leaf.path.first()?).start);
        if let Some(library) = self.names.libraries.get(&name)
            && (is_absolute || self.names.uses_from_root || !self.is_hidden(&name, place))
        {
            return (is_absolute || !self.is_in_reach(&name, place))
                .then(|| format!("crate::{library}"));
        }
        let (module, written) = (self.names.module.as_ref()?, leaf.path[0]);
        let is_keyword = ["crate", "self", "super"].contains(&name.as_str());
        let is_macro = leaf.path.len() == 1 && self.names.macros.get(&name) == Some(module);
        if is_macro || self.names.uses_from_root && !is_keyword && !leaf.is_from_std() {
            return Some(format!("crate::{module}::{written}"));
        }
        // Judges of edition 2015 would look for it at the root.
        self.scopes.is_child_module(&name, place).then(|| format!("self::{written}"))
    }
}

impl<'ast> Visit<'ast> for Rewriter<'_> {
    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        self.imports.push(range(item));
        for leaf in Leaf::all(&item.tree) {
            let Some(start) = self.import_start(&leaf, item.leading_colon.is_some()) else {
                continue;
            };
            if !self.edits.covers(range(leaf.path[0]).start) {
                item.leading_colon.iter().for_each(|colons| self.edits.replace(range(colons), ""));
                self.edits.replace(range(leaf.path[0]), &start);
            }
            let is_renamed = !start.ends_with(&format!("::{}", leaf.path[0]));
            if is_renamed && leaf.path.len() == 1 && matches!(leaf.tree, UseTree::Name(_)) {
                self.edits.insert(range(leaf.tree).end, format!(" as {}", leaf.path[0]));
            }
        }
        // Paths through the crate's name no longer need an import of it.
        if Leaf::all(&item.tree).iter().any(|leaf| {
            leaf.path.len() == 1
                && leaf.binding.is_some()
                && self.names.libraries.contains_key(&leaf.first())
        }) {
            self.edits.insert(range(item).start, "#[allow(unused_imports)] ");
        }
    }

    fn visit_item_extern_crate(&mut self, item: &'ast ItemExternCrate) {
        let name = item.ident.to_string();
        let own = self.names.module.as_ref().filter(|_| name == "self");
        let Some(library) = self.names.libraries.get(&name).or(own) else { return };
        let mut alias = item.rename.as_ref().map_or(name, |(_, alias)| alias.to_string());
        if self.names.module.is_none()
            && self.scopes.depth(range(item).start) == 0
            && alias == *library
        {
            alias = "_".into();
        }
        let conditions = conditions(&item.attrs, self.edits.source);
        let visibility = if matches!(item.vis, syn::Visibility::Public(_)) { "pub " } else { "" };
        let import = format!(
            "{conditions}#[allow(unused_imports)] {visibility}use crate::{library} as {alias};"
        );
        self.edits.replace(range(item), import);
    }

    /// An exported macro lands at the bundle's root. So it gets a name of its own there,
    /// and the library imports it back.
    fn visit_item_macro(&mut self, item: &'ast ItemMacro) {
        let Some(ident) = &item.ident else { return };
        let export = find(&item.attrs, "macro_export").zip(self.names.module.as_ref());
        let name = ident.unraw().to_string();
        if let Some((attribute, module)) = export {
            self.edits.replace(range(attribute), "#[macro_export]");
            self.edits.replace(range(ident), format!("{module}_{name}"));
            let conditions = conditions(&item.attrs, self.edits.source);
            let import = format!("{conditions}pub use crate::{module}_{name} as {ident};\n");
            self.edits.insert(self.edits.source.len(), import);
        }
        let body = item.mac.delimiter.span().join().byte_range();
        self.definitions.push(Definition { body, exported: export.map(|_| name) });
    }
}

/// The `#[cfg]`s among `attributes`, as written.
fn conditions(attributes: &[syn::Attribute], source: &str) -> String {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.map(|attribute| format!("{} ", &source[range(attribute)])).collect()
}

/// Whether a `::` after `tokens` continues a path, rather than starting one.
fn ends_in_path(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., tick, TokenTree::Ident(_)] if is(tick, "'") => false,
        // A path segment is no keyword, but for `self`, `super` and `crate`.
        [.., last @ TokenTree::Ident(_)] => syn::parse2::<syn::Path>(last.clone().into()).is_ok(),
        _ => false,
    }
}
