//! The names and the paths that a piece of code mentions.

use super::Fact;
use crate::outline::{Kind, Outline};
use crate::tokens::{self, InContext, is, is_std_macro};
use proc_macro2::{Literal, TokenStream, TokenTree};
use std::collections::{HashMap, HashSet};

pub struct Mentions {
    /// The names of the libraries' modules, except names that an import may give to another module.
    modules: HashSet<String>,
    /// Maps each alias in `original as alias` to its possible originals.
    originals: HashMap<String, HashSet<String>>,
    /// The names that may be an alias of another type. It is `None` if a macro chooses such a name,
    /// since any name may then be an alias.
    type_aliases: Option<HashSet<String>>,
    /// Whether some macro calls a macro that it gets as an argument, as in `$name!()`.
    calls_variables: bool,
}

/// The path so far, which the next name continues.
#[derive(Clone, PartialEq)]
enum Prefix {
    Std,
    /// A path to a module, with the name of that module if it is known.
    Module(Option<String>),
}

/// The context of some tokens.
#[derive(Clone, Copy, Default)]
struct Within {
    import: bool,
    /// Whether the tokens are arguments of a library's macro, which may make any of them part of a
    /// path.
    macro_call: bool,
}

impl Mentions {
    pub fn new(libraries: &Outline, solver: TokenStream, library_code: TokenStream) -> Self {
        let is_module = |kind: &Kind| matches!(kind, Kind::Module(_));
        let modules = libraries.bindings().filter(|binding| is_module(&binding.kind));
        let mut modules: HashSet<_> = modules.map(|module| module.name.clone()).collect();
        for binding in libraries.bindings() {
            if matches!(&binding.kind, Kind::Import(path) if path.last() != Some(&binding.name)) {
                modules.remove(&binding.name);
            }
        }
        tokens::walk(solver.clone(), &mut |at| {
            if at.follows(&["as"])
                && let Some(alias) = at.word()
            {
                modules.remove(&alias);
            }
        });
        let (mut originals, mut calls_variables) = (HashMap::<_, HashSet<_>>::new(), false);
        let mut type_aliases = Some(HashSet::from(["Self".to_owned()]));
        tokens::walk([solver, library_code].into_iter().collect(), &mut |at| {
            if let [keyword, TokenTree::Ident(alias), ..] = at.after
                && is(keyword, "as")
            {
                originals.entry(tokens::word(alias)).or_default().extend(at.word());
            }
            calls_variables |= calls_variable(at);
            if at.follows(&["type"]) || renames_type(at) {
                type_aliases.take_if(|_| is(at.token, "$"));
                type_aliases.iter_mut().for_each(|aliases| aliases.extend(at.word()));
            }
        });
        Mentions { modules, originals, type_aliases, calls_variables }
    }

    /// Whether `name` is the name of a type, and cannot be an alias of another type.
    pub fn is_one_type(&self, name: &str) -> bool {
        name.starts_with(char::is_uppercase)
            && self.type_aliases.as_ref().is_some_and(|aliases| !aliases.contains(name))
    }

    /// The type that stands before `at`, as in `Vec::new`.
    fn owner(&self, at: InContext) -> Option<String> {
        let [earlier @ .., TokenTree::Ident(owner), _, _] = at.before else { return None };
        let is_unknown = match earlier {
            [.., dollar] if is(dollar, "$") => true,
            // After anything but a module it may be an associated type, such as `I::Item`.
            [.., parent, a, b] if is(a, ":") && is(b, ":") => {
                !parent.to_string().starts_with(char::is_lowercase)
            }
            _ => false,
        };
        Some(tokens::word(owner))
            .filter(|it| at.follows_colons() && !is_unknown && self.is_one_type(it))
    }

    /// The facts about everything that `code` mentions, also in macro calls and in format strings.
    pub fn of(&self, code: TokenStream) -> HashSet<Fact> {
        let mut facts = HashSet::new();
        self.collect(code, None, Within::default(), &mut facts);
        // These two macros call a method by its name, and it need not be a trait's.
        if ["write", "writeln"].iter().any(|&name| facts.contains(&Fact::Name(name.into()))) {
            facts.insert(Fact::Member("write_fmt".into()));
        }
        facts
    }

