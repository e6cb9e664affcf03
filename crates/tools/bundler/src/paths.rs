//! Rewrites a crate so that its paths keep their meaning once the libraries are modules.
//!
//! Each crate gets an *imports module*, with a `pub use` for each of its dependencies. Its own
//! modules import that with a `*`. Any name that a module declares hides one from a `*`, just as it
//! hides a dependency, so rustc finds the same meaning as before.
//!
//! A `use` gets the full path to the imports module instead. In edition 2015 its path starts at the
//! root, and in any edition rustc cannot follow a `*` to a macro that makes items.
//!
//! One `*` does not hide another, though it does hide a dependency. So if a dependency's name
//! *clashes* with that of a module or a type, it is not imported. Each path that means the
//! dependency is then written out in full. If the meaning of even one path is in doubt, it is
//! imported after all.

use crate::outline::{Binding, Kind, ScopeId};
use crate::parsed_crate::ParsedCrate;
use crate::shadowing::{self, Shadowing};
use crate::source::Edits;
use crate::syntax::{attribute, is_std};
use crate::tokens::{InContext, inside, is, is_braced, is_std_macro, range, word};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::Visit;

/// The suffix of a crate's second imports module. That module holds the dependencies whose names
/// clash, and no glob imports it.
const APART: &str = "_apart";

/// Returns the edits to `member`, which is one of `all`, and the modules that hold its
/// dependencies. `home` is the path of the module that holds all libraries.
pub fn rewrite<'a>(
    member: &'a ParsedCrate,
    all: &'a [ParsedCrate],
    home: &'a str,
    shadowing: &'a OnceCell<Shadowing<'a>>,
) -> (Edits, String) {
    let name = &member.input.name;
    let imports_module = if member.is_solver { "of_solver".into() } else { format!("for_{name}") };
    let clashing = shadowing::clashing(member, all);
    let mut spelled_out = clashing.clone();
    spelled_out.retain(|name| {
        !member.input.is_edition_2015 && !shadowing::is_left_to_macros(name, member, all)
    });
    let (mut rewriter, need) = loop {
        let mut rewriter = Rewriter {
            member,
            all,
            home,
            shadowing,
            imports_module: format!("{home}::{imports_module}"),
            dependencies: member.bundled_dependencies(),
            clashing: clashing.clone(),
            apart: spelled_out.clone(),
            spelled_out: BTreeMap::new(),
            in_doubt: BTreeSet::new(),
            root_imports: BTreeSet::new(),
            import_starts: BTreeSet::new(),
            edits: Edits::default(),
        };
        rewriter.visit_file(&member.file);
        rewriter.spelled_out =
            rewriter.dependencies.extract_if(.., |name, _| spelled_out.contains(name)).collect();
        let need = rewriter.walk(member.file.to_token_stream());
        if spelled_out.is_disjoint(&rewriter.in_doubt) {
            break (rewriter, need);
        }
        spelled_out = &spelled_out - &rewriter.in_doubt;
    };
    rewriter.refuse_imports_of_a_crate_s_name();
    let names: String = rewriter.root_imports.iter().map(|name| format!("{name}, ")).collect();
    let names = if names.is_empty() { "*".into() } else { format!("{{{names}*}}") };
    let need = if rewriter.root_imports.is_empty() { need } else { need.max(Need::Import) };
    rewriter.import_dependencies(member.source.text.len(), need, &names);
    let import = |(name, library): (&String, &String)| {
        let alias = if name == library { String::new() } else { format!(" as {name}") };
        format!("    pub use {home}::{library}{alias};\n")
    };
    let [imported, apart] = [&rewriter.dependencies, &rewriter.spelled_out]
        .map(|it| String::from_iter(it.iter().map(import)));
    (
        rewriter.edits,
        format!(
            "pub mod {imports_module} {{\n{imported}}}\npub mod {imports_module}{APART} {{\n{apart}}}\n"
        ),
    )
}

struct Rewriter<'a> {
    member: &'a ParsedCrate<'a>,
    all: &'a [ParsedCrate<'a>],
    home: &'a str,
    /// The path of the crate's imports module.
    imports_module: String,
    /// Maps each name that the imports module provides to its library.
    dependencies: BTreeMap<String, String>,
    shadowing: &'a OnceCell<Shadowing<'a>>,
    clashing: BTreeSet<String>,
    /// The clashing names that are not imported.
    apart: BTreeSet<String>,
    /// Maps each name in `apart` to its library.
    spelled_out: BTreeMap<String, String>,
    /// The clashing names that must be imported after all, because the meaning of some path is in
    /// doubt.
    in_doubt: BTreeSet<String>,
    /// The dependencies that the solver's root imports by name, so that its `use`s need no edit.
    root_imports: BTreeSet<String>,
    /// The byte offset of the first name of each path in a `use`.
    import_starts: BTreeSet<usize>,
    edits: Edits,
}

