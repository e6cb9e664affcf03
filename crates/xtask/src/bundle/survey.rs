//! The names in one crate that matter to the others.

use super::tokens::{self, Leaf};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemExternCrate, ItemFn, ItemMacro, ItemMod, ItemUse, Visibility};

#[derive(Default)]
pub struct Survey {
    /// Macros under `#[macro_export]`.
    pub exported_macros: BTreeSet<String>,
    /// The other macros that it defines.
    pub local_macros: BTreeSet<String>,
    /// Macros that it calls without a path.
    pub called_macros: BTreeSet<String>,
    pub imports: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    pub modules: BTreeSet<String>,
    pub public_modules: BTreeSet<String>,
    /// The `extern crate` items at its root, which reach the whole crate.
    pub externs: Vec<ItemExternCrate>,
}

pub fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

impl Survey {
    pub fn of(file: &syn::File) -> Self {
        let mut survey = Survey::default();
        survey.visit_file(file);
        tokens::walk(file.to_token_stream(), &mut |at| {
            let is_exported = |name: &String| survey.exported_macros.contains(name);
            if at.follows(&["macro_rules", "!"]) && !at.word().as_ref().is_some_and(is_exported) {
                survey.local_macros.extend(at.word());
            } else if at.is_macro_call() && !at.follows_colons() {
                survey.called_macros.extend(at.word());
            }
        });
        for item in &file.items {
            if let Item::ExternCrate(item) = item {
                survey.externs.push(item.clone());
            }
        }
        survey
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.local_macros.contains(name) || self.exported_macros.contains(name)
    }
}

impl<'ast> Visit<'ast> for Survey {
    fn visit_item_macro(&mut self, item: &'ast ItemMacro) {
        let is_exported = find(&item.attrs, "macro_export").is_some();
        let names = if is_exported { &mut self.exported_macros } else { &mut self.local_macros };
        names.extend(item.ident.as_ref().map(|name| name.unraw().to_string()));
    }

    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        self.imports.extend(Leaf::all(&item.tree).into_iter().filter_map(|leaf| leaf.binding));
    }

    fn visit_item_fn(&mut self, item: &'ast ItemFn) {
        self.functions.insert(item.sig.ident.unraw().to_string());
        visit::visit_item_fn(self, item);
    }

    fn visit_item_mod(&mut self, item: &'ast ItemMod) {
        self.modules.insert(item.ident.unraw().to_string());
        if matches!(item.vis, Visibility::Public(_)) {
            self.public_modules.insert(item.ident.unraw().to_string());
        }
        visit::visit_item_mod(self, item);
    }
}
