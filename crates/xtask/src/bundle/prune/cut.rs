//! Cuts a library into its pieces.

use super::macros::{self, Macros};
use super::mentions;
use super::names::{Declared, type_name};
use super::piece::{Piece, each};
use crate::bundle::tokens::{Leaf, range};
use proc_macro2::TokenStream;
use std::collections::HashSet;
use syn::ext::IdentExt;
use syn::{
    Ident, ImplItem, Item, ItemImpl, ItemMacro, ItemTrait, ItemUse, TraitItem, Type, Visibility,
};

/// Stands for "some type that is in use may have this trait".
fn implemented(name: &str) -> String {
    format!("impl of {name}")
}

/// The module whose items are being cut.
struct Module<'a> {
    piece: usize,
    items: &'a [Item],
    /// Stands for "some code in it is kept". It can be no one's name.
    has_code: String,
    /// Any of these means that its traits, and those that it imports, are in scope somewhere.
    in_scope: Vec<String>,
}

pub struct Pieces<'a> {
    found: Vec<Piece>,
    names: &'a Declared,
    macros: Macros,
}

impl Pieces<'_> {
    /// The first is the library as a whole, and each comes after its parent.
    pub fn of(library: &str, file: &syn::File, names: &Declared) -> Vec<Piece> {
        let mut pieces = Pieces { found: Vec::new(), names, macros: Macros::of(file) };
        pieces.add_module(library, Piece::default(), &file.items);
        pieces.found
    }

    fn add(&mut self, piece: Piece) -> usize {
        self.found.push(piece);
        self.found.len() - 1
    }

    fn add_module(&mut self, name: &str, place: Piece, items: &[Item]) {
        let piece = self.add(Piece { needs: each([name.into()]), ..place });
        let has_code = format!("code in {name}");
        let in_scope = vec![has_code.clone(), mentions::glob(name), mentions::ANY_GLOB.into()];
        let module = Module { piece, items, has_code, in_scope };
        for item in items {
            let first = self.found.len();
            match item {
                Item::Use(import) => self.add_import(import, &module),
                Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) => {
                    let place =
                        Piece { range: range(item), parent: Some(piece), ..Piece::default() };
                    self.add_module(&ident.unraw().to_string(), place, inner);
                }
                _ => {
                    self.add_code(item, &module);
                    self.found[first].mentions.insert(module.has_code.clone());
                }
            }
        }
    }

    fn add_code(&mut self, item: &Item, module: &Module) {
        match item {
            Item::Impl(block) => self.add_impl(block, module),
            Item::Trait(definition) => self.add_trait(definition, module),
            Item::Macro(call @ ItemMacro { ident: None, .. }) => self.add_call(call, module),
            Item::Macro(definition) => self.add_macro(definition, module),
            // A function's body may hold an `impl`, which counts everywhere.
            _ => drop(self.add(Piece::whole(
                item,
                module.piece,
                name_of(item).filter(|_| !holds_impl(item)),
            ))),
        }
    }

    /// Adds that `needs` amount to a mention of `name`.
    fn add_rule(&mut self, needs: Vec<Vec<String>>, name: String) {
        self.add(Piece { needs, mentions: HashSet::from([name]), ..Piece::default() });
    }

    /// A trait that is in scope, and implemented, is used through its members' names too.
    fn add_unnamed_use(&mut self, of_trait: &str, known_as: String, module: &Module) {
        let usable = [module.in_scope.clone(), vec![implemented(of_trait)]];
        self.add_rule(self.names.members(of_trait).into_iter().chain(usable).collect(), known_as);
    }

    fn add_import(&mut self, import: &ItemUse, module: &Module) {
        for leaf in Leaf::all(&import.tree) {
            let is_idle = self.names.is_idle_unless_named(&leaf);
            let name = leaf.binding.clone().filter(|name| name != "_").unwrap_or(leaf.last());
            let mut mentions: HashSet<_> =
                leaf.path.iter().map(|ident| ident.unraw().to_string()).collect();
            mentions.extend(
                (leaf.binding.is_none() && !leaf.is_from_std())
                    .then(|| mentions::glob(&leaf.last())),
            );
            self.add(Piece {
                range: range(leaf.tree),
                parent: Some(module.piece),
                mentions,
                is_import: true,
                needs: each(is_idle.then(|| name.clone())),
                serves_parent: !is_idle || matches!(import.vis, Visibility::Inherited),
                ..Piece::default()
            });
            if leaf.binding.is_some() && self.names.is_trait(&leaf.last()) {
                self.add_unnamed_use(&leaf.last(), name, module);
            }
        }
    }

    fn add_trait(&mut self, definition: &ItemTrait, module: &Module) {
        let mentions = mentions::of(&ItemTrait { items: Vec::new(), ..definition.clone() });
        let parent = self.add(Piece {
            mentions,
            ..Piece::whole(definition, module.piece, Some(&definition.ident))
        });
        for member in &definition.items {
            let name =
                if let TraitItem::Fn(method) = member { Some(&method.sig.ident) } else { None };
            self.add(Piece { serves_parent: true, ..Piece::whole(member, parent, name) });
        }
        let name = definition.ident.unraw().to_string();
        self.add_unnamed_use(&name, name.clone(), module);
    }

    /// A foreign trait's `impl` stays whole, since `Drop` or a default method's override is
    /// called without a mention. Type arguments decide nothing: they may be inferred.
    fn add_impl(&mut self, block: &ItemImpl, module: &Module) {
        let resolve = |path: &syn::Path| {
            let is_parameter =
                block.generics.type_params().any(|parameter| path.is_ident(&parameter.ident));
            self.names.resolve(path, module.items).filter(|_| !is_parameter)
        };
        let of_trait = block.trait_.as_ref().map(|(path, _)| resolve(path));
        let of_type = outermost_path(&block.self_ty).and_then(resolve);
        let owners = each(of_trait.clone().flatten().into_iter().chain(of_type.clone()));
        // An inherent block is kept only for the sake of its members.
        let needs = if of_trait.is_some() { owners.clone() } else { vec![Vec::new()] };
        let mentions = mentions::of(&ItemImpl { items: Vec::new(), ..block.clone() });
        let parent = self.add(Piece { mentions, needs, ..Piece::whole(block, module.piece, None) });
        for member in &block.items {
            let name = match (member, &of_trait) {
                (ImplItem::Fn(method), None | Some(Some(_))) => Some(&method.sig.ident),
                (ImplItem::Const(constant), None) => Some(&constant.ident),
                _ => None,
            };
            let piece = Piece::whole(member, parent, name);
            let needs = [&piece.needs[..], &owners].concat();
            self.add(Piece { needs, serves_parent: of_trait.is_some(), ..piece });
        }
        if let Some(Some(name)) = of_trait {
            self.add_rule(each(of_type), implemented(&name));
        }
    }

    fn add_macro(&mut self, definition: &ItemMacro, module: &Module) {
        let whole = Piece::whole(definition, module.piece, definition.ident.as_ref());
        let parent = self.add(Piece { mentions: HashSet::new(), ..whole });
        let rules = macros::rules(&definition.mac.tokens);
        for (index, rule) in rules.iter().enumerate() {
            let [pattern, rest @ ..] = &rule[..] else { continue };
            // A macro must have a rule.
            let words =
                if index + 1 < rules.len() { macros::required_words(pattern) } else { Vec::new() };
            self.add(Piece {
                range: range(pattern).start..range(rest.last().unwrap_or(pattern)).end,
                parent: Some(parent),
                mentions: mentions::of(&TokenStream::from_iter(rest.to_vec())),
                needs: each(words),
                serves_parent: true,
                ..Piece::default()
            });
        }
    }

    /// A macro may make anything, and so is kept, unless it is known what it makes.
    fn add_call(&mut self, call: &ItemMacro, module: &Module) {
        let keys = self.macros.keys(&call.mac);
        self.add(Piece {
            needs: keys.iter().cloned().collect(),
            ..Piece::whole(call, module.piece, None)
        });
        keys.iter().flatten().for_each(|name| self.add_rule(Vec::new(), implemented(name)));
    }
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Const(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => type_name(item),
    }
}

fn holds_impl(item: &Item) -> bool {
    struct Finder(bool);
    impl syn::visit::Visit<'_> for Finder {
        fn visit_item_impl(&mut self, _: &ItemImpl) {
            self.0 = true;
        }
    }
    let mut finder = Finder(false);
    syn::visit::visit_item(&mut finder, item);
    finder.0
}

fn outermost_path(of: &Type) -> Option<&syn::Path> {
    match of {
        Type::Path(path) if path.qself.is_none() => Some(&path.path),
        Type::Reference(reference) => outermost_path(&reference.elem),
        _ => None,
    }
}
