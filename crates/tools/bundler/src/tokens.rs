//! Helpers that inspect tokens. Code inside a macro has no syntax tree, so only its tokens can be
//! examined.

use anyhow::{Result, anyhow};
use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

const STD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne eprint eprintln file format format_args line \
    matches panic print println stringify thread_local todo try unimplemented unreachable vec \
    write writeln";

pub fn parse(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error| anyhow!("{error}"))
}

/// The byte range of `node` in the text that it was parsed from.
pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// A token, with its neighbours in its group.
#[derive(Clone, Copy)]
pub struct InContext<'a> {
    pub before: &'a [TokenTree],
    pub token: &'a TokenTree,
    pub after: &'a [TokenTree],
}

impl<'a> InContext<'a> {
    pub fn each(tokens: &'a [TokenTree]) -> impl Iterator<Item = Self> {
        let at = |(index, token)| InContext {
            before: &tokens[..index],
            token,
            after: &tokens[index + 1..],
        };
        tokens.iter().enumerate().map(at)
    }

    /// The identifier or keyword, without any `r#`.
    pub fn word(&self) -> Option<String> {
        match self.token {
            TokenTree::Ident(ident) => Some(word(ident)),
            _ => None,
        }
    }

    /// Whether the tokens directly before this token are `texts`.
    pub fn follows(&self, texts: &[&str]) -> bool {
        let start = self.before.len().checked_sub(texts.len());
        start.is_some_and(|start| starts_with(&self.before[start..], texts))
    }

    pub fn precedes(&self, texts: &[&str]) -> bool {
        starts_with(self.after, texts)
    }

    /// Whether this token is the argument list in `name(...)` or `name!(...)`.
    pub fn follows_call_of(&self, name: &str) -> bool {
        self.follows(&[name]) || self.follows(&[name, "!"])
    }

    /// Whether this token is the first name of a path.
    pub fn starts_path(&self) -> bool {
        let continues_path =
            self.follows_colons() && ends_in_path(&self.before[..self.before.len() - 2]);
        self.precedes_colons()
            && !self.precedes(&[":", ":", "<"])
            && !self.follows(&["$"])
            && !continues_path
    }

    pub fn follows_colons(&self) -> bool {
        starts_with_colons(&self.before[self.before.len().saturating_sub(2)..])
    }

    pub fn precedes_colons(&self) -> bool {
        starts_with_colons(self.after)
    }

    /// Whether this token is the name in a macro call, with or without a path before it.
    pub fn is_macro_call(&self) -> bool {
        let has_arguments = matches!(self.after.get(1), Some(TokenTree::Group(_)));
        self.precedes(&["!"]) && has_arguments && !self.follows(&["$"])
    }

    /// Whether this token names one of a crate's `own` functions or macros, and so not the one from
    /// `std`.
    pub fn is_one_of(&self, own: &BTreeSet<String>) -> bool {
        let is_in_std = self.follows(&["std", ":", ":"]) || self.follows(&["core", ":", ":"]);
        if self.follows_colons() {
            return self.is_macro_call() && !is_in_std;
        }
        own.contains(&format!("{}{}", self.token, if self.is_macro_call() { "!" } else { "" }))
    }

    /// Whether this token is the name in a function call, and not in a method call.
    pub fn is_function_call(&self) -> bool {
        let has_arguments = matches!(self.after.first(), Some(TokenTree::Group(group))
            if group.delimiter() == proc_macro2::Delimiter::Parenthesis);
        has_arguments && !self.follows(&["."]) && !self.follows(&["fn"])
    }
}

/// Visits every token at every depth, a group before its contents.
pub fn walk(stream: TokenStream, visit: &mut impl FnMut(InContext)) {
    for at in InContext::each(&stream.into_iter().collect::<Vec<_>>()) {
        visit(at);
        if let TokenTree::Group(group) = at.token {
            walk(group.stream(), visit);
        }
    }
}

pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(ident) => ident == text,
        TokenTree::Punct(punct) => text.chars().eq([punct.as_char()]),
        _ => false,
    }
}

fn starts_with(tokens: &[TokenTree], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| is(token, text))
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

/// The identifier, without any `r#`.
pub fn word(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// Every identifier and keyword in `code`.
pub fn words(code: TokenStream) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    walk(code, &mut |at| words.extend(at.word()));
    words
}

/// The functions that `code` defines, and its macros with their `!`.
pub fn own_names(code: TokenStream) -> BTreeSet<String> {
    let mut own = BTreeSet::new();
    walk(code, &mut |at| {
        if at.follows(&["fn"]) {
            own.extend(at.word());
        } else if at.follows(&["macro_rules", "!"]) {
            own.extend(at.word().map(|name| name + "!"));
        }
    });
    own
}

/// Whether `token` is a group in braces.
pub fn is_braced(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::Brace)
}

/// The contents of `token`, if it is a group.
pub fn inside(token: &TokenTree) -> TokenStream {
    if let TokenTree::Group(group) = token { group.stream() } else { TokenStream::new() }
}

pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}
