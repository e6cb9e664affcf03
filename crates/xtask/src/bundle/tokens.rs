//! Small questions about syntax. Macros hold code that has no tree, so many are about tokens.

use anyhow::{Result, anyhow};
use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Generics, Item, Type, UseTree};

const STD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne eprint eprintln file format format_args line \
    matches panic print println stringify thread_local todo try unimplemented unreachable vec \
    write writeln";

pub fn parse(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error| anyhow!("{error}"))
}

/// Where `node` is in the text that it was parsed from.
pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// A token, with its neighbours in its group.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub before: &'a [TokenTree],
    pub token: &'a TokenTree,
    pub after: &'a [TokenTree],
}

impl<'a> At<'a> {
    pub fn each(tokens: &'a [TokenTree]) -> impl Iterator<Item = Self> {
        let at =
            |(index, token)| At { before: &tokens[..index], token, after: &tokens[index + 1..] };
        tokens.iter().enumerate().map(at)
    }

    /// The identifier or keyword, without any `r#`.
    pub fn word(&self) -> Option<String> {
        match self.token {
            TokenTree::Ident(ident) => Some(word(ident)),
            _ => None,
        }
    }

    /// Whether the tokens before it are these words and characters.
    pub fn follows(&self, texts: &[&str]) -> bool {
        let start = self.before.len().checked_sub(texts.len());
        start.is_some_and(|start| starts_with(&self.before[start..], texts))
    }

    pub fn precedes(&self, texts: &[&str]) -> bool {
        starts_with(self.after, texts)
    }

    /// Whether it is the group of arguments in `name(...)` or `name!(...)`.
    pub fn follows_call_of(&self, name: &str) -> bool {
        self.follows(&[name]) || self.follows(&[name, "!"])
    }

    /// Whether it is the first name of a path.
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

    /// Whether it names a macro that is being called, with or without a path.
    pub fn is_macro_call(&self) -> bool {
        let has_arguments = matches!(self.after.get(1), Some(TokenTree::Group(_)));
        self.precedes(&["!"]) && has_arguments && !self.follows(&["$"])
    }

    /// Whether it names a function that is being called, and not a method.
    pub fn is_function_call(&self) -> bool {
        let has_arguments = matches!(self.after.first(), Some(TokenTree::Group(group))
            if group.delimiter() == proc_macro2::Delimiter::Parenthesis);
        has_arguments && !self.follows(&["."]) && !self.follows(&["fn"])
    }
}

/// Visits every token at every depth, a group before its contents.
pub fn walk(stream: TokenStream, visit: &mut impl FnMut(At)) {
    for at in At::each(&stream.into_iter().collect::<Vec<_>>()) {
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

/// The contents of `token`, if it is a group.
pub fn inside(token: &TokenTree) -> TokenStream {
    if let TokenTree::Group(group) = token { group.stream() } else { TokenStream::new() }
}

pub fn names(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| word(&segment.ident)).collect()
}

pub fn is_std(path: &[String]) -> bool {
    path.first().is_some_and(|first| ["std", "core", "alloc"].contains(&first.as_str()))
}

pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}

/// The path of `Name` in a type such as `&Name<T>`, unless it is one of `generics`.
pub fn outermost_path(of: &Type, generics: &Generics) -> Option<Vec<String>> {
    match of {
        Type::Path(of) if of.qself.is_none() => {
            let is_parameter = generics.type_params().any(|it| of.path.is_ident(&it.ident));
            (!is_parameter).then(|| names(&of.path))
        }
        Type::Reference(reference) => outermost_path(&reference.elem, generics),
        _ => None,
    }
}

pub fn name_of(item: &Item) -> Option<String> {
    Some(word(match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    }))
}

pub fn attribute<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// The outer attributes of `node`, which is an item or a statement of any kind.
pub fn leading_attributes(node: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    leading.parse2(node.to_token_stream()).unwrap_or_default()
}

/// One name, or one `*`, that a `use` imports.
pub struct Leaf<'a> {
    /// From the start, without a final `self` or `*`.
    pub path: Vec<&'a Ident>,
    /// The name that it binds, or `None` for a `*`.
    pub binding: Option<String>,
    pub tree: &'a UseTree,
}

impl<'a> Leaf<'a> {
    pub fn all(tree: &'a UseTree) -> Vec<Self> {
        let leaf = |last: &'a Ident, rename: Option<&Ident>| {
            let path = if last == "self" { vec![] } else { vec![last] };
            vec![Leaf { path, binding: Some(rename.unwrap_or(last).unraw().to_string()), tree }]
        };
        match tree {
            UseTree::Name(name) => leaf(&name.ident, None),
            UseTree::Rename(rename) => leaf(&rename.ident, Some(&rename.rename)),
            UseTree::Glob(_) => vec![Leaf { path: Vec::new(), binding: None, tree }],
            UseTree::Group(group) => group.items.iter().flat_map(Leaf::all).collect(),
            UseTree::Path(step) => {
                let mut leaves = Leaf::all(&step.tree);
                for leaf in &mut leaves {
                    leaf.path.insert(0, &step.ident);
                    if leaf.binding.as_deref() == Some("self") {
                        leaf.binding = Some(step.ident.unraw().to_string());
                    }
                }
                leaves
            }
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.path.iter().map(|ident| word(ident)).collect()
    }

    pub fn first(&self) -> String {
        self.path.first().map(|ident| word(ident)).unwrap_or_default()
    }

    pub fn last(&self) -> String {
        self.path.last().map(|ident| word(ident)).unwrap_or_default()
    }
}