/// What a module needs of its crate's dependencies.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    Import,
    /// The module re-exports something that may be a dependency, so its import must be public too.
    PublicImport,
}

/// The first name of a path in a `use`.
struct ImportStart {
    name: String,
    place: usize,
    /// Whether `::` stands before the name.
    is_absolute: bool,
    /// Whether the name is the whole path.
    is_alone: bool,
    /// Whether `as` follows the name.
    is_renamed: bool,
}

impl<'a> Rewriter<'a> {
    fn own_path(&self) -> Option<String> {
        (!self.member.is_solver).then(|| format!("{}::{}", self.home, self.member.input.name))
    }

    fn import_dependencies(&mut self, place: usize, need: Need, names: &str) {
        if need != Need::Nothing && !self.dependencies.is_empty() {
            let allow = if self.member.is_solver { "#[allow(unused_imports)]\n" } else { "" };
            let visibility = if need == Need::PublicImport { "pub " } else { "" };
            self.edits.insert(
                place,
                format!("\n{allow}{visibility}use {}::{names};\n", self.imports_module),
            );
        }
    }

    /// Rewrites the paths in `code`, and returns what the enclosing module needs to import.
    fn walk(&mut self, code: TokenStream) -> Need {
        let tokens = Vec::from_iter(code);
        let needs = InContext::each(&tokens).map(|at| match (at.token, at.word()) {
            (TokenTree::Group(body), _) if is_module_body(at) => {
                let need = self.walk(body.stream());
                self.import_dependencies(range(body).end - 1, need, "*");
                Need::Nothing
            }
            (TokenTree::Group(group), _) => self.walk(group.stream()),
            (_, Some(name)) if at.is_macro_call() => self.macro_call(&name, &at.after[1]),
            (_, Some(name)) => self.name(at, &name),
            // A macro's variable may be any code.
            (other, None) if is(other, "$") => Need::Import,
            _ => Need::Nothing,
        });
        needs.max().unwrap_or(Need::Nothing)
    }

    fn macro_call(&self, name: &str, arguments: &TokenTree) -> Need {
        if is_std_macro(name) {
            return Need::Nothing;
        }
        let arguments = Vec::from_iter(inside(arguments));
        let alone = InContext::each(&arguments).filter(|at| !at.precedes_colons());
        let words = Vec::from_iter(alone.filter_map(|at| at.word()));
        if words.iter().any(|word| self.dependencies.contains_key(word)) {
            Need::PublicImport
        } else {
            Need::Import
        }
    }

    fn name(&mut self, at: InContext, name: &str) -> Need {
        let place = range(at.token).start;
        let colons = at.follows_colons().then(|| range(&at.before[at.before.len() - 2]).start);
        match (name, colons) {
            ("use", _) => return self.import(at.after, None),
            ("crate", _) => self.crate_keyword(at),
            _ if !at.starts_path() || self.import_starts.contains(&place) => {}
            _ if self.spelled_out.contains_key(name) => {
                self.spell_out(name, place, colons, false);
            }
            _ if !self.dependencies.contains_key(name) => {}
            // `::util::f()` becomes `IMPORTS::util::f()`.
            (_, Some(colons)) => self.edits.insert(colons, format!(" {}", self.imports_module)),
            (_, None) => {
                self.refuse_if_a_glob_hides(name, place);
                return Need::Import;
            }
        }
        Need::Nothing
    }

    fn shadowing(&self) -> &'a Shadowing<'a> {
        self.shadowing.get_or_init(|| Shadowing::new(self.all))
    }

    /// Rewrites `util::f` as `IMPORTS_apart::util::f`, if `util` means the dependency at that
    /// place. Returns whether it does.
    fn spell_out(
        &mut self,
        name: &str,
        place: usize,
        colons: Option<usize>,
        is_import: bool,
    ) -> bool {
        let is_hidden = if colons.is_some() {
            Some(false)
        } else {
            self.shadowing().hides(self.member, name, place, is_import)
        };
        if is_hidden == Some(false) {
            let space = if colons.is_some() { " " } else { "" };
            self.edits.replace(
                colons.unwrap_or(place)..place,
                format!("{space}{}{APART}::", self.imports_module),
            );
        } else if is_hidden.is_none() {
            self.in_doubt.insert(name.into());
        }
        is_hidden == Some(false)
    }

