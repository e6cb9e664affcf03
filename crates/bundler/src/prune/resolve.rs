//! Finds the declaration that a path means, and so what an `impl` depends on.

use super::expansion::{Expansion, METAVARIABLE};
use super::{Condition, Fact, Start};
use crate::outline::{Binding, Kind, Outline, ScopeId};
use crate::syntax::{self, is_std, outermost_path};
use crate::tokens::words;
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use syn::ItemImpl;

const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture \
    IntoIterator Iterator Option Ord PartialEq PartialOrd Result Self Send Sized String Sync \
    ToOwned ToString TryFrom TryInto Unpin Vec";

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Declared(&'a Binding),
    /// A type that a macro call in this module declares.
    MadeIn(Start),
    /// Something from outside the libraries.
    Foreign,
    Unknown,
}

impl Meaning<'_> {
    /// What is so whenever it is in use.
    fn fact(&self) -> Option<Fact> {
        match self {
            Meaning::Declared(binding) => Some(Fact::Live(Start(binding.item.start))),
            Meaning::MadeIn(module) => Some(Fact::Live(*module)),
            Meaning::Foreign | Meaning::Unknown => None,
        }
    }
}

/// What one search has found in each module for each name. Imports may form a cycle, so a name
/// counts as missing while it is being looked for.
type Visited<'a> = HashMap<(ScopeId, String), Option<Meaning<'a>>>;

pub struct Resolver<'a> {
    outline: &'a Outline,
    /// The modules whose macro calls declare types, and import nothing.
    type_makers: HashSet<ScopeId>,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let type_makers = outline.scopes.iter().filter(|scope| {
            let made: Vec<_> = scope
                .calls
                .iter()
                .map(|call| Expansion::of_call(call, outline, scope.id))
                .collect();
            made.iter().any(|it| it.declares_types) && made.iter().all(|it| it.imported.is_empty())
        });
        Resolver { outline, type_makers: type_makers.map(|scope| scope.id).collect() }
    }

    /// When `head`, an `impl` that is part of `expansion` in `module`, can have an effect.
    pub fn needs_of(&self, head: &ItemImpl, module: ScopeId, expansion: &Expansion) -> Condition {
        let resolve = |path: &[String]| {
            if expansion.imported.contains(&path[0]) {
                Meaning::Unknown
            } else {
                self.path(module, path)
            }
        };
        let arguments = Vec::from_iter(expansion.arguments.iter().cloned());
        needs_trait_and_type(head, &arguments, resolve)
            .or_else(|| needs_any_name(head, &arguments, resolve))
            .unwrap_or(Condition::ALWAYS)
    }

    /// The module, the type or the trait that `path` means in `module`.
    pub fn path(&self, module: ScopeId, path: &[String]) -> Meaning<'a> {
        self.follow(module, path, &mut Visited::new())
    }

    fn follow(&self, from: ScopeId, path: &[String], visited: &mut Visited<'a>) -> Meaning<'a> {
        if is_std(path) {
            return Meaning::Foreign;
        }
        let Some((last, steps)) = path.split_last() else { return Meaning::Unknown };
        let Some(module) = self.module(from, steps, visited) else { return Meaning::Unknown };
        match self.member(module, last, visited) {
            Some(meaning) => meaning,
            None if !last.starts_with(char::is_uppercase) => Meaning::Foreign,
            None if steps.is_empty() && PRELUDE.split(' ').any(|it| it == last) => Meaning::Foreign,
            None if self.makes_missing_types(module, visited) => {
                Meaning::MadeIn(Start(self.outline[module].range.start))
            }
            None => Meaning::Unknown,
        }
    }

    /// Whether a type that `module` lacks can only be one that its own macro calls declare.
    fn makes_missing_types(&self, module: ScopeId, visited: &mut Visited<'a>) -> bool {
        let hides_nothing = |glob: &Vec<String>| {
            let source = self.module(module, glob, visited).map(|source| &self.outline[source]);
            source.is_some_and(|source| source.calls.is_empty() && source.globs.is_empty())
        };
        self.type_makers.contains(&module) && self.outline[module].globs.iter().all(hides_nothing)
    }

    /// The module that `steps` lead to.
    fn module(
        &self,
        from: ScopeId,
        steps: &[String],
        visited: &mut Visited<'a>,
    ) -> Option<ScopeId> {
        let scope_of = |binding: &Binding| match binding.kind {
            Kind::Module(scope) => Some(scope),
            _ => None,
        };
        steps.iter().try_fold(from, |module, step| match step.as_str() {
            "crate" => Some(ScopeId::ROOT),
            "self" => Some(module),
            "super" => Some(self.outline[module].parent),
            // A function or a macro may have the same name, so modules are tried first.
            _ => {
                let mut own = self.outline[module].bindings.iter().filter(|it| it.name == *step);
                own.find_map(scope_of).or_else(|| match self.member(module, step, visited)? {
                    Meaning::Declared(binding) => scope_of(binding),
                    _ => None,
                })
            }
        })
    }

    /// What `module` declares or imports as `name`, if anything.
    fn member(
        &self,
        module: ScopeId,
        name: &str,
        visited: &mut Visited<'a>,
    ) -> Option<Meaning<'a>> {
        let key = (module, name.to_owned());
        if let Some(&meaning) = visited.get(&key) {
            return meaning;
        }
        visited.insert(key.clone(), None);
        let scope = &self.outline[module];
        let bindings: Vec<_> = scope.bindings.iter().filter(|it| it.name == name).collect();
        let meaning = match bindings[..] {
            [] => scope.globs.iter().find_map(|glob| {
                let source = self.module(module, glob, visited)?;
                self.member(source, name, visited)
            }),
            [Binding { kind: Kind::Import(path) | Kind::Alias(Some(path)), .. }] => {
                Some(self.follow(module, path, visited))
            }
            [Binding { kind: Kind::Alias(None), .. }] => Some(Meaning::Unknown),
            [binding] => Some(Meaning::Declared(binding)),
            // Each is under a `cfg`.
            _ => Some(Meaning::Unknown),
        };
        visited.insert(key, meaning);
        meaning
    }
}