    /// Adds the facts about `code`. For a group such as `a::{b, c}`, `outer` is the path before the
    /// group.
    fn collect(
        &self,
        code: TokenStream,
        outer: Option<Prefix>,
        within: Within,
        facts: &mut HashSet<Fact>,
    ) {
        let (mut next, mut is_import, in_macro) = (outer.clone(), within.import, within.macro_call);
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
                    if at.is_macro_call() || in_macro && self.calls_variables {
                        self.add_call(&name, facts);
                    }
                    is_import |= name == "use";
                    if is_import {
                        facts.insert(Fact::Import(name.clone()));
                    }
                    let is_member = !in_macro && is_member(at, &name);
                    if !is_member {
                        let owner = self.owner(at).filter(|_| !in_macro);
                        facts.insert(Fact::Associated { owner, name: name.clone() });
                    }
                    facts.insert(if is_member { Fact::Member(name) } else { Fact::Name(name) });
                }
                TokenTree::Group(group) => {
                    let calls_macro = matches!(at.before, [.., name, bang]
                        if is(bang, "!") && matches!(name, TokenTree::Ident(_)) && !is_std_macro(&name.to_string()));
                    let inner = Within { import: is_import, macro_call: in_macro || calls_macro };
                    self.collect(group.stream(), prefix, inner, facts);
                }
                end if is(end, ";") => is_import = within.import,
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

    fn add_call(&self, name: &str, facts: &mut HashSet<Fact>) {
        if facts.insert(Fact::Call(name.into())) {
            for original in self.originals.get(name).into_iter().flatten() {
                self.add_call(original, facts);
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

/// Whether `name` can only be a method, a field or a new variable.
fn is_member(at: InContext, name: &str) -> bool {
    let follows_dot = at.follows(&["."]) && !at.follows(&[".", "."]);
    let is_label =
        at.precedes(&[":"]) && !at.precedes_colons() && name.starts_with(char::is_lowercase);
    follows_dot || at.follows(&["fn"]) || is_label && !at.follows(&["where"])
}

/// Whether `at` may be the new name in `Type as Name`, and not the target of a cast.
fn renames_type(at: InContext) -> bool {
    let [earlier @ .., original, keyword] = at.before else { return false };
    let is_value = || {
        original.to_string().starts_with(char::is_lowercase)
            && !is(original, "self")
            && !earlier.last().is_some_and(|token| is(token, "$"))
    };
    is(keyword, "as") && !is_value()
}

/// Whether `at` starts a `$name!()`, a `$($path)::*!()`, or a `use` with a `$name` in it.
fn calls_variable(at: InContext) -> bool {
    let is_variable = |at: InContext| is(at.token, "$") && !at.precedes(&["crate"]);
    if is(at.token, "use") {
        let import = at.after.split(|token| is(token, ";")).next().unwrap_or_default();
        let mut has_variable = false;
        tokens::walk(import.iter().cloned().collect(), &mut |at| has_variable |= is_variable(at));
        return has_variable;
    }
    let mut rest =
        at.after.iter().skip(1).skip_while(|it| [":", "*", "+"].iter().any(|mark| is(it, mark)));
    is_variable(at)
        && rest.next().is_some_and(|it| is(it, "!"))
        && matches!(rest.next(), Some(TokenTree::Group(_)))
}

/// The names between the braces of a string, as in `{value:0WIDTH$}`.
fn format_arguments(literal: &Literal) -> Vec<String> {
    let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) else { return Vec::new() };
    let text = text.value();
    let slots = text.split('{').skip(1).flat_map(|rest| rest.split('}').next());
    let names = slots.flat_map(|slot| slot.split(|c: char| !c.is_alphanumeric() && c != '_'));
    names.map(|name| name.trim_start_matches('0').to_owned()).collect()
}
