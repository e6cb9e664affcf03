//! Which names a crate binds for itself, and where. These hide a library of the same name.

use super::tokens::{Leaf, range};
use std::ops::Range;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Block, Item, ItemMod, Stmt};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Module,
    Type,
    /// A `use` of something inside a crate. It may be no type or module at all.
    Import,
    /// A `use` of a whole crate under its own name.
    Crate,
}

pub struct Binding {
    pub name: String,
    pub kind: Kind,
    item: Range<usize>,
}

/// A module or a block.
struct Scope {
    range: Range<usize>,
    is_module: bool,
    bindings: Vec<Binding>,
    /// Whether a `use ...::*` from outside `std` binds more.
    has_glob: bool,
}

/// Outer scopes come before inner ones.
pub struct Scopes(Vec<Scope>);

impl Scopes {
    pub fn of(file: &syn::File) -> Self {
        let mut scopes = Scopes(Vec::new());
        scopes.add(0..usize::MAX, true, file.items.iter());
        scopes.visit_file(file);
        scopes
    }

    /// The scopes whose names are visible at `place`, from the innermost to its module.
    fn around(&self, place: usize) -> Vec<&Scope> {
        let mut around: Vec<_> = self.0.iter().rev().filter(|s| s.range.contains(&place)).collect();
        around.truncate(around.iter().position(|scope| scope.is_module).map_or(0, |last| last + 1));
        around
    }

    /// What `name` is bound to at `place`. An import does not see its own bindings.
    pub fn lookup(&self, name: &str, place: usize) -> Option<Kind> {
        let mut bindings = self.around(place).into_iter().flat_map(|scope| &scope.bindings);
        let found = bindings.find(|binding| binding.name == name && !binding.item.contains(&place));
        found.map(|binding| binding.kind)
    }

    pub fn has_glob(&self, place: usize) -> bool {
        self.around(place).iter().any(|scope| scope.has_glob)
    }

    /// Whether the module around `place` has a child module called `name`, and nothing hides it.
    pub fn is_child_module(&self, name: &str, place: usize) -> bool {
        let binds = |scope: &&Scope| scope.bindings.iter().any(|binding| binding.name == name);
        let nearest = self.around(place).into_iter().find(binds);
        nearest.is_some_and(|scope| scope.is_module)
            && self.lookup(name, place) == Some(Kind::Module)
    }

    /// How many modules below the root `place` is.
    pub fn depth(&self, place: usize) -> usize {
        self.0[1..].iter().filter(|scope| scope.is_module && scope.range.contains(&place)).count()
    }

    pub fn root_bindings(&self) -> &[Binding] {
        &self.0[0].bindings
    }

    fn add<'a>(
        &mut self,
        at: Range<usize>,
        is_module: bool,
        items: impl Iterator<Item = &'a Item>,
    ) {
        let mut scope = Scope { range: at, is_module, bindings: Vec::new(), has_glob: false };
        for item in items {
            let (ident, kind) = match item {
                Item::Mod(item) => (&item.ident, Kind::Module),
                Item::Struct(item) => (&item.ident, Kind::Type),
                Item::Enum(item) => (&item.ident, Kind::Type),
                Item::Union(item) => (&item.ident, Kind::Type),
                Item::Trait(item) => (&item.ident, Kind::Type),
                Item::Type(item) => (&item.ident, Kind::Type),
                Item::Use(import) => {
                    scope.add_import(&import.tree);
                    continue;
                }
                _ => continue,
            };
            scope.bindings.push(Binding { name: ident.unraw().to_string(), kind, item: 0..0 });
        }
        self.0.push(scope);
    }
}

impl Scope {
    fn add_import(&mut self, tree: &syn::UseTree) {
        for leaf in Leaf::all(tree) {
            let Some(name) = leaf.binding.clone() else {
                self.has_glob |= !leaf.is_from_std();
                continue;
            };
            let kind = match leaf.path.len() {
                1 if name == leaf.first() => Kind::Crate,
                _ if leaf.is_from_std() || name != leaf.last() => Kind::Type,
                _ => Kind::Import,
            };
            self.bindings.push(Binding { name, kind, item: range(tree) });
        }
    }
}

impl<'ast> Visit<'ast> for Scopes {
    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if let Some((braces, items)) = &module.content {
            self.add(braces.span.join().byte_range(), true, items.iter());
        }
        visit::visit_item_mod(self, module);
    }

    fn visit_block(&mut self, block: &'ast Block) {
        let items = block.stmts.iter().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        if items.clone().next().is_some() {
            self.add(block.brace_token.span.join().byte_range(), false, items);
        }
        visit::visit_block(self, block);
    }
}
