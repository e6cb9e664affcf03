//! Rewrites a crate so that its names keep their meaning once the libraries are modules.

use super::names::{Names, ParsedCrate};
use super::outline::{Kind, Outline};
use super::source::{Edits, Source};
use super::tokens::{self, At, Leaf, attribute, is_std, range};
use anyhow::{Result, bail};
use quote::ToTokens;
use std::ops::Range;
use syn::visit::Visit;
use syn::{ItemExternCrate, ItemMacro, ItemUse, UseTree};

/// The body of a `macro_rules!`.
struct Definition {
    body: Range<usize>,
    /// Its name, if it is a library's exported macro.
    exported: Option<String>,
}

struct Rewriter<'a> {
    names: &'a Names,
    outline: &'a Outline,
    text: &'a str,
    /// Whether its `use` paths start at its root, as in edition 2015.
    uses_from_root: bool,
    edits: Edits,
    imports: Vec<Range<usize>>,
    definitions: Vec<Definition>,
    refusal: Option<String>,
}

/// The crate as it must read in the bundle.
pub fn rewrite(member: &ParsedCrate, names: &Names) -> Result<Source> {
    let mut rewriter = Rewriter {
        names,
        outline: &member.outline,
        text: &member.source.text,
        uses_from_root: member.of.target.edition == cargo_metadata::Edition::E2015,
        edits: Edits::default(),
        imports: Vec::new(),
        definitions: Vec::new(),
        refusal: None,
    };
    rewriter.visit_file(&member.file);
    tokens::walk(member.file.to_token_stream(), &mut |at| rewriter.token(at));
    match rewriter.refusal {
        Some(reason) => bail!(reason),
        None => Ok(rewriter.edits.apply(&member.source)),
    }
}

impl Rewriter<'_> {
    fn refuse(&mut self, reason: String) {
        self.refusal.get_or_insert(reason);
    }

    /// Whether the crate's own `name` hides the library's at `place`.
    fn is_hidden(&self, name: &str, place: usize) -> bool {
        match self.outline.lookup(name, place) {
            None => false,
            // An import under the same name may be of the crate itself, or of a function.
            Some((_, Kind::Import(path))) if path.ends_with(&[name.into()]) && !is_std(path) => {
                path.len() > 1 && !self.names.value_names.contains(name)
            }
            Some(_) => true,
        }
    }

    /// Whether the solver can go on calling the library `name` at `place`.
    fn is_in_reach(&self, name: &str, place: usize) -> bool {
        self.names.module.is_none()
            && self.outline.depth(place) == 0
            && self.names.libraries[name] == name
    }

    fn definition(&self, place: usize) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.body.contains(&place))
    }

    fn token(&mut self, at: At) {
        let Some(word) = at.word() else { return };
        let is_macro = at.is_macro_call() && !at.follows_colons();
        let is_library = self.names.libraries.contains_key(&word);
        if !is_macro && !is_library && word != "crate" && word != "macro_export" {
            return;
        }
        let place = range(at.token);
        if self.edits.covers(place.start) {
            return;
        }
        if word == "crate" {
            self.crate_keyword(at, place);
        } else if word == "macro_export" && self.names.module.is_some() {
            self.refuse("#[macro_export] must stand directly on a macro_rules! item".into());
        } else if is_macro {
            self.macro_call(&word, place);
        } else if is_library
            && at.starts_path()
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
            if self.outline.called_macros.contains(&name) && at.precedes_colons() {
                self.refuse(format!("`crate` in {name}! would mean two crates: write `$crate`"));
            }
            return;
        }
        let is_visibility = at.after.is_empty()
            && self.text[..place.start]
                .trim_end()
                .strip_suffix('(')
                .is_some_and(|before| before.trim_end().ends_with("pub"));
        let replacement = match self.outline.depth(place.start) {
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
        let path = format!("crate::{}", self.names.libraries[name]);
        if at.follows_colons() {
            let colons = range(&at.before[at.before.len() - 2]);
            self.edits.replace(colons.start..place.end, format!(" {path}"));
        } else if !self.is_hidden(name, place.start) {
            if self.names.module_names.contains(name) && self.outline.has_glob(place.start) {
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
        let written = *leaf.path.first()?;
        let name = leaf.first();
        let place = range(written).start;
        if let Some(library) = self.names.libraries.get(&name)
            && (is_absolute || self.uses_from_root || !self.is_hidden(&name, place))
        {
            return (is_absolute || !self.is_in_reach(&name, place))
                .then(|| format!("crate::{library}"));
        }
        let module = self.names.module.as_ref()?;
        let is_keyword = ["crate", "self", "super"].contains(&name.as_str());
        let is_macro = leaf.path.len() == 1 && self.names.macros.get(&name) == Some(module);
        if is_macro || self.uses_from_root && !is_keyword && !is_std(&leaf.names()) {
            return Some(format!("crate::{module}::{written}"));
        }
        // Judges of edition 2015 would look for it at the root.
        let (scope, kind) = self.outline.lookup(&name, place)?;
        (!scope.is_block
            && !matches!(kind, Kind::Import(path) if path.len() == 1)
            && !is_absolute
            && !is_std(&leaf.names()))
        .then(|| format!("self::{written}"))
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
        let Some(library) = self.names.module_of_extern_crate(&name) else { return };
        let mut alias = item.rename.as_ref().map_or(name, |(_, alias)| alias.to_string());
        if self.names.module.is_none()
            && self.outline.depth(range(item).start) == 0
            && alias == *library
        {
            alias = "_".into();
        }
        let conditions = conditions(&item.attrs, self.text);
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
        let export = attribute(&item.attrs, "macro_export").zip(self.names.module.as_ref());
        let name = tokens::word(ident);
        if let Some((attribute, module)) = export {
            self.edits.replace(range(attribute), "#[macro_export]");
            self.edits.replace(range(ident), format!("{module}_{name}"));
            let conditions = conditions(&item.attrs, self.text);
            let import = format!("{conditions}pub use crate::{module}_{name} as {ident};\n");
            self.edits.insert(self.text.len(), import);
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