/// `impl Trait for Type` needs those of the two that are known to be the libraries' own, if any
/// is. A macro's variable may be any of its `arguments`.
fn needs_trait_and_type<'a>(
    head: &ItemImpl,
    arguments: &[String],
    resolve: impl Fn(&[String]) -> Meaning<'a>,
) -> Option<Condition> {
    let of_trait = head.trait_.as_ref().map(|(path, _)| syntax::names(path));
    let need = |path: Vec<String>| {
        if !path.iter().any(|name| name == METAVARIABLE) {
            return resolve(&path).fact().map(Condition::Fact);
        }
        let facts: Vec<_> =
            arguments.chunks(1).map(|it| resolve(it).fact()).collect::<Option<_>>()?;
        (!facts.is_empty()).then(|| Condition::any_of(facts))
    };
    let paths = of_trait.into_iter().chain(outermost_path(&head.self_ty, &head.generics));
    paths.filter_map(need).reduce(Condition::and)
}

/// By the orphan rule, `impl Mul<Vector> for u8` names some type or trait of the library. It needs
/// one of those, unless a name in it is unknown.
fn needs_any_name<'a>(
    head: &ItemImpl,
    arguments: &[String],
    resolve: impl Fn(&[String]) -> Meaning<'a>,
) -> Option<Condition> {
    let mut names = words(head.self_ty.to_token_stream());
    names.extend(head.trait_.iter().flat_map(|(path, _)| words(path.to_token_stream())));
    names.retain(|name| head.generics.type_params().all(|it| it.ident != name));
    if names.remove(METAVARIABLE) {
        names.extend(arguments.iter().cloned());
    }
    let meanings: Vec<_> = names.into_iter().map(|name| resolve(&[name])).collect();
    let facts: Vec<_> = meanings.iter().filter_map(Meaning::fact).collect();
    let are_known = !meanings.iter().any(|meaning| matches!(meaning, Meaning::Unknown));
    (are_known && !facts.is_empty()).then(|| Condition::any_of(facts))
}