    /// Refuses a dependency's name that a glob import hides. rustc would call the name ambiguous in
    /// the bundle, and refusing it here shows the user's own line.
    fn refuse_if_a_glob_hides(&mut self, name: &str, place: usize) {
        let outline = &self.member.outline;
        if self.clashing.contains(name)
            && outline.lookup(name, place).is_none()
            && outline.macro_at(place).is_none()
            && self.shadowing().may_hide(self.member, name, place)
        {
            self.edits.refuse(
                place,
                format!("{name} could mean a crate, or what a `*` brings: import it by name"),
            );
        }
    }

    /// `use a::util;` imports everything in `a` that is called `util`. If that was a function, it
    /// would now import the dependency `util` too, which could hide a module of that name.
    fn refuse_imports_of_a_crate_s_name(&mut self) {
        for Binding { kind, item, .. } in self.member.outline.bindings() {
            let Kind::Import(path) = kind else { continue };
            let [_, .., name] = &path[..] else { continue };
            if self.clashing.contains(name)
                && self.dependencies.contains_key(name)
                && self.is_value(name)
                && self.shadowing().imports_no_type(self.member, path, item.start)
            {
                let advice = "give the dependency another name in Cargo.toml";
                self.edits.refuse(
                    item.start,
                    format!("this would also import the crate {name}: {advice}"),
                );
            }
        }
    }

    /// Whether a function, a constant or a macro anywhere has this `name`.
    fn is_value(&self, name: &String) -> bool {
        self.all.iter().any(|it| it.outline.values.contains(name) || it.outline.defines_macro(name))
    }

    /// `crate::a` becomes `OWN::a`, and `pub(crate)` becomes `pub(in OWN)` or `pub(super)`.
    fn crate_keyword(&mut self, at: InContext) {
        let Some(own_path) = self.own_path() else { return };
        let ParsedCrate { outline, source, .. } = self.member;
        let place = range(at.token);
        // In an exported macro, a bare `crate` is the caller's.
        let is_exported = outline.macro_at(place.start).is_some_and(|it| it.is_exported);
        if (!is_exported || at.follows(&["$"])) && !at.follows(&["extern"]) {
            let before = source.text[..place.start].trim_end().strip_suffix('(');
            let is_visibility =
                at.after.is_empty() && before.is_some_and(|it| it.trim_end().ends_with("pub"));
            let module = &outline[outline.module_at(place.start)];
            let is_below_root = module.id != module.parent && module.parent == ScopeId::ROOT;
            let replacement = match outline.macro_at(place.start) {
                _ if !is_visibility => own_path,
                None if is_below_root => "super".into(),
                _ => format!("in {own_path}"),
            };
            self.edits.replace(place, replacement);
        }
    }

    /// Gives each path in the `tree` of a `use` the prefix that it needs. `colons` is the place of
    /// any `::` before it.
    fn import(&mut self, tree: &[TokenTree], colons: Option<usize>) -> Need {
        match tree {
            [first, _, rest @ ..] if is(first, ":") => self.import(rest, Some(range(first).start)),
            [TokenTree::Group(group), ..] => {
                let trees = Vec::from_iter(group.stream());
                let needs =
                    trees.split(|token| is(token, ",")).map(|tree| self.import(tree, colons));
                needs.max().unwrap_or(Need::Nothing)
            }
            [TokenTree::Ident(first), rest @ ..] => {
                let start = ImportStart {
                    name: word(first),
                    place: range(first).start,
                    is_absolute: colons.is_some(),
                    is_alone: rest.first().is_none_or(|next| !is(next, ":")),
                    is_renamed: rest.first().is_some_and(|next| is(next, "as")),
                };
                self.import_starts.insert(start.place);
                if self.spelled_out.contains_key(&start.name) {
                    // `use util as u;` also takes any function `util` that is in scope.
                    let is_macro = self.member.outline.defines_macro(&start.name);
                    if start.is_renamed && self.is_value(&start.name) || start.is_alone && is_macro
                    {
                        self.in_doubt.insert(start.name.clone());
                    }
                    if self.spell_out(&start.name, start.place, colons, true) {
                        return Need::Nothing;
                    }
                }
                let need = self.need_of(&start);
                if self.can_stay_at_root(&start) {
                    self.root_imports.insert(start.name);
                } else if let Some(anchor) = self.anchor(&start) {
                    if let Some(place) = colons {
                        self.edits.replace(place..place + 2, "");
                    }
                    self.edits.insert(start.place, format!("{anchor}::"));
                }
                need
            }
            _ => Need::Nothing,
        }
    }

