//! Finds the declaration that a path means, and so what an `impl` depends on.

use super::expansion::{Expansion, METAVARIABLE};
use super::{Condition, Fact};
use crate::bundle::outline::{Binding, Kind, Outline};
use crate::bundle::tokens::{self, is_std, outermost_path, words};
use quote::ToTokens;
use syn::ItemImpl;

/// Imports may form a cycle, so only this many are followed.
const MOST_IMPORTS: usize = 8;
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture \
    IntoIterator Iterator Option Ord PartialEq PartialOrd Result Self Send Sized String Sync \
    ToOwned ToString TryFrom TryInto Unpin Vec";

pub enum Meaning<'a> {
    Declared(&'a Binding),
    /// A type that a macro call in the module at this place declares.
    MadeIn(usize),
    /// Something from outside the libraries.
    Foreign,
    Unknown,
}

impl Meaning<'_> {
    /// What is so whenever it is in use.
    fn fact(&self) -> Option<Fact> {
        match self {
            Meaning::Declared(binding) => Some(Fact::Live(binding.item.start)),
            Meaning::MadeIn(module) => Some(Fact::Live(*module)),
            Meaning::Foreign | Meaning::Unknown => None,
        }
    }
}

pub struct Resolver<'a> {
    outline: &'a Outline,
    /// For each scope, whether a name that it lacks must be a type that a macro call declares.
    makes_types: Vec<bool>,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let makes_types = outline.scopes.iter().enumerate().map(|(index, scope)| {
            let made: Vec<_> =
                scope.calls.iter().map(|call| Expansion::of_call(call, outline, index)).collect();
            made.iter().any(|it| it.declares_types) && made.iter().all(|it| it.imported.is_empty())
        });
        Resolver { outline, makes_types: makes_types.collect() }
    }

    /// When `head`, an `impl` that is part of `expansion` in `module`, can have an effect.
    pub fn needs_of(&self, head: &ItemImpl, module: usize, expansion: &Expansion) -> Condition {
        let Expansion { arguments, imported, .. } = expansion;
        let resolve = |path: &[String]| match imported.contains(&path[0]) {
            true => Meaning::Unknown,
            false => self.path(module, path),
        };
        let meaning = |word: &String| resolve(std::slice::from_ref(word));
        let of_trait = head.trait_.as_ref().map(|(path, _)| tokens::names(path));
        let mut needs = Condition::new();
        for path in of_trait.into_iter().chain(outermost_path(&head.self_ty, &head.generics)) {
            match path.iter().any(|name| name == METAVARIABLE) {
                true => needs.extend(
                    arguments.iter().map(|it| meaning(it).fact()).collect::<Option<Vec<_>>>(),
                ),
                false => needs.extend(resolve(&path).fact().map(|fact| vec![fact])),
            }
        }
        if needs.is_empty() {
            // By the orphan rule it names some type or trait of the library, as `Mul<Vector>` does.
            let mut names = words(head.self_ty.to_token_stream());
            names.extend(head.trait_.iter().flat_map(|(path, _)| words(path.to_token_stream())));
            names.retain(|name| head.generics.type_params().all(|it| it.ident != name));
            if names.remove(METAVARIABLE) {
                names.extend(arguments.iter().cloned());
            }
            let meanings: Vec<_> = names.iter().map(meaning).collect();
            if !meanings.iter().any(|meaning| matches!(meaning, Meaning::Unknown)) {
                needs.push(meanings.iter().filter_map(Meaning::fact).collect());
            }
        }
        needs.retain(|choices| !choices.is_empty());
        needs
    }

    /// The module, the type or the trait that `path` means in `module`.
    pub fn path(&self, module: usize, path: &[String]) -> Meaning<'a> {
        self.follow(module, path, MOST_IMPORTS)
    }

    fn follow(&self, mut module: usize, path: &[String], fuel: usize) -> Meaning<'a> {
        let Some((last, steps)) = path.split_last().filter(|_| fuel > 0) else {
            return Meaning::Unknown;
        };
        if is_std(path) {
            return Meaning::Foreign;
        }
        for step in steps {
            let Some(next) = self.module(module, step, fuel) else { return Meaning::Unknown };
            module = next;
        }
        let scope = &self.outline.scopes[module];
        match self.member(module, last, fuel) {
            Some(meaning) => meaning,
            None if !last.starts_with(char::is_uppercase) => Meaning::Foreign,
            None if steps.is_empty() && PRELUDE.split(' ').any(|it| it == last) => Meaning::Foreign,
            None if self.makes_types[module] && scope.globs.is_empty() => {
                Meaning::MadeIn(scope.range.start)
            }
            None => Meaning::Unknown,
        }
    }

    /// The module that one `step` of a path leads to.
    fn module(&self, from: usize, step: &str, fuel: usize) -> Option<usize> {
        let scope_of = |binding: &Binding| match binding.kind {
            Kind::Module { scope, .. } if binding.name == step => Some(scope),
            _ => None,
        };
        match step {
            "crate" => Some(0),
            "self" => Some(from),
            "super" => Some(self.outline.scopes[from].parent),
            // A function or a macro may have the same name, so modules are tried first.
            _ => {
                self.outline.scopes[from].bindings.iter().find_map(scope_of).or_else(|| match self
                    .member(
                    from, step, fuel,
                )? {
                    Meaning::Declared(Binding { kind: Kind::Module { scope, .. }, .. }) => {
                        Some(*scope)
                    }
                    _ => None,
                })
            }
        }
    }

    /// What `module` declares or imports as `name`, if anything.
    fn member(&self, module: usize, name: &str, fuel: usize) -> Option<Meaning<'a>> {
        let scope = &self.outline.scopes[module];
        let fuel = fuel.checked_sub(1)?;
        let bindings: Vec<_> =
            scope.bindings.iter().filter(|binding| binding.name == name).collect();
        match bindings[..] {
            [] => scope.globs.iter().find_map(|glob| {
                let source =
                    glob.iter().try_fold(module, |at, step| self.module(at, step, fuel / 2))?;
                self.member(source, name, fuel)
            }),
            [Binding { kind: Kind::Import(path) | Kind::Alias(Some(path)), .. }] => {
                Some(self.follow(module, path, fuel))
            }
            [Binding { kind: Kind::Alias(None), .. }] => Some(Meaning::Unknown),
            [binding] => Some(Meaning::Declared(binding)),
            // Each is under a `cfg`.
            _ => Some(Meaning::Unknown),
        }
    }
}
