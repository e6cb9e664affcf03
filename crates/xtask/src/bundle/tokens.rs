//! Questions about tokens. Macros hold code that has no syntax tree, so much is done on these.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use std::ops::Range;
use syn::UseTree;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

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
            TokenTree::Ident(ident) => Some(ident.unraw().to_string()),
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

    pub fn first(&self) -> String {
        self.path.first().map(|ident| ident.unraw().to_string()).unwrap_or_default()
    }

    pub fn last(&self) -> String {
        self.path.last().map(|ident| ident.unraw().to_string()).unwrap_or_default()
    }

    /// The name that it gives with `as`.
    pub fn rename(&self) -> Option<String> {
        self.binding.clone().filter(|binding| *binding != self.last() && binding != "_")
    }

    pub fn is_from_std(&self) -> bool {
        ["std", "core", "alloc"].contains(&self.first().as_str())
    }
}
