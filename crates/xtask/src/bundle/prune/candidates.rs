//! Cuts the libraries into what can be dropped, and says what would keep each part.

use super::expansion::{self, Expansion};
use super::resolve::{Meaning, Resolver};
use super::{Candidate, Condition, Fact};
use crate::bundle::outline::{Binding, Kind, Outline};
use crate::bundle::tokens::{self, Leaf, attribute, is_std, name_of, range, word};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ImplItem, Item, ItemImpl, ItemMacro, ItemMod, ItemTrait, ItemUse, TraitItem};

/// The candidates of each library in `file`. Each comes after its parent.
pub fn find(file: &syn::File, outline: &Outline) -> Vec<Candidate> {
    let mut finder = Finder { found: Vec::new(), outline, resolver: Resolver::new(outline) };
    for item in &file.items {
        if let Item::Mod(library) = item {
            finder.add_module(library, None);
        }
    }
    finder.found
}

struct Finder<'a> {
    found: Vec<Candidate>,
    outline: &'a Outline,
    resolver: Resolver<'a>,
}

/// The module whose items are being cut.
struct Module {
    name: String,
    /// Its index among the candidates.
    index: usize,
    /// Its index in the outline.
    scope: usize,
    start: usize,
    /// Where its library starts. A library that nothing names is not even linked.
    library: usize,
    /// Whether `#[macro_use]` lets its macros out.
    shares_macros: bool,
}

impl Module {
    fn reached(&self) -> Vec<Fact> {
        vec![Fact::Live(self.start)]
    }

    fn linked(&self) -> Vec<Fact> {
        vec![Fact::Live(self.library)]
    }

    /// Any of these lets code use its names without a path.
    fn globs(&self) -> Vec<Fact> {
        vec![Fact::Glob(Some(self.name.clone())), Fact::Glob(None)]
    }

    /// A trait that is declared or imported here is used through its members' names too.
    fn uses_trait(&self, members: &Option<Vec<String>>) -> Condition {
        let in_scope = [self.globs(), vec![Fact::CodeIn(self.start)]].concat();
        let called = members.iter().map(|names| names.iter().cloned().map(Fact::Name).collect());
        [self.reached(), in_scope].into_iter().chain(called).collect()
    }
}

/// `base`, and a mention of `name` if there is one.
fn and_named(mut base: Condition, name: Option<String>) -> Condition {
    base.extend(name.filter(|name| name != "_").map(|name| vec![Fact::Name(name)]));
    base
}

