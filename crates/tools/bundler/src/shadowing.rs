//! Decides whether the name of a dependency means something else at a given place.
//!
//! With Cargo, anything that a module declares or imports hides a dependency of the same name, even
//! if it comes from a glob import. In a bundle the dependency itself comes from a glob import, and
//! two globs with one name are ambiguous. So where names clash, this module resolves each path in
//! the crates as they were written.

use crate::outline::{Binding, Kind, ScopeId, Visible};
use crate::parsed_crate::ParsedCrate;
use crate::syntax::is_std;
use crate::tokens::{self, is, is_std_macro};
use quote::ToTokens;
use std::collections::BTreeSet;

/// A search gives up after this many steps, since many `*`s can make it take exponential time.
const MOST_STEPS: usize = 100_000;

/// The index of a crate, and a scope in that crate.
type Place = (usize, ScopeId);

/// What a name resolves to, in the namespace of modules and types.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Module(Place),
    /// A type, a trait, or something from outside the bundle.
    Other,
}

/// The dependencies of `member` whose names also stand for something else, in any of `all`.
pub fn clashing(member: &ParsedCrate, all: &[ParsedCrate]) -> BTreeSet<String> {
    let mut taken = BTreeSet::new();
    for Binding { name, kind, .. } in all.iter().flat_map(|it| it.outline.bindings()) {
        match kind {
            Kind::ExternCrate => {}
            Kind::Import(path) if path.last() == Some(name) => {}
            // `use a::util as u;` would rename a crate called `util` too, so both names count.
            Kind::Import(path) => {
                taken.extend(path.last().filter(|_| path.len() > 1).into_iter().chain([name]))
            }
            _ => drop(taken.insert(name)),
        }
    }
    member.bundled_dependencies().into_keys().filter(|name| taken.contains(name)).collect()
}

/// Whether a macro in `member` may generate a path that starts with `name`, at a place that cannot
/// be determined.
pub fn is_left_to_macros(name: &str, member: &ParsedCrate, all: &[ParsedCrate]) -> bool {
    let mut is_left = false;
    for definition in all.iter().flat_map(|it| &it.outline.macros) {
        tokens::walk(definition.rules.clone(), &mut |at| {
            is_left |= is(at.token, name) && (at.starts_path() || at.follows(&["use"]));
        });
    }
    tokens::walk(member.file.to_token_stream(), &mut |call| {
        if call.is_macro_call() && !is_std_macro(&call.token.to_string()) {
            tokens::walk(tokens::inside(&call.after[1]), &mut |at| {
                is_left |= is(at.token, name)
                    && !at.precedes_colons()
                    && !at.is_function_call()
                    && !at.follows(&["."]);
            });
        }
    });
    is_left
}

pub struct Shadowing<'a> {
    all: &'a [ParsedCrate<'a>],
    /// Whether each crate calls a macro that may declare a module, or import one.
    makes_names: Vec<bool>,
}

struct Search<'a> {
    all: &'a [ParsedCrate<'a>],
    makes_names: &'a [bool],
    /// The imports that are being followed, by their crate and their byte. This stops a cycle.
    followed: Vec<(usize, usize)>,
    /// The scopes that a chain of `*`s has led through. This stops a cycle of those.
    globbed: Vec<Place>,
    steps: usize,
    is_sure: bool,
}

