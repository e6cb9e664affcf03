//! The names and the paths that a piece of code mentions.

use super::Fact;
use crate::outline::{Kind, Outline};
use crate::tokens::{self, InContext, is, is_std_macro};
use proc_macro2::{Literal, TokenStream, TokenTree};
use std::collections::HashSet;

pub struct Mentions {
    /// The names of the libraries' modules, less any that may stand for another module.
    modules: HashSet<String>,
}

/// The path so far, which the next name continues.
#[derive(Clone, PartialEq)]
enum Prefix {
    Std,
    /// The name of its last module, if that is known.
    Module(Option<String>),
}

impl Mentions {
    pub fn new(libraries: &Outline, solver: TokenStream) -> Self {
        let is_module = |kind: &Kind| matches!(kind, Kind::Module(_));
        let modules = libraries.bindings().filter(|binding| is_module(&binding.kind));
        let mut modules: HashSet<_> = modules.map(|module| module.name.clone()).collect();
        for binding in libraries.bindings() {
            if matches!(&binding.kind, Kind::Import(path) if path.last() != Some(&binding.name)) {
                modules.remove(&binding.name);
            }
        }
        tokens::walk(solver, &mut |at| {
            if at.follows(&["as"])
                && let Some(alias) = at.word()
            {
                modules.remove(&alias);
            }
        });
        Mentions { modules }
    }

    /// All that `code` mentions, in macros and between the braces of format strings too.
    pub fn of(&self, code: TokenStream) -> HashSet<Fact> {
        let mut facts = HashSet::new();
        self.collect(code, None, false, &mut facts);
        // These two macros call a method by its name, and it need not be a trait's.
        if ["write", "writeln"].iter().any(|&name| facts.contains(&Fact::Name(name.into()))) {
            facts.insert(Fact::Name("write_fmt".into()));
        }
        facts
    }

    /// `outer` is the path before a group such as `a::{b, c}`. Any word that is given to a
    /// library's macro may become part of a path.
    fn collect(
        &self,
        code: TokenStream,
        outer: Option<Prefix>,
        in_macro: bool,
        facts: &mut HashSet<Fact>,
    ) {
        let mut next = outer.clone();
        for at in InContext::each(&Vec::from_iter(code)) {
            let prefix = next.take();
            match at.token {
                TokenTree::Ident(ident) => {
                    let name = tokens::word(ident);
                    let is_step = in_macro || at.follows_colons() || at.precedes_colons();
                    let step = prefix.clone().or(is_step.then_some(Prefix::Module(None)));
                    if let Some(Prefix::Module(parent)) = step {
                        facts.insert(Fact::Step { parent, name: name.clone() });
                    }
                    next = self.prefix_after(at, &name, prefix);
                    facts.insert(Fact::Name(name));
                }
                TokenTree::Group(group) => {
                    let calls_macro = matches!(at.before, [.., name, bang]
                        if is(bang, "!") && matches!(name, TokenTree::Ident(_)) && !is_std_macro(&name.to_string()));
                    self.collect(group.stream(), prefix, in_macro || calls_macro, facts);
                }
                TokenTree::Literal(literal)
                    if !at.follows(&["doc", "="]) || !at.after.is_empty() =>
                {
                    facts.extend(format_arguments(literal).into_iter().map(Fact::Name));
                }
                colon if is(colon, ":") => next = prefix,
                comma if is(comma, ",") => next = outer.clone(),
                star if is(star, "*") => {
                    if let Some(Prefix::Module(module)) = prefix {
                        facts.insert(Fact::Glob(module));
                    }
                }
                _ => {}
            }
        }
    }

    fn prefix_after(&self, at: InContext, name: &str, before: Option<Prefix>) -> Option<Prefix> {
        let is_module = self.modules.contains(name) && !at.follows(&["$"]);
        if name == "use" {
            Some(Prefix::Module(None))
        } else if !at.precedes_colons() {
            None
        } else if before == Some(Prefix::Std) || name == "std" && !is_module {
            Some(Prefix::Std)
        } else {
            Some(Prefix::Module(is_module.then(|| name.into())))
        }
    }
}

/// The names between the braces of a string, as in `{value:0WIDTH$}`.
fn format_arguments(literal: &Literal) -> Vec<String> {
    let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) else { return Vec::new() };
    let text = text.value();
    let slots = text.split('{').skip(1).flat_map(|rest| rest.split('}').next());
    let names = slots.flat_map(|slot| slot.split(|c: char| !c.is_alphanumeric() && c != '_'));
    names.map(|name| name.trim_start_matches('0').to_owned()).collect()
}
