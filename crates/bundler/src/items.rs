//! How far an item reaches, which a compiler's message does not tell.

use crate::tokens::range;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::Range;
use syn::visit::{self, Visit};

/// The bytes of each function and each `impl` in `program`, by the byte at which its name starts.
/// The name of an `impl` is its type.
pub fn items_by_name(program: &str) -> Result<BTreeMap<usize, Range<usize>>> {
    let mut items = Items(BTreeMap::new());
    items.visit_file(&syn::parse_str(program)?);
    Ok(items.0)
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
