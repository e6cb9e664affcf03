//! Rewrites paths, and finds what a judge could not build.
//! It works on tokens, because macros hold paths that have no syntax tree.

use super::Scope;
use super::edits::Edits;
use proc_macro2::{Spacing, TokenStream, TokenTree};

const NEEDS_MORE_THAN_THE_FILE: [&str; 5] =
    ["include", "include_str", "include_bytes", "env", "option_env"];

/// What the tokens being walked are inside of.
#[derive(Clone, Copy, Default)]
pub struct Within {
    macro_rules: bool,
    cfg: bool,
}

/// Adds to `edits` all that `stream` needs, outside the parts that they already remove.
pub fn rewrite(stream: TokenStream, scope: &Scope, within: Within, edits: &mut Edits) {
    let tokens: Vec<_> = stream.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        let span = token.span();
        if let TokenTree::Literal(_) = token {
            edits.literals.push(span.byte_range());
        } else if let TokenTree::Group(group) = token {
            let follows = |word, reach| before.iter().rev().take(reach).any(|t| is(t, word));
            let macro_rules = within.macro_rules || follows("macro_rules", 3);
            let cfg = within.cfg || follows("cfg", 2) || follows("cfg_attr", 1);
            rewrite(group.stream(), scope, Within { macro_rules, cfg }, edits);
        }
        let TokenTree::Ident(ident) = token else { continue };
        if edits.covers(span.byte_range().start) {
            continue;
        }
        let word = ident.to_string();
        let next_is = |text| after.first().is_some_and(|next| is(next, text));
        let is_macro = next_is("!") && matches!(after.get(1), Some(TokenTree::Group(_)));
        if is_macro && NEEDS_MORE_THAN_THE_FILE.contains(&word.as_str()) {
            edits.refuse(span, format!("{word}! needs more than the one file that a judge gets"));
        } else if word == "feature" && within.cfg && next_is("=") {
            edits.refuse(span, "a judge has no Cargo features, so this cfg could differ".into());
        } else if word == "crate" && (starts_with_colons(after) || next_is("as")) {
            if let Some(module) = &scope.module {
                edits.replace(span.byte_range(), format!("crate::{module}"));
            }
        } else if let Some(module) = scope.libraries.get(&word) {
            match before.len().checked_sub(2).map(|at| before.split_at(at)) {
                Some((earlier, colons)) if starts_with_colons(colons) => {
                    if !ends_in_path(earlier) {
                        let start = colons[0].span().byte_range().start;
                        edits.replace(start..span.byte_range().end, format!(" crate::{module}"));
                    }
                }
                // An import would not reach a macro's callers, nor a `use` in edition 2015.
                _ if (within.macro_rules || word != *module) && starts_with_colons(after) => {
                    if !before.last().is_some_and(|last| is(last, "$")) {
                        edits.replace(span.byte_range(), format!("crate::{module}"));
                    }
                }
                _ => edits.mentions.push((span.byte_range().start, word)),
            }
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(ident) => ident == text,
        TokenTree::Punct(punct) => text.chars().eq([punct.as_char()]),
        _ => false,
    }
}

fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":"))
}

/// Whether a `::` after `tokens` continues a path, rather than starting one.
fn ends_in_path(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., tick, TokenTree::Ident(_)] if is(tick, "'") => false,
        // A path segment is no keyword, but for `self`, `super` and `crate`.
        [.., last @ TokenTree::Ident(_)] => syn::parse2::<syn::Path>(last.clone().into()).is_ok(),
        _ => false,
    }
}