impl Finder<'_> {
    /// Adds `node` inside `parent`, and returns its index. `code` is `node` without its children.
    fn add(
        &mut self,
        node: &impl ToTokens,
        code: TokenStream,
        parent: usize,
        module: &Module,
        reasons: Vec<Condition>,
    ) -> usize {
        let module = Some(module.start);
        self.found.push(Candidate {
            range: range(node),
            parent: Some(parent),
            reasons,
            code,
            module,
        });
        self.found.len() - 1
    }

    /// Adds `node` with no children. It also lives for the sake of an `impl` in its body.
    fn add_whole(
        &mut self,
        node: &impl ToTokens,
        parent: usize,
        module: &Module,
        reason: Condition,
    ) {
        let mut reasons = self.effects(&Expansion::of_code(node.to_token_stream()), module);
        reasons.push(reason);
        self.add(node, node.to_token_stream(), parent, module, reasons);
    }

    /// The reasons that hold wherever the code stands.
    fn effects(&self, expansion: &Expansion, module: &Module) -> Vec<Condition> {
        let needs = |head| self.resolver.needs_of(head, module.scope, expansion);
        let always = expansion.is_always_needed.then(Condition::new);
        let reasons = expansion.impls.iter().map(needs).chain(always);
        reasons.map(|reason| [reason, vec![module.linked()]].concat()).collect()
    }

    fn add_module(&mut self, item: &ItemMod, parent: Option<&Module>) {
        let name = word(&item.ident);
        let mut reason = and_named(Condition::new(), Some(name.clone()));
        if let Some(parent) = parent {
            let step = |parent| Fact::Step { parent, name: name.clone() };
            let paths = vec![step(Some(parent.name.clone())), step(None)];
            reason.extend([parent.reached(), [paths, parent.globs()].concat()]);
        }
        let range = range(item);
        let module = Module {
            name,
            index: self.found.len(),
            scope: self.outline.scopes.iter().position(|it| it.range == range).unwrap_or_default(),
            start: range.start,
            library: parent.map_or(range.start, |parent| parent.library),
            shares_macros: attribute(&item.attrs, "macro_use").is_some(),
        };
        let parent = parent.map(|parent| parent.index);
        let code = TokenStream::new();
        self.found.push(Candidate { range, parent, reasons: vec![reason], code, module: None });
        for item in item.content.iter().flat_map(|(_, items)| items) {
            self.add_item(item, &module);
        }
    }

    fn add_item(&mut self, item: &Item, module: &Module) {
        match item {
            Item::Mod(inner) => self.add_module(inner, Some(module)),
            Item::Use(import) => self.add_import(import, module),
            Item::Trait(definition) => self.add_trait(definition, module),
            Item::Impl(block) => self.add_impl(block, module),
            Item::Macro(call @ ItemMacro { ident: None, .. }) => self.add_call(call, module),
            Item::Macro(definition) => self.add_macro(definition, name_of(item), module),
            _ => {
                let reason = and_named(vec![module.reached()], name_of(item));
                self.add_whole(item, module.index, module, reason);
            }
        }
    }

    fn add_import(&mut self, import: &ItemUse, module: &Module) {
        for leaf in Leaf::all(&import.tree) {
            let path = leaf.names();
            let meaning = self.resolver.path(module.scope, &path);
            let is_value = !is_std(&path) && self.outline.values.contains(&leaf.last());
            let named = and_named(vec![module.reached()], leaf.binding.clone());
            let reasons = match (meaning, &leaf.binding) {
                (Meaning::Declared(Binding { kind: Kind::Trait(members), .. }), Some(name)) => {
                    [module.uses_trait(members)]
                        .into_iter()
                        .chain((name != "_").then_some(named))
                        .collect()
                }
                (Meaning::Declared(_), _) => vec![named],
                _ if is_value || leaf.last().starts_with(char::is_lowercase) => vec![named],
                // It may be a trait whose members are not known.
                _ => vec![vec![module.reached()]],
            };
            let idents = &leaf.path;
            let glob = leaf.binding.is_none().then(|| quote!(::*));
            let code = quote!(use #(#idents)::* #glob);
            let parent = Some(module.index);
            self.found.push(Candidate {
                range: range(leaf.tree),
                parent,
                reasons,
                code,
                module: None,
            });
        }
    }

    fn add_trait(&mut self, definition: &ItemTrait, module: &Module) {
        let name = word(&definition.ident);
        let mut reasons = vec![and_named(vec![module.reached()], Some(name.clone()))];
        if let Some((_, Kind::Trait(members))) =
            self.outline.lookup(&name, range(&definition.ident).start)
        {
            reasons.push(module.uses_trait(members));
        }
        let head = ItemTrait { items: Vec::new(), ..definition.clone() }.into_token_stream();
        let parent = self.add(definition, head, module.index, module, reasons);
        let is_live = vec![vec![Fact::Live(self.found[parent].range.start)]];
        for member in &definition.items {
            let name =
                if let TraitItem::Fn(it) = member { Some(word(&it.sig.ident)) } else { None };
            self.add_whole(member, parent, module, and_named(is_live.clone(), name));
        }
    }

    /// A foreign trait's `impl` stays whole, since `Drop` or a default method's override is
    /// called without a mention. An inherent one lives only for the sake of its members.
    fn add_impl(&mut self, block: &ItemImpl, module: &Module) {
        let head = ItemImpl { items: Vec::new(), ..block.clone() };
        let mut needs = self.resolver.needs_of(&head, module.scope, &Expansion::default());
        needs.push(module.linked());
        let of_trait = block.trait_.as_ref().map(|(path, _)| tokens::names(path));
        let of_trait = of_trait.map(|path| self.resolver.path(module.scope, &path));
        let reasons = of_trait.iter().map(|_| needs.clone()).collect();
        let parent = self.add(block, head.into_token_stream(), module.index, module, reasons);
        if of_trait.is_some() {
            needs = vec![vec![Fact::Live(self.found[parent].range.start)]];
        }
        for member in &block.items {
            let name = match (member, &of_trait) {
                (ImplItem::Fn(it), None | Some(Meaning::Declared(_))) => Some(word(&it.sig.ident)),
                (ImplItem::Const(it), None) => Some(word(&it.ident)),
                _ => None,
            };
            self.add_whole(member, parent, module, and_named(needs.clone(), name));
        }
    }

    fn add_macro(&mut self, definition: &ItemMacro, name: Option<String>, module: &Module) {
        let needs_no_path =
            module.shares_macros || attribute(&definition.attrs, "macro_export").is_some();
        let visible = if needs_no_path { module.linked() } else { module.reached() };
        let reasons = vec![and_named(vec![visible], name)];
        let parent = self.add(definition, TokenStream::new(), module.index, module, reasons);
        let is_live = vec![Fact::Live(self.found[parent].range.start)];
        let rules = expansion::rules(&definition.mac.tokens);
        for (index, rule) in rules.iter().enumerate() {
            let [pattern, rest @ ..] = &rule[..] else { continue };
            let mut reason = vec![is_live.clone()];
            // A macro must have a rule.
            if index + 1 < rules.len() {
                let words = expansion::required_words(pattern);
                reason.extend(words.into_iter().map(|word| vec![Fact::Name(word)]));
            }
            self.add(&quote!(#(#rule)*), quote!(#(#rest)*), parent, module, vec![reason]);
        }
    }

    fn add_call(&mut self, call: &ItemMacro, module: &Module) {
        let expansion = Expansion::of_call(&call.mac, self.outline, module.scope);
        let mut reasons = self.effects(&expansion, module);
        reasons.extend(expansion.declares_names.then(|| vec![module.reached()]));
        self.add(call, call.to_token_stream(), module.index, module, reasons);
    }
}
