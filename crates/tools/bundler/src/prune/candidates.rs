//! Splits the libraries into candidates for removal, each with the condition under which it is
//! kept.

use super::expansion::{self, Expansion};
use super::mentions::Mentions;
use super::resolve::{Meaning, Resolver};
use super::{Candidate, Condition, Fact, Start};
use crate::outline::{Binding, Kind, Outline, ScopeId};
use crate::syntax::{self, Leaf, attribute, is_std, name_of};
use crate::tokens::{range, word};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::BTreeMap;
use syn::{ImplItem, Item, ItemImpl, ItemMacro, ItemMod, ItemTrait, ItemUse, TraitItem};

/// The candidates of each library in the module that `file` holds.
pub fn find(
    file: &syn::File,
    outline: &Outline,
    resolver: Resolver,
    mentions: &Mentions,
) -> BTreeMap<Start, Candidate> {
    let mut finder = Finder { found: BTreeMap::new(), outline, resolver, mentions };
    let [Item::Mod(home)] = &file.items[..] else { return finder.found };
    for item in home.content.iter().flat_map(|(_, items)| items) {
        if let Item::Mod(library) = item {
            let step = Fact::Step { parent: Some(word(&home.ident)), name: word(&library.ident) };
            finder.add_module(library, None, Condition::Fact(step));
        }
    }
    finder.found
}

struct Finder<'a> {
    found: BTreeMap<Start, Candidate>,
    outline: &'a Outline,
    resolver: Resolver<'a>,
    mentions: &'a Mentions,
}

/// The module whose items are being split into candidates.
struct Module {
    name: String,
    scope: ScopeId,
    start: Start,
    /// The library that contains the module. If live code does not name the library, even its
    /// `impl`s are dropped.
    library: Start,
    /// Whether `#[macro_use]` makes the module's macros visible outside it.
    shares_macros: bool,
}

impl Module {
    /// The condition that live code has a glob import of this module.
    fn is_globbed(&self) -> Condition {
        Condition::any_of([Fact::Glob(Some(self.name.clone())), Fact::Glob(None)])
    }

    /// The condition that a trait of this module is in scope, and that live code names one of its
    /// `members`.
    fn uses_trait(&self, members: &Option<Vec<String>>) -> Condition {
        let in_scope = self.is_globbed().or(Condition::Fact(Fact::CodeIn(self.start)));
        let called = |names: Vec<_>| {
            Condition::Any(names.into_iter().map(Some).map(named_as_member).collect())
        };
        live(self.start).and(in_scope).and(members.clone().map_or(Condition::ALWAYS, called))
    }

    /// The condition that live code has a path to the submodule `name`.
    fn leads_to(&self, name: String) -> Condition {
        let step = |parent| Fact::Step { parent, name: name.clone() };
        let by_path = Condition::any_of([step(Some(self.name.clone())), step(None)]);
        live(self.start).and(by_path.or(self.is_globbed())).and(named(Some(name)))
    }
}

fn live(start: Start) -> Condition {
    Condition::Fact(Fact::Live(start))
}

/// The condition that live code mentions `name`, even as a method or a field. With no name, it
/// always holds.
fn named_as_member(name: Option<String>) -> Condition {
    name.map_or(Condition::ALWAYS, |it| {
        Condition::any_of([Fact::Member(it.clone()), Fact::Name(it)])
    })
}

/// The condition that live code mentions `name` where it could be an item. With no name, it always
/// holds.
fn named(name: Option<String>) -> Condition {
    let name = name.filter(|name| name != "_");
    name.map_or(Condition::ALWAYS, |name| Condition::Fact(Fact::Name(name)))
}

/// The condition that live code calls `name!`, or may import it.
fn may_be_macro(name: &str) -> Condition {
    Condition::any_of([Fact::Call(name.into()), Fact::Import(name.into())])
}

impl Candidate {
    fn new(
        node: &impl ToTokens,
        code: TokenStream,
        parent: Option<Start>,
        reason: Condition,
    ) -> Self {
        Candidate {
            range: range(node),
            parent,
            reason,
            code,
            module: None,
            is_private: false,
            stub: None,
        }
    }
}

