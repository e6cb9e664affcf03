//! Turns a crate's files into one text. The parser says where to edit, and all else
//! stays as it was written. Modules are not indented, which keeps the file small.

use super::edits::Edits;
use super::{Scope, attributes, paths};
use anyhow::{Context, Result, bail, ensure};
use proc_macro2::Span;
use quote::ToTokens;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemExternCrate, ItemMod, ItemUse};
use syn::{TraitItem, UseTree, Visibility};

const DEEPEST_MODULE: usize = 32;

/// The source of the crate whose root file is `root`, with its modules inline.
pub fn crate_source(root: &Path, scope: &Scope) -> Result<String> {
    file_source(root, root.with_file_name(""), scope, 0)
}

/// A module whose body is in the current file.
struct Module {
    body: Range<usize>,
    /// Names that it defines itself, and so must not be imported into it.
    defined: BTreeSet<String>,
}

struct Inliner<'a> {
    source: &'a str,
    scope: &'a Scope,
    depth: usize,
    /// Where `mod name;` looks for its file, and what `#[path]` is relative to.
    folder: PathBuf,
    path_base: PathBuf,
    at_bundle_root: bool,
    modules: Vec<Module>,
    edits: Edits,
}

fn file_source(path: &Path, folder: PathBuf, scope: &Scope, depth: usize) -> Result<String> {
    let shown = path.display();
    ensure!(depth <= DEEPEST_MODULE, "{shown} is a module of itself");
    let source = std::fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
    // rustc also reads CRLF as LF, in strings too.
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
    let file: syn::File = match syn::parse_str(&source) {
        Ok(file) => file,
        Err(error) => bail!("{shown}:{}: {error}", error.span().start().line),
    };
    if attributes::any_is_for_tests(&file.attrs) {
        return Ok(String::new());
    }
    let at_bundle_root = scope.module.is_none() && depth == 0;
    let mut inliner = Inliner {
        source: &source,
        scope,
        depth,
        folder,
        path_base: path.with_file_name(""),
        at_bundle_root,
        modules: Vec::new(),
        edits: Edits::default(),
    };
    inliner.enter(0..source.len(), &file.items);
    inliner.visit_file(&file);
    let Inliner { mut edits, modules, .. } = inliner;
    paths::rewrite(file.to_token_stream(), scope, paths::Within::default(), &mut edits);
    if let Some((span, reason)) = edits.refusal {
        bail!("{shown}:{}: {reason}", span.start().line);
    }
    add_imports(&modules, scope, at_bundle_root, &mut edits);
    if scope.module.is_some() {
        edits.indent_with_tabs(&source);
    }
    Ok(edits.apply(&source).trim_start_matches('\n').trim_end().to_owned() + "\n")
}

/// A crate's name is in scope everywhere, but a module's has to be imported.
fn add_imports(modules: &[Module], scope: &Scope, at_bundle_root: bool, edits: &mut Edits) {
    let innermost = |place| modules.iter().rposition(|module| module.body.contains(place));
    let mentions = edits.mentions.iter();
    let needed: BTreeSet<_> =
        mentions.filter_map(|(place, name)| Some((innermost(place)?, name.clone()))).collect();
    for (index, name) in needed {
        let (module, library) = (&modules[index], &scope.libraries[&name]);
        let already_here = at_bundle_root && index == 0 && name == *library;
        if !already_here && !module.defined.contains(&name) {
            let alias = if name == *library { String::new() } else { format!(" as {name}") };
            let import =
                format!("#[allow(unused_imports)]\npub(crate) use crate::{library}{alias};\n");
            edits.replace(module.body.end..module.body.end, import);
        }
    }
}