    /// What a module needs for a `use` that may or may not start at a dependency. Such a `use` gets
    /// no prefix, so the module needs the glob import.
    fn need_of(&self, start: &ImportStart) -> Need {
        let found = self.member.outline.lookup(&start.name, start.place);
        let is_hidden = found.is_some_and(|(_, kind)| !matches!(kind, Kind::Import(_)));
        if !self.dependencies.contains_key(&start.name)
            || is_hidden
            || self.in_imports_module(start).is_some()
        {
            Need::Nothing
        } else if start.is_alone {
            Need::PublicImport
        } else {
            Need::Import
        }
    }

    fn anchor(&self, start: &ImportStart) -> Option<String> {
        self.in_imports_module(start)
            .or_else(|| self.in_own_root(start))
            .or_else(|| self.in_module(start))
    }

    /// `use util::f;` stays as it is at the solver's root, which then imports `util` by name.
    fn can_stay_at_root(&self, start: &ImportStart) -> bool {
        let ParsedCrate { outline, is_solver, .. } = self.member;
        let is_at_root = *is_solver
            && outline.module_at(start.place) == ScopeId::ROOT
            && outline.macro_at(start.place).is_none();
        let is_plain = !start.is_absolute && !outline.root_binds(&start.name);
        is_at_root && is_plain && self.in_imports_module(start).is_some()
    }

    /// `use util::f;` becomes `use IMPORTS::util::f;`, unless `util` is declared there. No `*` can
    /// hide it, since rustc would have refused that import as ambiguous.
    fn in_imports_module(&self, start: &ImportStart) -> Option<String> {
        // `use util as u;` also renames any function `util` that is in scope.
        let may_be_value =
            start.is_renamed && self.all.iter().any(|it| it.outline.values.contains(&start.name));
        let is_visible = start.is_absolute
            || self.member.input.is_edition_2015
            || !may_be_value && self.member.outline.lookup(&start.name, start.place).is_none();
        (self.dependencies.contains_key(&start.name) && is_visible)
            .then(|| self.imports_module.clone())
    }

    /// `use a::f;` becomes `use OWN::a::f;` in a library of edition 2015. So does the `use m;` of
    /// an exported macro, which has been renamed.
    fn in_own_root(&self, start: &ImportStart) -> Option<String> {
        let ParsedCrate { input, outline, .. } = self.member;
        let is_own = !["crate", "self", "super"].contains(&start.name.as_str())
            && !is_std(std::slice::from_ref(&start.name));
        let is_macro = start.is_alone && outline.macro_names(true).any(|it| *it == start.name);
        if is_macro || input.is_edition_2015 && is_own { self.own_path() } else { None }
    }

    /// `use a::f;` becomes `use self::a::f;` if the module declares `a`, for the sake of edition
    /// 2015. The solver's own paths are left to its author.
    fn in_module(&self, start: &ImportStart) -> Option<String> {
        let ParsedCrate { outline, is_solver, .. } = self.member;
        let (scope, _) = outline.lookup(&start.name, start.place)?;
        let is_ours =
            !is_solver || self.dependencies.contains_key(&start.name) && scope.id != ScopeId::ROOT;
        let is_relative = !start.is_absolute && outline.macro_at(start.place).is_none();
        (is_ours && is_relative && !scope.is_block).then(|| "self".into())
    }
}

impl<'ast> Visit<'ast> for Rewriter<'_> {
    /// `extern crate util as u;` becomes `use IMPORTS::util as u;`. At the root, it names `u` for
    /// the whole crate.
    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        let ParsedCrate { input, outline, source, is_solver, .. } = self.member;
        let name = word(&item.ident);
        let itself = (name == "self" && !is_solver).then_some(&input.name);
        let Some(library) = self.dependencies.get(&name).or(itself).cloned() else { return };
        let apart = if self.apart.contains(&name) { APART } else { "" };
        let path = match self.own_path() {
            Some(own) if name == "self" => own,
            _ => format!("{}{apart}::{name}", self.imports_module),
        };
        let alias = item.rename.as_ref().map_or(name, |(_, alias)| word(alias));
        if let Some(macro_use) = attribute(&item.attrs, "macro_use") {
            self.edits.remove(&source.text, range(macro_use));
        }
        let place = range(item);
        self.edits.insert(place.start, "#[allow(unused_imports)] ");
        let import = format!("use {path} as {alias};");
        self.edits.replace(range(&item.extern_token).start..place.end, import);
        if outline.module_at(place.start) == ScopeId::ROOT && alias != "_" {
            self.dependencies.insert(alias, library);
        }
    }
}

/// Whether the token is the body of `mod name { ... }` or of `mod $name { ... }`.
fn is_module_body(at: InContext) -> bool {
    let head = match at.before {
        [.., keyword, dollar, _] if is(dollar, "$") => keyword,
        [.., keyword, TokenTree::Ident(_)] => keyword,
        _ => return false,
    };
    is(head, "mod") && is_braced(at.token)
}
