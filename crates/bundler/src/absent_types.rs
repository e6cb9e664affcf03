//! Drops io-fast's code for the types that a program cannot ask it for.
//!
//! `prune` keeps `impl Readable for char` even if nothing names `char`, since the type of a read
//! may be inferred. Here we drop it if every read spells out some other type. We also drop the code
//! for floats, if the program has no float literal and never names `f32` or `f64`.

use crate::parsed_crate::ParsedCrate;
use crate::source::Edits;
use crate::syntax;
use crate::tokens::{self, InContext, is, range, words};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemImpl, Lit, Type};

const TRAIT: &str = "Readable";
/// The macro that implements it for tuples.
const TUPLES: &str = "readable_tuples";
const FLOATS: [&str; 2] = ["f32", "f64"];

/// Removes from `io` what the other `crates` cannot ask for.
pub fn remove(io: &ParsedCrate, crates: &[ParsedCrate], edits: &mut Edits) {
    let users = crates.iter().filter(|member| !member.input.is_io);
    let code: TokenStream = users.map(|member| member.file.to_token_stream()).collect();
    let (has_floats, read) = (may_have_floats(code.clone()), types_read(code, false));
    let is_absent = |types: TokenStream| {
        let words = words(types);
        !has_floats && !words.is_empty() && words.iter().all(|word| FLOATS.contains(&word.as_str()))
    };
    let mut items = Vec::from_iter(&io.file.items);
    while let Some(item) = items.pop() {
        let is_needless = match item {
            Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                items.extend(inner);
                false
            }
            Item::Macro(call) if call.mac.path.is_ident(TUPLES) => {
                read.as_ref().is_some_and(|read| !read.to_string().contains('('))
            }
            Item::Macro(call) => call.ident.is_none() && is_absent(call.mac.tokens.clone()),
            Item::Impl(block) => {
                is_absent(block.self_ty.to_token_stream())
                    || read.as_ref().is_some_and(|read| reads_none_of(block, read))
            }
            _ => false,
        };
        if is_needless {
            edits.remove(&io.source.text, range(item));
        }
    }
}

fn may_have_floats(code: TokenStream) -> bool {
    let mut found = false;
    tokens::walk(code, &mut |at| {
        found |= match at.token {
            TokenTree::Group(_) | TokenTree::Punct(_) => false,
            TokenTree::Literal(it) if matches!(Lit::new(it.clone()), Lit::Float(_)) => true,
            // This finds `1f64` and `as_secs_f64` too.
            other => FLOATS.iter().any(|float| other.to_string().contains(float)),
        }
    });
    found
}

/// Whether `block` is the reading of a type that is nowhere in `types`.
fn reads_none_of(block: &ItemImpl, types: &TokenStream) -> bool {
    let is_elsewhere = match &*block.self_ty {
        Type::Array(_) => !types.to_string().contains('['),
        named => {
            block.generics.params.is_empty()
                && words(named.to_token_stream()).is_disjoint(&words(types.clone()))
        }
    };
    is_elsewhere && block.trait_.as_ref().is_some_and(|(path, _)| syntax::names(path) == [TRAIT])
}

/// The tokens of each type that `code` reads, and of each type that it gives an alias. It is `None`
/// if the type of some read may be inferred.
fn types_read(code: TokenStream, in_import: bool) -> Option<TokenStream> {
    let code = Vec::from_iter(code);
    let mut types = TokenStream::new();
    for at in code.split(|token| is(token, ";")).flat_map(InContext::each) {
        let in_import = || in_import || at.before.iter().any(|token| is(token, "use"));
        match (at.token, at.word().unwrap_or_default().as_str()) {
            (TokenTree::Group(group), _) => types.extend(types_read(group.stream(), in_import())?),
            (_, TRAIT | "scan") if at.precedes(&["as"]) => return None,
            // As a bound, it lets a function be called with any type.
            (_, TRAIT) if !at.precedes(&["for"]) && !in_import() => return None,
            (_, "read" | "read_vec") if !at.follows(&["fn"]) => types.extend(whole(type_of(at)?)?),
            (_, "scan") if at.is_macro_call() => {
                // Its brackets and parentheses are not array or tuple types, so only its words
                // count.
                tokens::walk(whole(&at.after[1..2])?, &mut |at| {
                    types.extend(at.word().map(|_| at.token.clone()))
                });
            }
            (_, "type") => types.extend(whole(at.after)?),
            (_, "as") if in_import() => {
                types.extend(whole(&at.before[at.before.len().saturating_sub(2)..])?)
            }
            _ => {}
        }
    }
    Some(types)
}

/// Some tokens that include the type of `call`. They are found in `read::<TYPE>`, and in
/// `let x: TYPE = input.read(..)?`.
fn type_of(call: InContext<'_>) -> Option<&[TokenTree]> {
    if call.precedes(&[":", ":", "<"]) {
        // The arguments are left out, since their parentheses would look like a tuple.
        let whole_call = call.after.split(|token| is(token, "?")).next()?;
        let has_arguments_last = matches!(whole_call, [.., close, _] if is(close, ">"));
        return Some(&whole_call[..whole_call.len() - usize::from(has_arguments_last)]);
    }
    let [start @ .., equals, TokenTree::Ident(_), dot] = call.before else { return None };
    let declaration = &start[start.iter().rposition(|token| is(token, "let"))?..];
    let has_type = InContext::each(declaration)
        .any(|at| is(at.token, ":") && !at.follows(&[":"]) && !at.precedes(&[":"]));
    let is_all =
        is(equals, "=") && is(dot, ".") && matches!(call.after, [_, last] if is(last, "?"));
    (has_type && is_all).then_some(declaration)
}

/// `code`, unless it has a `_` or a macro's variable, which could be any type.
fn whole(code: &[TokenTree]) -> Option<TokenStream> {
    let (code, mut has_gap) = (TokenStream::from_iter(code.iter().cloned()), false);
    tokens::walk(code.clone(), &mut |at| has_gap |= is(at.token, "_") || is(at.token, "$"));
    (!has_gap).then_some(code)
}
