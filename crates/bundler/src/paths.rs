//! Rewrites a crate so that its paths keep their meaning once the libraries are modules.
//!
//! A crate's dependencies are imported with a `*`. That has the lowest priority, so rustc does the
//! hiding, and a real ambiguity is an error. Only a `use` needs more, since edition 2015 starts its
//! path at the root, and since rustc cannot follow a `*` to a macro that may make items.

use crate::outline::{Kind, ScopeId};
use crate::parsed_crate::ParsedCrate;
use crate::source::Edits;
use crate::syntax::{attribute, is_std};
use crate::tokens::{InContext, inside, is, is_std_macro, range, word};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::Visit;

/// Returns the edits to `member`, which is one of `all`, and the module that holds its
/// dependencies. `home` is the path of the module that holds all libraries.
pub fn rewrite(member: &ParsedCrate, all: &[ParsedCrate], home: &str) -> (Edits, String) {
    let name = &member.input.name;
    let holder = if member.is_solver { "of_solver".into() } else { format!("for_{name}") };
    let mut rewriter = Rewriter {
        member,
        all,
        home,
        holder: format!("{home}::{holder}"),
        dependencies: member.bundled_dependencies(),
        root_imports: BTreeSet::new(),
        import_starts: BTreeSet::new(),
        edits: Edits::default(),
    };
    rewriter.visit_file(&member.file);
    let need = rewriter.walk(member.file.to_token_stream());
    let names: String = rewriter.root_imports.iter().map(|name| format!("{name}, ")).collect();
    let names = if names.is_empty() { "*".into() } else { format!("{{{names}*}}") };
    let need = if rewriter.root_imports.is_empty() { need } else { need.max(Need::Import) };
    rewriter.import_dependencies(member.source.text.len(), need, &names);
    let import = |(name, library): (&String, &String)| {
        let alias = if name == library { String::new() } else { format!(" as {name}") };
        format!("    pub use {home}::{library}{alias};\n")
    };
    let imports: String = rewriter.dependencies.iter().map(import).collect();
    (rewriter.edits, format!("pub mod {holder} {{\n{imports}}}\n"))
}

struct Rewriter<'a> {
    member: &'a ParsedCrate<'a>,
    all: &'a [ParsedCrate<'a>],
    home: &'a str,
    /// The path of the module that holds its dependencies.
    holder: String,
    /// The library behind each name.
    dependencies: BTreeMap<String, String>,
    /// The dependencies that the solver's root imports by name, so that its `use`s can stay.
    root_imports: BTreeSet<String>,
    /// The place of each first name in a `use`.
    import_starts: BTreeSet<usize>,
    edits: Edits,
}

/// What a module needs of its crate's dependencies.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    Import,
    /// The name of one may get into a `pub use`, perhaps through a macro.
    PublicImport,
}

/// The first name of a path in a `use`.
struct ImportStart {
    name: String,
    place: usize,
    /// Whether `::` stands before it.
    is_absolute: bool,
    /// Whether the path ends with it.
    is_alone: bool,
    /// Whether `as` follows it.
    is_renamed: bool,
}

