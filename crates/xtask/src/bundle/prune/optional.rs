//! The I/O library's `impl`s for `char`, tuples and the like, which no name can rule out.
//!
//! A program that needs one does not type-check without it. That is so on every machine
//! and compiler, unless the program has a `cfg`, or can ask whether an `impl` exists.

use super::with_comments;
use crate::bundle::edits::Edits;
use crate::bundle::tokens::range;
use anyhow::Result;
use syn::Item;

/// The comment that stands above each.
const LABEL: &str = "// Optional in a bundle.";

/// The I/O library without its labels. It loses the labelled items too if that is `wanted`,
/// and if a type check of it with `users`, all the other code, would show that they are idle.
pub fn without_optional(library: &str, users: &str, wanted: bool) -> Result<String> {
    let (mut labelled, mut traits) = (Vec::new(), Vec::new());
    let mut pending = syn::parse_str::<syn::File>(library)?.items;
    while let Some(item) = pending.pop() {
        let whole = with_comments(library, range(&item));
        match item {
            _ if library[whole.clone()].starts_with(LABEL) => labelled.push(whole),
            Item::Trait(item) => traits.push(item.ident.to_string()),
            Item::Mod(module) => {
                pending.extend(module.content.into_iter().flat_map(|(_, items)| items))
            }
            _ => {}
        }
    }
    let could_tell = |line: &str| {
        let is_bound = |name: &String| {
            line.contains(name)
                && !line.starts_with("use ")
                && !line.starts_with(&format!("impl {name} for"))
        };
        line.contains("cfg") && line != "#[cfg(test)]" || traits.iter().any(is_bound)
    };
    let mut code = users.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let is_dropped = wanted && !code.any(could_tell);
    let mut edits = Edits::new(library);
    for item in labelled {
        edits.remove(if is_dropped { item } else { item.start..item.start + LABEL.len() });
    }
    Ok(edits.apply())
}
