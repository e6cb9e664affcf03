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

/// Which of them a bundle has, from the fewest up.
#[derive(Clone, Copy, PartialEq)]
pub enum Optional {
    None,
    /// Those for tuples and lists, and for the types that the program names.
    Likely,
    All,
}

/// Cuts the last of `libraries`, which is the I/O library, down to what is `wanted`.
pub fn leave_out_optional(
    solver: &str,
    libraries: &mut [(String, String)],
    wanted: Optional,
) -> Result<()> {
    let last = libraries.len() - 1;
    // It uses no other library, so those can be pruned with it left empty.
    let whole = std::mem::take(&mut libraries[last].1);
    let users: String =
        super::unused(solver, libraries)?.into_iter().flatten().chain([solver.into()]).collect();
    libraries[last].1 = without_optional(&whole, &users, wanted)?;
    Ok(())
}

/// The I/O library without its labels, and with only the `wanted` items among the labelled.
/// It keeps all unless a type check with `users`, the other code, would show what is missed.
fn without_optional(library: &str, users: &str, wanted: Optional) -> Result<String> {
    let (mut labelled, mut traits) = (Vec::new(), Vec::new());
    let mut pending = syn::parse_str::<syn::File>(library)?.items;
    while let Some(item) = pending.pop() {
        let whole = with_comments(library, range(&item));
        match item {
            _ if library[whole.clone()].starts_with(LABEL) => {
                labelled.push((whole, type_name(&item)))
            }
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
    let wanted = if code.any(could_tell) { Optional::All } else { wanted };
    let mut edits = Edits::new(library);
    for (item, name) in labelled {
        let is_unlikely = name.is_some_and(|name| !users.contains(&name));
        let is_dropped = wanted == Optional::None || wanted == Optional::Likely && is_unlikely;
        edits.remove(if is_dropped { item } else { item.start..item.start + LABEL.len() });
    }
    Ok(edits.apply())
}

/// The type of an `impl`, if that is a single word.
fn type_name(item: &Item) -> Option<String> {
    let Item::Impl(block) = item else { return None };
    let syn::Type::Path(of) = &*block.self_ty else { return None };
    of.path.get_ident().map(syn::Ident::to_string)
}