impl Finder<'_> {
    /// Adds `candidate` as code in `module`, if there is one.
    fn add(&mut self, mut candidate: Candidate, module: Option<&Module>) -> Start {
        if let Some(parent) = candidate.parent
            && candidate.is_private
        {
            candidate.reason = candidate.reason.and(Condition::Fact(Fact::Wants(parent)));
        }
        let start = Start(candidate.range.start);
        self.found.insert(start, Candidate { module: module.map(|it| it.start), ..candidate });
        start
    }

    /// Adds `node` as one candidate. It is also live if an `impl` inside its body is needed.
    fn add_whole(
        &mut self,
        node: &impl ToTokens,
        parent: Start,
        module: &Module,
        reason: Condition,
    ) {
        let code = node.to_token_stream();
        let reason = reason.or(self.has_effect(&Expansion::of_code(code.clone()), module));
        self.add(Candidate::new(node, code, Some(parent), reason), Some(module));
    }

    /// The condition under which `expansion` affects the program without being named, as an `impl`
    /// does.
    fn has_effect(&self, expansion: &Expansion, module: &Module) -> Condition {
        if expansion.is_always_needed {
            return live(module.library);
        }
        let needs = |head| self.resolver.needs_of(head, module.scope, expansion);
        Condition::Any(expansion.impls.iter().map(needs).collect()).and(live(module.library))
    }

    fn add_module(&mut self, item: &ItemMod, parent: Option<&Module>, reason: Condition) {
        let candidate = Candidate::new(item, TokenStream::new(), parent.map(|it| it.start), reason);
        let start = self.add(candidate, None);
        let module = Module {
            name: word(&item.ident),
            scope: self.outline.module_at(start.0),
            start,
            library: parent.map_or(start, |parent| parent.library),
            shares_macros: attribute(&item.attrs, "macro_use").is_some(),
        };
        for item in item.content.iter().flat_map(|(_, items)| items) {
            self.add_item(item, &module);
        }
    }

    fn add_item(&mut self, item: &Item, module: &Module) {
        match item {
            Item::Mod(inner) => {
                self.add_module(inner, Some(module), module.leads_to(word(&inner.ident)));
            }
            Item::Use(import) => self.add_import(import, module),
            Item::Trait(definition) => self.add_trait(definition, module),
            Item::Impl(block) => self.add_impl(block, module),
            Item::Macro(call @ ItemMacro { ident: None, .. }) => self.add_call(call, module),
            Item::Macro(definition) => {
                self.add_macro(definition, name_of(item).unwrap_or_default(), module)
            }
            // Its macros are called without its name.
            Item::ExternCrate(far) if attribute(&far.attrs, "macro_use").is_some() => {
                let is_missing = self.resolver.is_unavailable(&word(&far.ident));
                let reason = if is_missing { Condition::NEVER } else { live(module.start) };
                self.add_whole(item, module.start, module, reason);
            }
            _ => {
                let reason = live(module.start).and(named(name_of(item)));
                self.add_whole(item, module.start, module, reason);
            }
        }
    }

    fn add_import(&mut self, import: &ItemUse, module: &Module) {
        let is_private = matches!(import.vis, syn::Visibility::Inherited);
        for leaf in Leaf::all(&import.tree) {
            let idents = &leaf.path;
            let glob = leaf.binding.is_none().then(|| quote!(::*));
            let code = quote!(use #(#idents)::* #glob);
            let reason = live(module.start).and(self.uses_import(&leaf, module));
            let candidate = Candidate::new(leaf.tree, code, Some(module.start), reason);
            self.add(Candidate { is_private, ..candidate }, None);
        }
    }

    fn uses_import(&self, leaf: &Leaf, module: &Module) -> Condition {
        let path = leaf.names();
        let is_value = !is_std(&path) && self.outline.values.contains(&leaf.last());
        let by_name = named(leaf.binding.clone());
        match (self.resolver.path(module.scope, &path), leaf.binding.as_deref()) {
            (Meaning::Declared(Binding { kind: Kind::Trait(members), .. }), Some(name)) => {
                let by_member = module.uses_trait(members);
                if name == "_" { by_member } else { by_member.or(by_name) }
            }
            (Meaning::Declared(Binding { kind: Kind::Module(_), item, .. }), None) => {
                Condition::Fact(Fact::Wants(Start(item.start)))
            }
            // If kept code needs it all the same, the bundle fails to build.
            (Meaning::Unavailable, None | Some("_")) => Condition::NEVER,
            (Meaning::Declared(_) | Meaning::Unavailable, _) => by_name,
            (_, Some(name)) if self.outline.macro_names(true).any(|it| path == ["crate", it]) => {
                may_be_macro(name)
            }
            _ if is_value || leaf.last().starts_with(char::is_lowercase) => by_name,
            // It may be a trait whose members are not known.
            _ => Condition::ALWAYS,
        }
    }

    fn add_trait(&mut self, definition: &ItemTrait, module: &Module) {
        let name = word(&definition.ident);
        let mut reason = live(module.start).and(named(Some(name.clone())));
        let place = range(&definition.ident).start;
        if let Some((_, Kind::Trait(members))) = self.outline.lookup(&name, place) {
            reason = reason.or(module.uses_trait(members));
        }
        let head = ItemTrait { items: Vec::new(), ..definition.clone() }.into_token_stream();
        let candidate = Candidate::new(definition, head, Some(module.start), reason);
        let parent = self.add(candidate, Some(module));
        for member in &definition.items {
            let name =
                if let TraitItem::Fn(it) = member { Some(word(&it.sig.ident)) } else { None };
            self.add_whole(member, parent, module, live(parent).and(named_as_member(name)));
        }
    }

    /// An `impl` of a trait from outside stays whole, since a method such as `drop` is called
    /// without being named. An `impl` with no trait is kept only if one of its members is.
    fn add_impl(&mut self, block: &ItemImpl, module: &Module) {
        let head = ItemImpl { items: Vec::new(), ..block.clone() };
        let needs = self.resolver.needs_of(&head, module.scope, &Expansion::default());
        let needs = needs.and(live(module.library));
        let of_trait = block.trait_.as_ref().map(|(path, _)| syntax::names(path));
        let of_trait = of_trait.map(|path| self.resolver.path(module.scope, &path));
        let reason = if of_trait.is_some() { needs.clone() } else { Condition::NEVER };
        let candidate = Candidate::new(block, head.into_token_stream(), Some(module.start), reason);
        let parent = self.add(candidate, Some(module));
        let needs = if of_trait.is_some() { live(parent) } else { needs };
        let owner =
            syntax::outermost_path(&block.self_ty, &block.generics).and_then(|mut it| it.pop());
        let owner = owner.filter(|name| self.mentions.is_one_type(name));
        for member in &block.items {
            let is_used = match (member, &of_trait) {
                // Without `self` it is called by its type's name, so `Vec::new` keeps no other
                // `new`.
                (ImplItem::Fn(it), None) if it.sig.receiver().is_none() && owner.is_some() => {
                    let call = |owner| Fact::Associated { owner, name: word(&it.sig.ident) };
                    Condition::any_of([call(owner.clone()), call(None)])
                }
                (ImplItem::Fn(it), None | Some(Meaning::Declared(_))) => {
                    named_as_member(Some(word(&it.sig.ident)))
                }
                (ImplItem::Const(it), None) => named_as_member(Some(word(&it.ident))),
                _ => Condition::ALWAYS,
            };
            self.add_whole(member, parent, module, needs.clone().and(is_used));
        }
    }

    /// Adds a macro and its rules as separate candidates. An import keeps only the macro's name,
    /// and a call keeps its rules too.
    fn add_macro(&mut self, definition: &ItemMacro, name: String, module: &Module) {
        let needs_no_path =
            module.shares_macros || attribute(&definition.attrs, "macro_export").is_some();
        let home = live(if needs_no_path { module.library } else { module.start });
        let reason = home.and(may_be_macro(&name));
        let candidate = Candidate::new(definition, TokenStream::new(), Some(module.start), reason);
        let parent = self.add(Candidate { is_private: !needs_no_path, ..candidate }, Some(module));
        let rules = expansion::rules(&definition.mac.tokens);
        for (index, rule) in rules.iter().enumerate() {
            let [pattern, rest @ ..] = &rule[..] else { continue };
            // A macro must have a rule, so the last one needs no words.
            let is_last = index + 1 == rules.len();
            let words = if is_last { Vec::new() } else { expansion::required_words(pattern) };
            let is_called = live(parent).and(Condition::Fact(Fact::Call(name.clone())));
            let reason =
                words.into_iter().map(Some).map(named_as_member).fold(is_called, Condition::and);
            let candidate =
                Candidate::new(&quote!(#(#rule)*), quote!(#(#rest)*), Some(parent), reason);
            self.add(Candidate { stub: is_last.then_some("() => {}"), ..candidate }, Some(module));
        }
    }

    fn add_call(&mut self, call: &ItemMacro, module: &Module) {
        let expansion = Expansion::of_call(&call.mac, self.outline, module.scope);
        let mut reason = self.has_effect(&expansion, module);
        if expansion.declares_names {
            reason = reason.or(live(module.start));
        }
        self.add(
            Candidate::new(call, call.to_token_stream(), Some(module.start), reason),
            Some(module),
        );
    }
}
