//! Cuts a library into the pieces that can be dropped, each with what would keep it.

use super::mentions;
use super::names::{Declared, type_name};
use crate::bundle::tokens::{At, Leaf, is, range};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::{Ident, ImplItem, Item, ItemImpl, ItemMacro, ItemUse, TraitItem, Type, Visibility};

/// Attributes that put an item to use without a mention.
const LINKED_BY_ATTRIBUTE: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

/// An item, a method, one name of a `use`, or one rule of a macro.
#[derive(Default)]
pub struct Piece {
    pub range: Range<usize>,
    /// The piece that it is inside of, which is kept with it.
    pub parent: Option<usize>,
    pub mentions: HashSet<String>,
    pub is_import: bool,
    pub is_kept: bool,
    /// It is needed once any of these is mentioned. `None` asks for none.
    any_of: Option<Vec<String>>,
    /// And only if all of these are.
    all_of: Vec<String>,
    /// And only if its parent is kept for another reason.
    serves_parent: bool,
}

impl Piece {
    pub fn is_reached(&self, live: &HashSet<String>, pieces: &[Piece]) -> bool {
        self.any_of.as_ref().is_none_or(|names| names.iter().any(|name| live.contains(name)))
            && self.all_of.iter().all(|name| live.contains(name))
            && !(self.serves_parent && self.parent.is_some_and(|parent| !pieces[parent].is_kept))
    }

    /// All of `code`, which is needed once one of `names` is mentioned, or always if none.
    fn whole<'a>(
        code: &impl ToTokens,
        parent: usize,
        names: impl IntoIterator<Item = &'a Ident>,
    ) -> Self {
        let mentions = mentions::of(code);
        let names: Vec<_> = names.into_iter().map(|ident| ident.unraw().to_string()).collect();
        let attributes = crate::bundle::attributes::leading(code);
        let in_attributes: HashSet<_> = attributes.iter().flat_map(mentions::of).collect();
        let is_linked = LINKED_BY_ATTRIBUTE.iter().any(|word| in_attributes.contains(*word));
        let any_of = Some(names).filter(|names| !is_linked && names.iter().any(|name| name != "_"));
        Piece { range: range(code), parent: Some(parent), mentions, any_of, ..Piece::default() }
    }
}

pub struct Pieces<'a> {
    found: Vec<Piece>,
    names: &'a Declared,
}

