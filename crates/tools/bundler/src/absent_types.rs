//! Drops io-fast's code for the types that a program cannot ask it for.
//!
//! `prune` keeps `impl Readable for char` even if nothing names `char`, since the type of a read
//! may be inferred. Here we drop it if every read spells out some other type. We also drop the code
//! for floats, for 128-bit integers and for the `Write` traits, if the program shows no sign of
//! them.

use crate::parsed_crate::ParsedCrate;
use crate::source::Edits;
use crate::syntax;
use crate::tokens::{self, InContext, is, range, words};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemImpl, Lit, Type};

const TRAIT: &str = "Readable";
/// The macro that implements `Readable` for tuples.
const TUPLES: &str = "readable_tuples";
/// Names of types and traits, with the parts of a word that show that a program may use them. For
/// example, `1f64` and `as_secs_f64` both contain `f64`. A float literal counts as `f64` too.
const OPTIONAL: [(&[&str], &[&str]); 3] = [
    (&["f32", "f64"], &["f32", "f64"]),
    (&["i128", "u128"], &["128", "as_millis", "as_micros", "as_nanos"]),
    (&["Write"], &["write", "Write", "copy"]),
];

/// Removes from io-fast the `impl`s that the other `crates` cannot use.
pub fn remove(io: &ParsedCrate, crates: &[ParsedCrate], edits: &mut Edits) {
    let users = crates.iter().filter(|member| !member.input.is_io);
    let code: TokenStream = users.map(|member| member.file.to_token_stream()).collect();
    let (absent, read) = (absent_names(code.clone()), types_read(code, false));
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
            Item::Impl(block) => {
                let of_trait =
                    block.trait_.as_ref().and_then(|(path, _)| syntax::names(path).pop());
                let mut names = of_trait.into_iter().chain(words(block.self_ty.to_token_stream()));
                names.any(|name| absent.contains(&name.as_str()))
                    || read.as_ref().is_some_and(|read| reads_none_of(block, read))
            }
            _ => false,
        };
        if is_needless {
            edits.remove(&io.source.text, range(item));
        }
    }
}

/// The names in `OPTIONAL` of which `code` shows no sign.
fn absent_names(code: TokenStream) -> Vec<&'static str> {
    let mut text = String::new();
    tokens::walk(code, &mut |at| match at.token {
        TokenTree::Literal(it) if matches!(Lit::new(it.clone()), Lit::Float(_)) => text += "f64 ",
        TokenTree::Group(_) | TokenTree::Punct(_) => {}
        // Every solver names io-fast's own `Writer`.
        word if is(word, "Writer") => {}
        word => text += &format!("{word} "),
    });
    let is_absent = |signs: &[&str]| !signs.iter().any(|sign| text.contains(sign));
    OPTIONAL
        .iter()
        .filter(|(_, signs)| is_absent(signs))
        .flat_map(|(names, _)| names.to_vec())
        .collect()
}

/// Whether `block` implements `Readable` for a type that does not occur in `types`.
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
