//! Renames exported macros. `#[macro_export]` puts a macro at the root of its crate. In a bundle
//! that is the solver's root, where two names could clash. So the macro `m!` of a library `algo`
//! becomes `algo_m!`, and `algo` imports it as `m`.

use crate::outline::{Kind, Macro};
use crate::parsed_crate::ParsedCrate;
use crate::source::Edits;
use crate::syntax::{attribute, names};
use crate::tokens::{self, InContext, is, is_std_macro, range};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};

/// Adds the edits to `member`, which is one of `all`. The libraries are in the module `home`.
pub fn rewrite(member: &ParsedCrate, all: &[ParsedCrate], home: &str, edits: &mut Edits) {
    if !member.is_solver {
        Renamer { member, edits, conditions: String::new() }.visit_file(&member.file);
        refuse_calls_that_name_their_crate(member, all, edits);
    }
    let libraries = called_without_path(member, all);
    tokens::walk(member.file.to_token_stream(), &mut |at| {
        if is(at.token, "macro_export") && !member.is_solver {
            // If `Renamer` has replaced the attribute, this refusal goes with the old text.
            let reason = "#[macro_export] must stand directly on a macro_rules! item";
            edits.refuse(range(at.token).start, reason);
        }
        if let Some(name) = procedural_macro(at, member, all) {
            let reason = format!("#[{name}] is a procedural macro, which a judge cannot build");
            edits.refuse(range(at.token).start, reason + ": remove it");
        }
        if !at.is_macro_call() || at.follows_colons() {
            return;
        }
        let Some((name, library)) = at.word().and_then(|it| libraries.get_key_value(&it)) else {
            return;
        };
        let place = range(at.token).start;
        if !is_doubtful(name, place, member, all) {
            edits.insert(place, format!("{home}::{library}::"));
        } else if !is_imported(name, place, member) {
            let advice = "call it by its path, or rename one";
            edits.refuse(place, format!("{name}! could mean two macros: {advice}"));
        }
    });
}

/// The name of the attribute at `at`, if it is imported from a library that does not define it.
/// Such an attribute is a procedural macro of a dependency, and cannot be bundled.
fn procedural_macro(at: InContext, member: &ParsedCrate, all: &[ParsedCrate]) -> Option<String> {
    let attribute = at.follows(&["#"]).then(|| tokens::inside(at.token))?;
    let mut path = names(syn::parse2::<syn::Meta>(attribute).ok()?.path());
    if let Some((_, Kind::Import(import))) = member.outline.lookup(&path[0], range(at.token).start)
    {
        path.splice(..1, import.clone());
    }
    let (name, library) = (path.pop()?, member.bundled_dependencies().remove(path.first()?)?);
    let library = all[1..].iter().find(|it| it.input.name == library)?;
    let lacks_any = library.input.dependencies.len() > library.bundled_dependencies().len();
    let mut bindings = library.outline.bindings();
    let has_name = library.outline.values.contains(&name) || bindings.any(|it| it.name == name);
    (lacks_any && !has_name).then_some(name)
}

/// Refuses calls of an exported macro that contains a bare `crate`. With Cargo that means the
/// calling crate, but in a bundle it always means the solver.
fn refuse_calls_that_name_their_crate(
    library: &ParsedCrate,
    all: &[ParsedCrate],
    edits: &mut Edits,
) {
    let exported = || all[1..].iter().flat_map(|it| &it.outline.macros).filter(|it| it.is_exported);
    let mut naming = BTreeSet::new();
    // One that calls such a macro is one itself.
    while let Some(next) =
        exported().find(|it| !naming.contains(&it.name) && names_crate(it, &naming))
    {
        naming.insert(next.name.clone());
    }
    tokens::walk(library.file.to_token_stream(), &mut |at| {
        let place = range(at.token).start;
        if let Some(name) = at.word().filter(|name| naming.contains(name))
            && (at.is_macro_call() || at.precedes(&["as"]))
            && !library.outline.macro_at(place).is_some_and(|it| it.is_exported)
        {
            edits
                .refuse(place, format!("`crate` in {name}! would mean the solver: write `$crate`"));
        }
    });
}