impl<'a> Shadowing<'a> {
    pub fn new(all: &'a [ParsedCrate<'a>]) -> Self {
        let macros = all.iter().flat_map(|it| &it.outline.macros);
        let macros = Vec::from_iter(macros.map(|it| (&it.name, tokens::words(it.rules.clone()))));
        let mut makers = BTreeSet::from(["mod", "use"].map(String::from));
        // One that calls such a macro is one itself.
        while let Some((name, _)) = macros
            .iter()
            .find(|(name, words)| !makers.contains(*name) && !words.is_disjoint(&makers))
        {
            makers.insert(name.to_string());
        }
        let makes_names = |member: &ParsedCrate| {
            let mut words = BTreeSet::new();
            tokens::walk(member.file.to_token_stream(), &mut |at| {
                if at.is_macro_call() {
                    words.extend(tokens::words(tokens::inside(&at.after[1])));
                }
                words.extend(at.word().filter(|word| word != "mod" && word != "use"));
            });
            !words.is_disjoint(&makers)
        };
        Shadowing { all, makes_names: all.iter().map(makes_names).collect() }
    }

    /// Whether the `name` of a dependency of `member` means something else at `place`, or `None`
    /// if a macro, a `cfg` or a `*` from outside the bundle decides that.
    pub fn hides(
        &self,
        member: &ParsedCrate,
        name: &str,
        place: usize,
        is_import: bool,
    ) -> Option<bool> {
        let (mut search, from) = self.search(member, place);
        let bindings = member.outline[from.1].bindings.iter();
        let itself = bindings.filter(|it| is_import && it.item.contains(&place));
        search.followed.extend(itself.map(|it| (from.0, it.place)));
        let is_hidden = search.is_shadowed(from, name, is_import);
        search.is_sure.then_some(is_hidden)
    }

    /// The same as `hides`, but it returns a best guess in place of `None`.
    pub fn may_hide(&self, member: &ParsedCrate, name: &str, place: usize) -> bool {
        let (mut search, from) = self.search(member, place);
        search.is_shadowed(from, name, false)
    }

    /// Whether the import at `place` ends in a module of `member` that has no such module or type.
    pub fn imports_no_type(&self, member: &ParsedCrate, path: &[String], place: usize) -> bool {
        let (mut search, from) = self.search(member, place);
        let parent = search.follow(from, &path[..path.len() - 1]);
        matches!(parent, Some(Meaning::Module((index, _))) if index == from.0)
            && search.follow(from, path).is_none()
    }

    fn search(&self, member: &ParsedCrate, place: usize) -> (Search<'_>, Place) {
        let index = self.all.iter().take_while(|it| !std::ptr::eq(it.input, member.input)).count();
        let scope = member.outline.around(place).next().map_or(ScopeId::ROOT, |scope| scope.id);
        let (all, makes_names) = (self.all, &self.makes_names);
        (
            Search {
                all,
                makes_names,
                followed: Vec::new(),
                globbed: Vec::new(),
                steps: 0,
                is_sure: true,
            },
            (index, scope),
        )
    }
}

