//! Finds the byte ranges of items. A compiler's message gives only the position of an item's name.

use crate::tokens::{self, InContext, is, range};
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::Range;
use syn::visit::{self, Visit};

/// The byte range of each function and each `impl` in `program`, keyed by the offset of its name.
/// The name of an `impl` is its type.
pub fn items_by_name(program: &str) -> Result<BTreeMap<usize, Range<usize>>> {
    let mut items = Items(BTreeMap::new());
    items.visit_file(&syn::parse_str(program)?);
    Ok(items.0)
}

/// The byte range of the body of each `impl` of the trait `name` in `program`, also inside macros.
pub fn impls_of(name: &str, program: &str) -> Result<Vec<Range<usize>>> {
    let mut bodies = Vec::new();
    tokens::walk(tokens::parse(program)?, &mut |at: InContext| {
        if is(at.token, name) && at.precedes(&["for"]) {
            bodies.extend(at.after.iter().find(|token| tokens::is_braced(token)).map(range));
        }
    });
    Ok(bodies)
}

struct Items(BTreeMap<usize, Range<usize>>);

impl Visit<'_> for Items {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.0.insert(range(&function.sig.ident).start, range(function));
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.0.insert(range(&method.sig.ident).start, range(method));
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.0.insert(range(&method.sig.ident).start, range(method));
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        self.0.insert(range(&block.self_ty).start, range(block));
        visit::visit_item_impl(self, block);
    }
}
