//! Collects the names that a crate declares, scope by scope. The later steps all use this outline.

use crate::syntax::{Leaf, attribute, head_of, is_std, name_of, names, outermost_path};
use crate::tokens::{self, range};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::{Index, Range};
use syn::visit::{self, Visit};
use syn::{Block, Item, Stmt, TraitItem, Visibility};

#[derive(Default)]
pub struct Outline {
    /// The root is first, and each scope comes before those inside it.
    pub scopes: Vec<Scope>,
    pub macros: Vec<Macro>,
    /// The macros that are called without a path.
    pub called_macros: BTreeSet<String>,
    /// Functions, constants and statics.
    pub values: BTreeSet<String>,
    /// The scope that is being visited, while the outline is being built.
    current: ScopeId,
}

/// Picks one of an outline's scopes. The default is the root.
#[derive(Clone, Copy, Default, Eq, Hash, PartialEq)]
pub struct ScopeId(usize);

impl ScopeId {
    pub const ROOT: ScopeId = ScopeId(0);
}

impl Index<ScopeId> for Outline {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0]
    }
}

/// A module or a block.
#[derive(Default)]
pub struct Scope {
    pub id: ScopeId,
    pub range: Range<usize>,
    pub parent: ScopeId,
    pub is_block: bool,
    /// The modules, types and imports that the scope declares.
    pub bindings: Vec<Binding>,
    pub globs: Vec<Glob>,
    /// The macro calls that stand among its items.
    pub calls: Vec<syn::Macro>,
}

pub struct Binding {
    pub name: String,
    pub kind: Kind,
    pub item: Range<usize>,
    /// The byte offset of the name. The names of one `use` have the same `item`, but different
    /// offsets.
    pub place: usize,
    pub visible: Visible,
}

/// Where a name is visible, and whether a `cfg` may remove it.
#[derive(Clone, Copy)]
pub struct Visible {
    /// The module inside which the name is visible within its own crate.
    within: ScopeId,
    /// Whether the name is visible to other crates.
    pub is_public: bool,
    pub has_cfg: bool,
}

/// A `use path::*`.
pub struct Glob {
    pub place: usize,
    pub path: Vec<String>,
    pub visible: Visible,
}

pub enum Kind {
    Module(ScopeId),
    ExternCrate,
    /// A struct, an enum or a union.
    Type,
    /// A trait, with the names of its members. They are unknown if a macro generates some.
    Trait(Option<Vec<String>>),
    /// A type alias, with the path of the aliased type if that type is a path.
    Alias(Option<Vec<String>>),
    Import(Vec<String>),
}

/// A `macro_rules!`.
pub struct Macro {
    pub name: String,
    pub place: usize,
    pub is_exported: bool,
    pub rules: TokenStream,
    pub body: Range<usize>,
}

impl Outline {
    pub fn of(file: &syn::File) -> Self {
        let mut outline = Outline::default();
        // One macro may define another, so these are found among the tokens.
        tokens::walk(file.to_token_stream(), &mut |at| {
            if at.is_macro_call() && !at.follows_colons() {
                outline.called_macros.extend(at.word());
            } else if let Some(TokenTree::Group(rules)) = at.after.first()
                && at.follows(&["macro_rules", "!"])
                && let Some(name) = at.word()
            {
                let place = range(at.token).start;
                outline.macros.push(Macro {
                    name,
                    place,
                    is_exported: false,
                    rules: rules.stream(),
                    body: range(rules),
                });
            }
        });
        outline.scopes.push(Scope { range: 0..usize::MAX, ..Scope::default() });
        outline.visit_file(file);
        outline
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.scopes.iter().flat_map(|scope| &scope.bindings)
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.macros.iter().any(|definition| definition.name == name)
    }

    pub fn macro_names(&self, is_exported: bool) -> impl Iterator<Item = &String> {
        let chosen = self.macros.iter().filter(move |found| found.is_exported == is_exported);
        chosen.map(|definition| &definition.name)
    }

    /// The scopes whose names are visible at `place`, from the innermost to its module.
    pub fn around(&self, place: usize) -> impl Iterator<Item = &Scope> {
        let innermost = self.scopes.iter().rfind(|scope| scope.range.contains(&place));
        std::iter::successors(innermost, |scope| scope.is_block.then(|| &self[scope.parent]))
    }

    /// What `name` is bound to at `place`, and in which scope. An import does not see itself.
    pub fn lookup(&self, name: &str, place: usize) -> Option<(&Scope, &Kind)> {
        let is_it = |binding: &&Binding| {
            let is_itself =
                matches!(binding.kind, Kind::Import(_)) && binding.item.contains(&place);
            binding.name == name && !is_itself
        };
        self.around(place).find_map(|scope| Some((scope, &scope.bindings.iter().find(is_it)?.kind)))
    }

    /// The module that `place` is in.
    pub fn module_at(&self, place: usize) -> ScopeId {
        self.around(place).last().map_or(ScopeId::ROOT, |module| module.id)
    }

    /// The outermost `macro_rules!` that `place` is in.
    pub fn macro_at(&self, place: usize) -> Option<&Macro> {
        self.macros.iter().find(|definition| definition.body.contains(&place))
    }