impl Search<'_> {
    fn is_shadowed(&mut self, from: Place, name: &str, is_import: bool) -> bool {
        let found = self.in_scope(from, name, is_import);
        found.is_some() && found != self.dependency(from.0, name)
    }

    fn dependency(&self, index: usize, name: &str) -> Option<Meaning> {
        let library = self.all[index].bundled_dependencies().remove(name)?;
        let library = self.all.iter().position(|it| !it.is_solver && it.input.name == library);
        Some(library.map_or(Meaning::Other, |library| Meaning::Module((library, ScopeId::ROOT))))
    }

    /// Resolves `name` in a scope, or else in the blocks and the module around that scope.
    fn in_scope(
        &mut self,
        (index, mut scope): Place,
        name: &str,
        is_import: bool,
    ) -> Option<Meaning> {
        // rustc refuses an import that starts where a `*` hides a dependency.
        let minds_globs = !is_import || self.dependency(index, name).is_none();
        loop {
            let found = self.member((index, scope), name, Some(scope), minds_globs);
            let outer = &self.all[index].outline[scope];
            if found.is_some() || !outer.is_block {
                return found;
            }
            scope = outer.parent;
        }
    }

    /// Follows the import at `position` in the text, unless it is being followed already.
    fn follow_once(&mut self, from: Place, position: usize, path: &[String]) -> Option<Meaning> {
        if self.followed.contains(&(from.0, position)) {
            return None;
        }
        self.followed.push((from.0, position));
        let outer = std::mem::take(&mut self.globbed);
        let meaning = self.follow(from, path);
        self.globbed = outer;
        self.followed.pop();
        meaning
    }

    /// What the `path` of an import in the scope `from` means.
    fn follow(&mut self, from: Place, path: &[String]) -> Option<Meaning> {
        let (member, first) = (&self.all[from.0], path.first()?);
        let module = member.outline.module_at(member.outline[from.1].range.start);
        let mut meaning = match first.as_str() {
            _ if is_std(path) => return Some(Meaning::Other),
            "crate" => Meaning::Module((from.0, ScopeId::ROOT)),
            "self" => Meaning::Module((from.0, module)),
            "super" => Meaning::Module((from.0, member.outline[module].parent)),
            _ => {
                let scope = if member.input.is_edition_2015 { ScopeId::ROOT } else { from.1 };
                let found =
                    self.in_scope((from.0, scope), first, true).or(self.dependency(from.0, first));
                found.or((path.len() > 1).then_some(Meaning::Other))?
            }
        };
        for step in &path[1..] {
            let Meaning::Module((index, scope)) = meaning else {
                // The path leads out of the bundle, so its end could be a module or a function.
                self.is_sure = false;
                break;
            };
            meaning = match step.as_str() {
                "super" => Meaning::Module((index, self.all[index].outline[scope].parent)),
                _ => {
                    self.member((index, scope), step, (index == from.0).then_some(from.1), true)?
                }
            };
        }
        Some(meaning)
    }

    /// Resolves `name` as a member of `place`, seen from a scope of the same crate or from another
    /// crate.
    fn member(
        &mut self,
        place: Place,
        name: &str,
        viewer: Option<ScopeId>,
        minds_globs: bool,
    ) -> Option<Meaning> {
        self.steps += 1;
        self.is_sure &= self.steps < MOST_STEPS;
        if self.steps >= MOST_STEPS || self.globbed.contains(&place) {
            return None;
        }
        self.globbed.push(place);
        let found = match self.bound(place, name) {
            Some((meaning, visible)) => self.sees(place.0, viewer, visible).then_some(meaning),
            None => {
                self.is_sure &= !self.makes_names[place.0];
                if minds_globs { self.through_globs(place, name, viewer) } else { None }
            }
        };
        self.globbed.pop();
        found
    }

    fn bound(&mut self, place: Place, name: &str) -> Option<(Meaning, Visible)> {
        let mut named =
            self.all[place.0].outline[place.1].bindings.iter().filter(|it| it.name == name);
        named.find_map(|binding| {
            self.is_sure &= !binding.visible.has_cfg;
            let meaning = match &binding.kind {
                Kind::Module(scope) => Meaning::Module((place.0, *scope)),
                Kind::Import(path) => self.follow_once(place, binding.place, path)?,
                Kind::ExternCrate => self.dependency(place.0, name).unwrap_or(Meaning::Other),
                _ => Meaning::Other,
            };
            Some((meaning, binding.visible))
        })
    }

    fn through_globs(
        &mut self,
        place: Place,
        name: &str,
        viewer: Option<ScopeId>,
    ) -> Option<Meaning> {
        let outline = &self.all[place.0].outline;
        outline[place.1].globs.iter().find_map(|glob| {
            if !self.sees(place.0, viewer, glob.visible)
                || self.followed.contains(&(place.0, glob.place))
            {
                return None;
            }
            let Some(Meaning::Module(source)) = self.follow_once(place, glob.place, &glob.path)
            else {
                self.is_sure &= !could_hold(&glob.path, name);
                return None;
            };
            // What it brings must be open both to the module that has it and to the viewer.
            let viewer =
                viewer.filter(|_| source.0 == place.0).map(|it| outline.common_scope(it, place.1));
            let found = self.member(source, name, viewer, true)?;
            self.is_sure &= !glob.visible.has_cfg;
            Some(found)
        })
    }

    fn sees(&self, index: usize, viewer: Option<ScopeId>, visible: Visible) -> bool {
        let outline = &self.all[index].outline;
        viewer.map_or(visible.is_public, |viewer| outline.can_see(viewer, visible))
    }
}

/// Whether a `*` that leads out of the bundle's modules could bring a module of this `name`.
fn could_hold(path: &[String], name: &str) -> bool {
    let is_capital = |text: &str| text.starts_with(char::is_uppercase);
    // An enum has only variants.
    is_capital(name) || !path.last().is_some_and(|last| is_capital(last))
}