impl Inliner<'_> {
    fn enter(&mut self, body: Range<usize>, items: &[Item]) {
        let defined = items.iter().filter_map(|item| match item {
            Item::Mod(module) => Some(module.ident.to_string()),
            Item::ExternCrate(item) => {
                Some(item.rename.as_ref().map_or(&item.ident, |r| &r.1).to_string())
            }
            _ => None,
        });
        self.modules.push(Module { body, defined: defined.collect() });
    }

    /// Removes `span`, and its lines if it has them to itself.
    fn remove(&mut self, span: Span) {
        let Range { mut start, mut end } = span.byte_range();
        let before = self.source[..start].trim_end_matches([' ', '\t']);
        if (before.is_empty() || before.ends_with('\n')) && self.source[end..].starts_with('\n') {
            (start, end) = (before.len(), end + 1);
        }
        self.edits.replace(start..end, String::new());
    }

    /// Handles `node` if it is a test, and tells whether it was. The solver's tests stay.
    fn skip_test(&mut self, node: &impl ToTokens) -> bool {
        let is_test = attributes::is_for_tests(node);
        if is_test && self.scope.module.is_some() {
            self.remove(node.span());
        } else if is_test {
            let range = node.span().byte_range();
            self.edits.replace(range.clone(), self.source[range].into());
        }
        is_test
    }

    fn module_file(&self, module: &ItemMod) -> Result<String> {
        let name = module.ident.unraw().to_string();
        let folder = self.folder.join(&name);
        let (flat, nested) = (self.folder.join(name.clone() + ".rs"), folder.join("mod.rs"));
        let (file, folder) = match (attributes::path(&module.attrs), flat.exists(), nested.exists())
        {
            (Some(path), ..) => {
                let file = self.path_base.join(path);
                (file.clone(), file.with_file_name(""))
            }
            (None, true, false) => (flat, folder),
            (None, false, true) => (nested, folder),
            (None, true, true) => bail!("module {name} has two files, {flat:?} and {nested:?}"),
            (None, false, false) => bail!("module {name} has no file: add {flat:?} or {nested:?}"),
        };
        let body = file_source(&file, folder, self.scope, self.depth + 1)?;
        Ok(format!(" {{\n{body}}}"))
    }

    /// Where `tree` binds a library's own name, as `library` and `library::{self}` do.
    fn library_bindings(&self, tree: &UseTree, parent: Option<&syn::Ident>) -> Vec<Span> {
        match (tree, parent) {
            (UseTree::Group(group), _) => {
                group.items.iter().flat_map(|tree| self.library_bindings(tree, parent)).collect()
            }
            (UseTree::Path(path), None) => self.library_bindings(&path.tree, Some(&path.ident)),
            (UseTree::Name(name), _) if parent.is_none() || name.ident == "self" => {
                let bound = parent.unwrap_or(&name.ident).to_string();
                self.scope.libraries.contains_key(&bound).then(|| name.span()).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}

impl<'ast> Visit<'ast> for Inliner<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        if !self.skip_test(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        if !self.skip_test(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &'ast TraitItem) {
        if !self.skip_test(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let (path, in_library) = (attribute.path(), self.scope.module.is_some());
        if path.is_ident("path") || in_library && (path.is_ident("doc") || path.is_ident("no_std"))
        {
            self.remove(attribute.span());
        } else if in_library && path.is_ident("macro_export") {
            let reason = "a library's #[macro_export] macro would move to the solver's root";
            self.edits.refuse(attribute.span(), format!("{reason}: use a function instead"));
        } else if self.at_bundle_root && path.is_ident("forbid") {
            // This now covers the libraries too, which must be able to opt out.
            self.edits.replace(path.span().byte_range(), "deny".into());
        }
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        let Some((braces, items)) = &module.content else {
            match self.module_file(module) {
                Ok(body) => self.edits.replace(module.semi.span().byte_range(), body),
                Err(error) => self.edits.refuse(module.ident.span(), format!("{error:#}")),
            }
            return visit::visit_item_mod(self, module);
        };
        let body = braces.span.open().byte_range().end..braces.span.close().byte_range().start;
        self.enter(body, items);
        let outer = (self.folder.clone(), self.path_base.clone(), self.at_bundle_root);
        self.folder = match attributes::path(&module.attrs) {
            Some(path) => self.path_base.join(path),
            None => self.folder.join(module.ident.unraw().to_string()),
        };
        (self.path_base, self.at_bundle_root) = (self.folder.clone(), false);
        visit::visit_item_mod(self, module);
        (self.folder, self.path_base, self.at_bundle_root) = outer;
    }

    fn visit_item_extern_crate(&mut self, item: &'ast ItemExternCrate) {
        let name = item.ident.to_string();
        let Some(library) = self.scope.libraries.get(&name) else {
            return visit::visit_item_extern_crate(self, item);
        };
        let alias = item.rename.as_ref().map_or(name, |(_, alias)| alias.to_string());
        if self.at_bundle_root && alias == *library {
            return self.remove(item.span());
        }
        let import = format!("{} use crate::{library} as {alias};", item.vis.to_token_stream());
        self.edits.replace(item.span().byte_range(), import.trim_start().into());
    }

    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        // The bundle binds these names itself, so the originals become `_`.
        let bindings = self.library_bindings(&item.tree, None);
        for end in bindings.iter().map(|name| name.byte_range().end) {
            self.edits.replace(end..end, " as _".into());
        }
        if !bindings.is_empty() {
            let keyword = item.use_token.span.byte_range().start;
            let (start, visibility) = match &item.vis {
                Visibility::Inherited => (keyword, ""),
                public => (public.span().byte_range().start, "pub(crate) "),
            };
            self.edits.replace(start..keyword, format!("#[allow(unused_imports)] {visibility}"));
        }
        visit::visit_item_use(self, item);
    }
}
