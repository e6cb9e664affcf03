//! Which names are surely the libraries' own, so that not mentioning one means not using it.

use crate::bundle::tokens::Leaf;
use std::collections::{HashMap, HashSet};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Ident, Item, Path, TraitItem};

const KEYWORDS: [&str; 3] = ["crate", "self", "super"];

#[derive(Default)]
pub struct Declared {
    /// Structs, enums, unions and traits.
    types: HashSet<String>,
    /// The names of each trait's members. `None` is one that a macro makes.
    traits: HashMap<String, Vec<Option<String>>>,
    /// Constants, statics and type aliases.
    others: HashSet<String>,
    /// What a path into the libraries can start with.
    roots: HashSet<String>,
    /// Names that somewhere stand for something of another name, or from another crate.
    aliases: HashSet<String>,
    /// The first and the last name of every import.
    imports: Vec<(String, String)>,
}

/// The name of the struct, enum, union or trait that `item` declares.
pub fn type_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Struct(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        _ => None,
    }
}

impl Declared {
    pub fn in_all(files: &[syn::File], libraries: impl Iterator<Item = String>) -> Self {
        let roots = libraries.chain(KEYWORDS.map(String::from)).collect();
        let mut names = Declared { roots, ..Declared::default() };
        files.iter().for_each(|file| names.visit_file(file));
        let foreign = names.imports.iter().filter(|(first, _)| !names.roots.contains(first));
        names.aliases.extend(foreign.map(|(_, last)| last.clone()));
        names
    }

    pub fn is_trait(&self, name: &str) -> bool {
        self.traits.contains_key(name)
    }

    /// The names of the members of `of_trait`, if they are all known.
    pub fn members(&self, of_trait: &str) -> Option<Vec<String>> {
        self.traits.get(of_trait)?.iter().cloned().collect()
    }

    /// Whether `use NAME::*` surely imports from a library's module called `name`.
    pub fn is_module(&self, name: &str) -> bool {
        self.roots.contains(name) && !self.aliases.contains(name) && !KEYWORDS.contains(&name)
    }

    /// Whether `leaf` has no effect unless its name, or its trait's, is mentioned.
    /// A foreign trait is used without a mention, and only capitals suggest one.
    pub fn is_idle_unless_named(&self, leaf: &Leaf) -> bool {
        let name = leaf.last();
        let is_own = (self.types.contains(&name) || self.others.contains(&name))
            && !self.aliases.contains(&name);
        // An import as `_` of a whole library is what links it.
        let is_named =
            leaf.binding.as_ref().is_some_and(|binding| binding != "_" || self.is_trait(&name));
        is_named && (is_own || name.starts_with(char::is_lowercase))
    }

    /// The library type or trait that `path` surely means, among a module's `items`.
    pub fn resolve(&self, path: &Path, items: &[Item]) -> Option<String> {
        let name = path.segments.last()?.ident.unraw().to_string();
        let binds = |item: &Item| match item {
            Item::Use(item) => {
                Leaf::all(&item.tree).iter().any(|leaf| leaf.binding.as_ref() == Some(&name))
            }
            item => type_name(item).is_some_and(|ident| ident.unraw() == name),
        };
        let is_local = match path.segments.len() {
            1 => items.iter().any(binds),
            _ => KEYWORDS.iter().any(|root| path.segments[0].ident == root),
        };
        let is_ambiguous = self.others.contains(&name) || self.aliases.contains(&name);
        (is_local && self.types.contains(&name) && !is_ambiguous).then_some(name)
    }
}

impl<'ast> Visit<'ast> for Declared {
    fn visit_item(&mut self, item: &'ast Item) {
        let name = |ident: &Ident| ident.unraw().to_string();
        self.types.extend(type_name(item).map(name));
        match item {
            Item::Trait(item) => {
                let members = item.items.iter().map(|member| match member {
                    TraitItem::Fn(member) => Some(name(&member.sig.ident)),
                    TraitItem::Const(member) => Some(name(&member.ident)),
                    TraitItem::Type(member) => Some(name(&member.ident)),
                    _ => None,
                });
                self.traits.entry(name(&item.ident)).or_default().extend(members);
            }
            Item::Const(item) => self.others.extend([name(&item.ident)]),
            Item::Static(item) => self.others.extend([name(&item.ident)]),
            Item::Mod(item) if !["std", "core", "alloc"].iter().any(|std| item.ident == std) => {
                self.roots.insert(name(&item.ident));
            }
            Item::Type(item) => self.others.extend([name(&item.ident)]),
            Item::Use(item) => {
                for leaf in Leaf::all(&item.tree) {
                    self.aliases.extend(leaf.rename());
                    self.imports.push((leaf.first(), leaf.last()));
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