    /// Whether some module has both a public glob import and a private one that is not from `std`.
    pub fn has_mixed_globs(&self) -> bool {
        self.scopes.iter().any(|Scope { globs, .. }| {
            globs.iter().any(|glob| glob.visible.is_public)
                && globs.iter().any(|glob| !glob.visible.is_public && !is_std(&glob.path))
        })
    }

    pub fn root_binds(&self, name: &str) -> bool {
        self[ScopeId::ROOT].bindings.iter().any(|binding| binding.name == name)
    }

    /// The innermost scope that contains both given scopes.
    pub fn common_scope(&self, a: ScopeId, b: ScopeId) -> ScopeId {
        match a.0.cmp(&b.0) {
            Ordering::Equal => a,
            Ordering::Less => self.common_scope(a, self[b].parent),
            Ordering::Greater => self.common_scope(self[a].parent, b),
        }
    }

    pub fn can_see(&self, viewer: ScopeId, visible: Visible) -> bool {
        self.common_scope(viewer, visible.within) == visible.within
    }

    fn bind(&mut self, name: String, kind: Kind, item: &Item) {
        self.bind_at(None, name, kind, item);
    }

    fn bind_at(&mut self, place: Option<usize>, name: String, kind: Kind, item: &Item) {
        let (visible, item) = (self.visible(item), range(item));
        let place = place.unwrap_or(item.start);
        self.scopes[self.current.0].bindings.push(Binding { name, kind, item, place, visible });
    }

    /// `item` is in the current scope.
    fn visible(&self, item: &Item) -> Visible {
        let (attributes, visibility) = head_of(item);
        Visible {
            within: self.private_to(visibility),
            is_public: matches!(visibility, Visibility::Public(_)),
            has_cfg: attribute(attributes, "cfg").is_some(),
        }
    }

    fn private_to(&self, visibility: &Visibility) -> ScopeId {
        let path = match visibility {
            Visibility::Public(_) => return ScopeId::ROOT,
            Visibility::Inherited => return self.current,
            Visibility::Restricted(restricted) => names(&restricted.path),
        };
        let parent = |&id: &ScopeId| (id != ScopeId::ROOT).then(|| self[id].parent);
        let outwards: Vec<_> = std::iter::successors(Some(self.current), parent).collect();
        let module = if path[0] == "crate" {
            outwards.iter().nth_back(path.len() - 1)
        } else {
            outwards.get(path.iter().filter(|step| *step == "super").count())
        };
        module.copied().unwrap_or(ScopeId::ROOT)
    }

    fn inside(&mut self, range: Range<usize>, is_block: bool, visit: impl FnOnce(&mut Self)) {
        let id = ScopeId(self.scopes.len());
        let parent = std::mem::replace(&mut self.current, id);
        self.scopes.push(Scope { id, range, parent, is_block, ..Scope::default() });
        visit(self);
        self.current = parent;
    }
}

impl<'ast> Visit<'ast> for Outline {
    fn visit_item(&mut self, item: &'ast Item) {
        let name = name_of(item).unwrap_or_default();
        match item {
            Item::Mod(_) => {
                self.bind(name, Kind::Module(ScopeId(self.scopes.len())), item);
                return self.inside(range(item), false, |this| visit::visit_item(this, item));
            }
            Item::ExternCrate(_) => self.bind(name, Kind::ExternCrate, item),
            Item::Struct(_) | Item::Enum(_) | Item::Union(_) => self.bind(name, Kind::Type, item),
            Item::Trait(definition) => {
                let members = definition.items.iter().map(member_name).collect();
                self.bind(name, Kind::Trait(members), item);
            }
            Item::Type(alias) => {
                self.bind(name, Kind::Alias(outermost_path(&alias.ty, &alias.generics)), item);
            }
            Item::Use(import) => {
                for leaf in Leaf::all(&import.tree) {
                    let (place, path) = (range(leaf.tree).start, leaf.names());
                    if let Some(name) = leaf.binding {
                        self.bind_at(Some(place), name, Kind::Import(path), item);
                    } else {
                        let glob = Glob { place, path, visible: self.visible(item) };
                        self.scopes[self.current.0].globs.push(glob);
                    }
                }
            }
            Item::Macro(syn::ItemMacro { ident: Some(ident), attrs, .. }) => {
                for found in
                    self.macros.iter_mut().filter(|found| found.place == range(ident).start)
                {
                    found.is_exported = attribute(attrs, "macro_export").is_some();
                }
            }
            Item::Macro(call) => self.scopes[self.current.0].calls.push(call.mac.clone()),
            _ => self.values.extend(name_of(item)),
        }
        visit::visit_item(self, item);
    }

    fn visit_block(&mut self, block: &'ast Block) {
        if block.stmts.iter().any(|statement| matches!(statement, Stmt::Item(_))) {
            let range = block.brace_token.span.join().byte_range();
            return self.inside(range, true, |this| visit::visit_block(this, block));
        }
        visit::visit_block(self, block);
    }
}

fn member_name(member: &TraitItem) -> Option<String> {
    match member {
        TraitItem::Fn(member) => Some(tokens::word(&member.sig.ident)),
        TraitItem::Const(member) => Some(tokens::word(&member.ident)),
        TraitItem::Type(member) => Some(tokens::word(&member.ident)),
        _ => None,
    }
}