impl Pieces<'_> {
    /// The first is the library as a whole, and each comes after its parent.
    pub fn of(library: &str, file: &syn::File, names: &Declared) -> Vec<Piece> {
        let whole = Piece { any_of: Some(vec![library.into()]), ..Piece::default() };
        let mut pieces = Pieces { found: vec![whole], names };
        pieces.add_items(&file.items, 0);
        pieces.found
    }

    fn add(&mut self, piece: Piece) -> usize {
        self.found.push(piece);
        self.found.len() - 1
    }

    fn add_items(&mut self, items: &[Item], module: usize) {
        for item in items {
            match item {
                Item::Use(import) => self.add_import(import, module),
                Item::Impl(block) => self.add_impl(block, items, module),
                Item::Macro(definition @ ItemMacro { ident: Some(_), .. }) => {
                    self.add_macro(definition, module)
                }
                Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) => {
                    let any_of = Some(vec![ident.unraw().to_string()]);
                    let piece = Piece {
                        range: range(item),
                        parent: Some(module),
                        any_of,
                        ..Piece::default()
                    };
                    let index = self.add(piece);
                    self.add_items(inner, index);
                }
                // A function's body may hold an `impl`, which counts everywhere.
                _ if holds_impl(item) => drop(self.add(Piece::whole(item, module, None))),
                Item::Trait(definition) => {
                    let header = syn::ItemTrait { items: Vec::new(), ..definition.clone() };
                    let parent = self.add(Piece {
                        mentions: mentions::of(&header),
                        ..Piece::whole(item, module, keys(item))
                    });
                    for member in &definition.items {
                        let method = if let TraitItem::Fn(method) = member {
                            Some(&method.sig.ident)
                        } else {
                            None
                        };
                        self.add(Piece {
                            serves_parent: true,
                            ..Piece::whole(member, parent, method)
                        });
                    }
                }
                _ => drop(self.add(Piece::whole(item, module, keys(item)))),
            }
        }
    }

    fn add_import(&mut self, import: &ItemUse, module: usize) {
        for leaf in Leaf::all(&import.tree) {
            let is_idle = self.names.is_idle_unless_named(&leaf);
            let as_trait = Some(leaf.last()).filter(|name| self.names.is_trait(name));
            self.add(Piece {
                range: range(leaf.tree),
                parent: Some(module),
                mentions: leaf.path.iter().map(|ident| ident.unraw().to_string()).collect(),
                is_import: true,
                any_of: is_idle.then(|| {
                    leaf.binding
                        .iter()
                        .filter(|name| *name != "_")
                        .cloned()
                        .chain(as_trait)
                        .collect()
                }),
                serves_parent: !is_idle || matches!(import.vis, Visibility::Inherited),
                ..Piece::default()
            });
        }
    }

    /// A foreign trait's `impl` stays whole, since `Drop` or a default method's override is called
    /// without a mention. Type arguments decide nothing: they may be inferred.
    fn add_impl(&mut self, block: &ItemImpl, siblings: &[Item], module: usize) {
        let is_parameter = |path: &syn::Path| {
            block.generics.type_params().any(|parameter| path.is_ident(&parameter.ident))
        };
        let paths = block.trait_.iter().map(|(path, _)| path).chain(outermost_path(&block.self_ty));
        let paths = paths.filter(|path| !is_parameter(path));
        let all_of: Vec<_> = paths.filter_map(|path| self.names.resolve(path, siblings)).collect();
        let of_trait = block.trait_.as_ref().map(|(path, _)| self.names.resolve(path, siblings));
        let header = mentions::of(&ItemImpl { items: Vec::new(), ..block.clone() });
        // An inherent block is kept only for the sake of its members.
        let any_of = of_trait.is_none().then(Vec::new);
        let parent = self.add(Piece {
            mentions: header,
            any_of,
            all_of: all_of.clone(),
            ..Piece::whole(block, module, None)
        });
        for member in &block.items {
            let name = match (member, &of_trait) {
                (ImplItem::Fn(method), None | Some(Some(_))) => Some(&method.sig.ident),
                (ImplItem::Const(constant), None) => Some(&constant.ident),
                _ => None,
            };
            let (all_of, serves_parent) = (all_of.clone(), of_trait.is_some());
            self.add(Piece { all_of, serves_parent, ..Piece::whole(member, parent, name) });
        }
    }

    /// A rule cannot match unless the words of its pattern are mentioned.
    fn add_macro(&mut self, definition: &ItemMacro, module: usize) {
        let whole = Piece::whole(definition, module, &definition.ident);
        let parent = self.add(Piece { mentions: HashSet::new(), ..whole });
        let tokens: Vec<_> = definition.mac.tokens.clone().into_iter().collect();
        let rules: Vec<_> = tokens.split_inclusive(|token| is(token, ";")).collect();
        for (index, rule) in rules.iter().enumerate() {
            let [pattern, rest @ ..] = rule else { continue };
            self.add(Piece {
                range: range(pattern).start..range(rest.last().unwrap_or(pattern)).end,
                parent: Some(parent),
                mentions: mentions::of(&TokenStream::from_iter(rest.to_vec())),
                // A macro must have a rule.
                all_of: if index + 1 < rules.len() { required_words(pattern) } else { Vec::new() },
                serves_parent: true,
                ..Piece::default()
            });
        }
    }
}

/// The names that put `item` to use. A trait is used through its methods too.
fn keys(item: &Item) -> Vec<&Ident> {
    match item {
        Item::Fn(item) => vec![&item.sig.ident],
        Item::Const(item) => vec![&item.ident],
        Item::Static(item) => vec![&item.ident],
        Item::Type(item) => vec![&item.ident],
        Item::Trait(item) => {
            let members = item.items.iter().map(|member| match member {
                TraitItem::Fn(member) => Some(&member.sig.ident),
                TraitItem::Const(member) => Some(&member.ident),
                TraitItem::Type(member) => Some(&member.ident),
                _ => None,
            });
            members.chain([Some(&item.ident)]).collect::<Option<_>>().unwrap_or_default()
        }
        _ => type_name(item).into_iter().collect(),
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

/// The literal words of a macro's `pattern`, outside its variables and repetitions.
fn required_words(pattern: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = pattern else { return Vec::new() };
    let tokens: Vec<_> = group.stream().into_iter().collect();
    let is_variable = |at: &At| match at.before {
        [.., dollar] if is(dollar, "$") => true,
        // The kind of a variable, or the separator of a repetition.
        [.., dollar, _, colon] if is(dollar, "$") && is(colon, ":") => true,
        [.., dollar, TokenTree::Group(_)] => is(dollar, "$"),
        _ => false,
    };
    let literals = At::each(&tokens).filter(|at| !is_variable(at));
    literals.flat_map(|at| at.word().into_iter().chain(required_words(at.token))).collect()
}