/// Whether `definition` contains a bare `crate::`, or calls a macro that is known to contain one.
fn names_crate(definition: &Macro, known: &BTreeSet<String>) -> bool {
    let mut names_crate = false;
    tokens::walk(definition.rules.clone(), &mut |at| {
        names_crate |= is(at.token, "crate") && at.starts_path()
            || at.is_macro_call() && at.word().is_some_and(|name| known.contains(&name));
    });
    names_crate
}

/// Maps each exported macro that `member` can call without a path to its library. These are the
/// member's own macros, and those of each `#[macro_use] extern crate`.
fn called_without_path(member: &ParsedCrate, all: &[ParsedCrate]) -> BTreeMap<String, String> {
    let mut libraries = BTreeMap::new();
    for item in &member.file.items {
        let syn::Item::ExternCrate(item) = item else { continue };
        let Some(macro_use) = attribute(&item.attrs, "macro_use") else { continue };
        let listed = macro_use.meta.require_list().map(|list| tokens::words(list.tokens.clone()));
        let name = member.bundled_dependencies().remove(&tokens::word(&item.ident));
        for library in all[1..].iter().filter(|it| Some(&it.input.name) == name.as_ref()) {
            let mut names: Vec<_> = library.outline.macro_names(true).collect();
            names.retain(|name| listed.as_ref().map_or(true, |listed| listed.contains(*name)));
            // The crate's own macro wins. Where that is out of scope, the bundle fails to build.
            names.retain(|name| !has_own(name, member) || is_std_macro(name));
            libraries.extend(names.into_iter().map(|it| (it.clone(), library.input.name.clone())));
        }
    }
    if !member.is_solver {
        let own = member.outline.macro_names(true);
        libraries.extend(own.map(|name| (name.clone(), member.input.name.clone())));
    }
    libraries
}

/// Whether `member` defines a macro of this `name`, or imports anything as that.
fn has_own(name: &str, member: &ParsedCrate) -> bool {
    let mut imports = member.outline.bindings().filter(|it| matches!(it.kind, Kind::Import(_)));
    member.outline.defines_macro(name) || imports.any(|import| import.name == name)
}

/// Whether the meaning of `name!` at `place` depends on the order of the text, or on the caller.
fn is_doubtful(name: &str, place: usize, member: &ParsedCrate, all: &[ParsedCrate]) -> bool {
    let has_local = |it: &ParsedCrate| it.outline.macro_names(false).any(|local| local == name);
    let is_in_exported = member.outline.macro_at(place).is_some_and(|it| it.is_exported);
    is_std_macro(name) && has_own(name, member)
        || has_local(member)
        || is_in_exported && all.iter().any(has_local)
}

/// Whether a `use CRATE::name;` says what `name!` means at `place`, so that rustc can decide.
fn is_imported(name: &str, place: usize, member: &ParsedCrate) -> bool {
    let binding = member.outline.lookup(name, place);
    matches!(binding, Some((_, Kind::Import(path))) if path.len() == 2)
        && member.outline.macro_at(place).is_none()
        && member.outline.macro_names(false).all(|local| local != name)
}

struct Renamer<'a> {
    member: &'a ParsedCrate<'a>,
    edits: &'a mut Edits,
    /// The `cfg` attributes of the modules around the node that is being visited.
    conditions: String,
}

impl<'ast> Visit<'ast> for Renamer<'_> {
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        let outer = self.conditions.clone();
        self.conditions += &conditions(&module.attrs);
        visit::visit_item_mod(self, module);
        self.conditions = outer;
    }

    fn visit_item_macro(&mut self, item: &'ast syn::ItemMacro) {
        let export = attribute(&item.attrs, "macro_export");
        let Some((export, name)) = export.zip(item.ident.as_ref()) else { return };
        let new_name = format!("{}_{}", self.member.input.name, tokens::word(name));
        self.edits.replace(range(export), "#[macro_export]");
        self.edits.replace(range(name), &new_name);
        let conditions = self.conditions.clone() + &conditions(&item.attrs);
        let import = format!("{conditions}pub use crate::{new_name} as {name};\n");
        self.edits.insert(self.member.source.text.len(), import);
    }
}

/// Each `cfg` among `attributes`, written as an outer attribute.
fn conditions(attributes: &[syn::Attribute]) -> String {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.map(|it| format!("#[{}] ", it.meta.to_token_stream())).collect()
}