impl Rewriter<'_> {
    fn own_path(&self) -> Option<String> {
        (!self.member.is_solver).then(|| format!("{}::{}", self.home, self.member.input.name))
    }

    fn import_dependencies(&mut self, place: usize, need: Need, names: &str) {
        if need != Need::Nothing && !self.dependencies.is_empty() {
            let allow = if self.member.is_solver { "#[allow(unused_imports)]\n" } else { "" };
            let visibility = if need == Need::PublicImport { "pub " } else { "" };
            self.edits
                .insert(place, format!("\n{allow}{visibility}use {}::{names};\n", self.holder));
        }
    }

    /// Rewrites `code`, and tells what the module that it is in needs.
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
        let arguments = Vec::from_iter(inside(arguments));
        let mut words = InContext::each(&arguments).filter(|at| !at.precedes_colons());
        if is_std_macro(name) {
            Need::Nothing
        } else if words.any(|at| at.word().is_some_and(|it| self.dependencies.contains_key(&it))) {
            Need::PublicImport
        } else {
            Need::Import
        }
    }

    fn name(&mut self, at: InContext, name: &str) -> Need {
        match name {
            "use" => return self.import(at.after, None),
            "crate" => self.crate_keyword(at),
            _ if !self.dependencies.contains_key(name) || !at.starts_path() => {}
            _ if self.import_starts.contains(&range(at.token).start) => {}
            // `::util::f()` becomes `HOLDER::util::f()`.
            _ if at.follows_colons() => {
                let colons = range(&at.before[at.before.len() - 2]);
                self.edits.insert(colons.start, format!(" {}", self.holder));
            }
            _ => return Need::Import,
        }
        Need::Nothing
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

    /// Anchors each path of the `tree` of a `use`. `colons` is the place of any `::` before it.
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

    /// If a `use` may start at a dependency, or at something else of that name, rustc decides.
    fn need_of(&self, start: &ImportStart) -> Need {
        let found = self.member.outline.lookup(&start.name, start.place);
        let is_hidden = found.is_some_and(|(_, kind)| !matches!(kind, Kind::Import(_)));
        if !self.dependencies.contains_key(&start.name)
            || is_hidden
            || self.in_holder(start).is_some()
        {
            Need::Nothing
        } else if start.is_alone {
            Need::PublicImport
        } else {
            Need::Import
        }
    }

    fn anchor(&self, start: &ImportStart) -> Option<String> {
        self.in_holder(start).or_else(|| self.in_own_root(start)).or_else(|| self.in_module(start))
    }

    /// `use util::f;` stays as it is at the solver's root, which then imports `util` by name.
    fn can_stay_at_root(&self, start: &ImportStart) -> bool {
        let ParsedCrate { outline, is_solver, .. } = self.member;
        let is_at_root = *is_solver
            && outline.module_at(start.place) == ScopeId::ROOT
            && outline.macro_at(start.place).is_none();
        let is_plain = !start.is_absolute && !outline.root_binds(&start.name);
        is_at_root && is_plain && self.in_holder(start).is_some()
    }

    /// `use util::f;` becomes `use HOLDER::util::f;`, unless `util` is declared there. No `*` can
    /// hide it, since rustc would have refused that import as ambiguous.
    fn in_holder(&self, start: &ImportStart) -> Option<String> {
        // `use util as u;` also renames any function `util` that is in scope.
        let may_be_value =
            start.is_renamed && self.all.iter().any(|it| it.outline.values.contains(&start.name));
        let is_visible = start.is_absolute
            || self.member.input.is_edition_2015
            || !may_be_value && self.member.outline.lookup(&start.name, start.place).is_none();
        (self.dependencies.contains_key(&start.name) && is_visible).then(|| self.holder.clone())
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
    /// `extern crate util as u;` becomes `use HOME::util as u;`. At the root, it names `u` for the
    /// whole crate.
    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        let ParsedCrate { input, outline, source, is_solver, .. } = self.member;
        let name = word(&item.ident);
        let itself = (name == "self" && !is_solver).then_some(&input.name);
        let Some(library) = self.dependencies.get(&name).or(itself).cloned() else { return };
        let alias = item.rename.as_ref().map_or(name, |(_, alias)| word(alias));
        if let Some(macro_use) = attribute(&item.attrs, "macro_use") {
            self.edits.remove(&source.text, range(macro_use));
        }
        let place = range(item);
        self.edits.insert(place.start, "#[allow(unused_imports)] ");
        let import = format!("use {}::{library} as {alias};", self.home);
        self.edits.replace(range(&item.extern_token).start..place.end, import);
        if outline.module_at(place.start) == ScopeId::ROOT && alias != "_" {
            self.dependencies.insert(alias, library);
        }
    }
}

/// Whether it is the braces of `mod name { ... }` or of `mod $name { ... }`.
fn is_module_body(at: InContext) -> bool {
    let head = match at.before {
        [.., keyword, dollar, _] if is(dollar, "$") => keyword,
        [.., keyword, TokenTree::Ident(_)] => keyword,
        _ => return false,
    };
    is(head, "mod")
        && matches!(at.token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
}
