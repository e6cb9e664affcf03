//! Finds the declaration that a path means, and so what an `impl` depends on.

use super::expansion::{Expansion, METAVARIABLE};
use super::{Condition, Fact, Start};
use crate::outline::{Binding, Glob, Kind, Outline, Scope, ScopeId};
use crate::syntax::{self, is_std, outermost_path};
use crate::tokens::{self, words};
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap, HashSet};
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
    /// Something from a dependency that kept code may not use.
    Unavailable,
    Unknown,
}

impl Meaning<'_> {
    /// The fact that holds whenever the program uses this declaration, if there is such a fact.
    fn fact(&self) -> Option<Fact> {
        match self {
            Meaning::Declared(binding) => Some(Fact::Live(Start(binding.item.start))),
            Meaning::MadeIn(module) => Some(Fact::Live(*module)),
            Meaning::Foreign | Meaning::Unavailable | Meaning::Unknown => None,
        }
    }
}

/// A name, as it is looked for in one module.
#[derive(Clone, Eq, Hash, PartialEq)]
struct Query {
    module: ScopeId,
    name: String,
    /// The module from which the name is looked up. Names that are not visible there are ignored.
    viewer: ScopeId,
}

/// What one search has found. Imports may form a cycle, so a name counts as missing while it is
/// being looked for.
type Visited<'a> = HashMap<Query, Option<Meaning<'a>>>;

pub struct Resolver<'a> {
    outline: &'a Outline,
    unavailable: &'a BTreeSet<String>,
    /// The modules whose macro calls declare types, and import nothing.
    type_makers: HashSet<ScopeId>,
    /// The names that the macro calls of each module may declare or import.
    made_names: HashMap<ScopeId, BTreeSet<String>>,
}

impl<'a> Resolver<'a> {
    pub fn new(outline: &'a Outline, unavailable: &'a BTreeSet<String>) -> Self {
        let mut resolver = Resolver {
            outline,
            unavailable,
            type_makers: HashSet::new(),
            made_names: HashMap::new(),
        };
        for Scope { id, calls, .. } in &outline.scopes {
            let made: Vec<_> =
                calls.iter().map(|call| Expansion::of_call(call, outline, *id)).collect();
            if made.iter().any(|it| it.declares_types)
                && made.iter().all(|it| it.imported.is_empty())
            {
                resolver.type_makers.insert(*id);
            }
            resolver.made_names.insert(*id, made.iter().flat_map(Expansion::type_names).collect());
        }
        resolver
    }

    /// Whether `name` can only be a dependency that kept code may not use.
    pub fn is_unavailable(&self, name: &str) -> bool {
        let is_another = |it: &Binding| match &it.kind {
            Kind::ExternCrate => false,
            Kind::Import(path) => it.name == name && path[0] != name,
            _ => it.name == name,
        };
        self.unavailable.contains(name) && !self.outline.bindings().any(is_another)
    }

    /// The condition under which the `impl` with this `head` is needed. It is part of `expansion`.
    pub fn needs_of(&self, head: &ItemImpl, module: ScopeId, expansion: &Expansion) -> Condition {
        let resolve = |path: &[String]| {
            if expansion.has_glob || expansion.imported.contains(&path[0]) {
                Meaning::Unknown
            } else {
                self.path(module, path)
            }
        };
        if first_names(head)
            .into_iter()
            .any(|name| matches!(resolve(&[name]), Meaning::Unavailable))
        {
            return Condition::NEVER;
        }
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
        if path.iter().find(|step| *step != "self").is_some_and(|it| self.is_unavailable(it)) {
            return Meaning::Unavailable;
        }
        let Some(module) = self.module(from, steps, visited) else { return Meaning::Unknown };
        match self.member(self.query(module, last, from), visited) {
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
        let hides_nothing = |glob: &Glob| {
            let source =
                self.module(module, &glob.path, visited).map(|source| &self.outline[source]);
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
        steps.iter().try_fold(from, |module, step| match step.as_str() {
            "crate" => Some(ScopeId::ROOT),
            "self" => Some(module),
            "super" => Some(self.outline[module].parent),
            _ => match self.member(self.query(module, step, from), visited)? {
                Meaning::Declared(Binding { kind: Kind::Module(scope), .. }) => Some(*scope),
                _ => None,
            },
        })
    }

    fn query(&self, module: ScopeId, name: &str, viewer: ScopeId) -> Query {
        Query { module, name: name.into(), viewer: self.outline.common_scope(module, viewer) }
    }

    /// The declaration or the import that has the queried name in a module, if there is one.
    fn member(&self, query: Query, visited: &mut Visited<'a>) -> Option<Meaning<'a>> {
        if let Some(&meaning) = visited.get(&query) {
            return meaning;
        }
        visited.insert(query.clone(), None);
        let named = self.outline[query.module].bindings.iter().filter(|it| it.name == query.name);
        let mut bindings: Vec<_> = named.collect();
        // An import beside a module of its name is one of a function or a macro.
        if bindings.iter().any(|it| matches!(it.kind, Kind::Module(_))) {
            bindings.retain(|it| !matches!(it.kind, Kind::Import(_)));
        }
        let meaning = match bindings[..] {
            [] => self.through_globs(&query, visited),
            [binding] if !self.outline.can_see(query.viewer, binding.visible) => None,
            [Binding { kind: Kind::Import(path) | Kind::Alias(Some(path)), .. }] => {
                Some(self.follow(query.module, path, visited))
            }
            [Binding { kind: Kind::Alias(None), .. }] => Some(Meaning::Unknown),
            [binding] => Some(Meaning::Declared(binding)),
            // Each is under a `cfg`.
            _ => Some(Meaning::Unknown),
        };
        visited.insert(query, meaning);
        meaning
    }

    /// The meaning that a module's glob imports give to a name. It is unknown if two globs
    /// disagree, or if a macro may declare that name too.
    fn through_globs(&self, query: &Query, visited: &mut Visited<'a>) -> Option<Meaning<'a>> {
        let mut found = Vec::new();
        for glob in &self.outline[query.module].globs {
            if self.outline.can_see(query.viewer, glob.visible)
                && let Some(source) = self.module(query.module, &glob.path, visited)
            {
                found.extend(self.member(self.query(source, &query.name, query.viewer), visited));
            }
        }
        let first = *found.first()?;
        let is_sure = found.iter().all(|other| other.fact() == first.fact())
            && !self.made_names[&query.module].contains(&query.name);
        Some(if is_sure { first } else { Meaning::Unknown })
    }
}

/// The first name of each path in the trait and the type of `head`, but for its parameters.
fn first_names(head: &ItemImpl) -> Vec<String> {
    let mut code = head.self_ty.to_token_stream();
    code.extend(head.trait_.iter().map(|(path, _)| path.to_token_stream()));
    let mut names = Vec::new();
    tokens::walk(code, &mut |at| {
        if !at.follows_colons() {
            names.extend(at.word());
        }
    });
    names.retain(|name| head.generics.type_params().all(|it| it.ident != name));
    names
}

/// `impl Trait for Type` is needed only if both are live. Either counts only if a library is known
/// to declare it, and with neither this is `None`. A macro's variable may be any of its
/// `arguments`.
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
