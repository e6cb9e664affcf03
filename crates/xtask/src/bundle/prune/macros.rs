//! What can be told of a `macro_rules!` without expanding it.

use super::mentions;
use super::names::type_name;
use crate::bundle::tokens::{self, At, Leaf, is};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{HashMap, HashSet};
use syn::Item;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};

/// Each rule: its pattern, then the rest of it with its `;`.
pub fn rules(body: &TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = body.clone().into_iter().collect();
    tokens.split_inclusive(|token| is(token, ";")).map(<[_]>::to_vec).collect()
}

/// The literal words of a `pattern`, outside its variables and repetitions. The rule cannot
/// match unless they are all mentioned.
pub fn required_words(pattern: &TokenTree) -> Vec<String> {
    let tokens = inside(pattern);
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

/// One library's macros, and the types that they could write an `impl` for.
#[derive(Default)]
pub struct Macros {
    /// What each one's definitions mention. `None` is one that makes more than `impl`s.
    definitions: HashMap<String, Vec<Option<HashSet<String>>>>,
    calls: Vec<syn::Macro>,
    types: HashSet<String>,
    /// Words that may stand for a type that is not among `types`, or has another name there.
    disguises: HashSet<String>,
}

impl Macros {
    pub fn of(library: &syn::File) -> Self {
        let mut macros = Macros::default();
        macros.visit_file(library);
        for call in std::mem::take(&mut macros.calls) {
            if macros.bodies(&call).is_none() && !call.path.is_ident("thread_local") {
                let words = mentions::of(&call.tokens).into_iter();
                let is_new_type = |word: &String| {
                    word.starts_with(char::is_uppercase) && !macros.types.contains(word)
                };
                macros.disguises.extend(words.filter(is_new_type).collect::<Vec<_>>());
            }
        }
        macros
    }

    /// The names of which one must be mentioned for `call` to matter, if that is known.
    pub fn keys(&self, call: &syn::Macro) -> Option<Vec<String>> {
        if call.path.is_ident("thread_local") {
            return Some(words_after(&["static"], &call.tokens));
        }
        // By the orphan rule, each `impl` is for a type or a trait of this library.
        let arguments = mentions::of(&call.tokens);
        let words: Vec<_> =
            self.bodies(call)?.into_iter().flatten().chain(&arguments).cloned().collect();
        let is_disguised = words.iter().any(|word| self.disguises.contains(word));
        let owners: Vec<_> = words.into_iter().filter(|word| self.types.contains(word)).collect();
        (!is_disguised && !owners.is_empty()).then_some(owners)
    }

    fn bodies(&self, call: &syn::Macro) -> Option<Vec<&HashSet<String>>> {
        self.definitions
            .get(&call.path.get_ident()?.to_string())?
            .iter()
            .map(Option::as_ref)
            .collect()
    }
}

impl<'ast> Visit<'ast> for Macros {
    fn visit_item(&mut self, item: &'ast Item) {
        self.types.extend(type_name(item).map(|name| name.unraw().to_string()));
        match item {
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                let (name, body) = (name.to_string(), &mac.tokens);
                self.disguises.extend(words_after(&["struct", "enum", "union", "trait"], body));
                let mentions = makes_only_impls(&name, body).then(|| mentions::of(body));
                self.definitions.entry(name).or_default().push(mentions);
            }
            Item::Macro(call) => self.calls.push(call.mac.clone()),
            Item::Type(alias) => self.disguises.extend([alias.ident.unraw().to_string()]),
            Item::Use(import) => {
                self.disguises.extend(Leaf::all(&import.tree).iter().filter_map(Leaf::rename))
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

fn words_after(keywords: &[&str], tokens: &TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    tokens::walk(tokens.clone(), &mut |at| {
        words.extend(at.word().filter(|_| keywords.iter().any(|keyword| at.follows(&[keyword]))));
    });
    words
}

fn makes_only_impls(name: &str, body: &TokenStream) -> bool {
    let is_harmless =
        |rule: &Vec<_>| rule.get(3).is_some_and(|made| only_impls(name, &inside(made)));
    rules(body).iter().all(is_harmless)
}

fn only_impls(name: &str, tokens: &[TokenTree]) -> bool {
    let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    let rest = match tokens {
        [] => return true,
        [hash, TokenTree::Group(_), rest @ ..] if is(hash, "#") => rest,
        [semicolon, rest @ ..] if is(semicolon, ";") => rest,
        [own, bang, TokenTree::Group(_), rest @ ..] if is(own, name) && is(bang, "!") => rest,
        [dollar, repeated @ TokenTree::Group(_), times, rest @ ..]
            if is(dollar, "$")
                && (is(times, "*") || is(times, "+"))
                && only_impls(name, &inside(repeated)) =>
        {
            rest
        }
        [keyword, rest @ ..] if is(keyword, "impl") => match rest.iter().position(is_block) {
            Some(block) => &rest[block + 1..],
            None => return false,
        },
        _ => return false,
    };
    only_impls(name, rest)
}

fn inside(token: &TokenTree) -> Vec<TokenTree> {
    match token {
        TokenTree::Group(group) => group.stream().into_iter().collect(),
        _ => Vec::new(),
    }
}
