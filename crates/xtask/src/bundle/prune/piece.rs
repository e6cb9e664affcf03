//! A part of a library that can be dropped, and what would keep it.

use super::mentions;
use crate::bundle::attributes;
use crate::bundle::tokens::range;
use quote::ToTokens;
use std::collections::HashSet;
use std::ops::Range;
use syn::Ident;
use syn::ext::IdentExt;

/// Attributes that put an item to use without a mention.
const LINKED_BY_ATTRIBUTE: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

/// An item, a method, one name of a `use`, or one rule of a macro.
#[derive(Default)]
pub struct Piece {
    pub range: Range<usize>,
    /// The piece that it is inside of, which is kept with it.
    pub parent: Option<usize>,
    pub mentions: HashSet<String>,
    pub is_import: bool,
    pub is_kept: bool,
    /// It is needed once a name of each of these lists is mentioned.
    pub needs: Vec<Vec<String>>,
    /// And only if its parent is kept for another reason.
    pub serves_parent: bool,
}

impl Piece {
    pub fn is_reached(&self, live: &HashSet<String>, pieces: &[Piece]) -> bool {
        self.needs.iter().all(|names| names.iter().any(|name| live.contains(name)))
            && !(self.serves_parent && self.parent.is_some_and(|parent| !pieces[parent].is_kept))
    }

    /// All of `code`, which is needed once its `name` is mentioned, or always if it has none.
    pub fn whole(code: &impl ToTokens, parent: usize, name: Option<&Ident>) -> Self {
        let in_attributes: HashSet<_> =
            attributes::leading(code).iter().flat_map(mentions::of).collect();
        let is_linked = LINKED_BY_ATTRIBUTE.iter().any(|word| in_attributes.contains(*word));
        let name = name.filter(|name| !is_linked && *name != "_");
        let needs = each(name.map(|name| name.unraw().to_string()));
        Piece {
            range: range(code),
            parent: Some(parent),
            mentions: mentions::of(code),
            needs,
            ..Piece::default()
        }
    }
}

/// The needs of a piece for which each of `names` must be mentioned.
pub fn each(names: impl IntoIterator<Item = String>) -> Vec<Vec<String>> {
    names.into_iter().map(|name| vec![name]).collect()
}
