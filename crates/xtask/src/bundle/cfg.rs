//! Conditional compilation. Tests are off, features are as Cargo set them, and the judge
//! decides the rest.

use super::tokens::At;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// The features of one crate that are on.
pub type Features = BTreeSet<String>;

/// Whether one of `attributes` keeps its owner out of the build on every judge.
pub fn excludes(attributes: &[Attribute], features: &Features) -> bool {
    attributes.iter().any(|attribute| {
        let path = attribute.path();
        let is_false = || holds(&attribute.meta, features) == Some(false);
        path.is_ident("test") || path.is_ident("cfg") && is_false()
    })
}

/// The value of a predicate, or `None` if the judge decides it.
fn holds(predicate: &Meta, features: &Features) -> Option<bool> {
    let values: Vec<_> = arguments(predicate).iter().map(|part| holds(part, features)).collect();
    let is_empty = predicate.require_list().is_ok_and(|list| list.tokens.is_empty());
    let is_parsed = is_empty || !values.is_empty();
    // One false part settles `all`, and one true part settles `any`.
    let settled_by = |value| match values.contains(&Some(value)) {
        true => Some(value),
        false => (!values.contains(&None) && is_parsed).then_some(!value),
    };
    match predicate.path().get_ident()?.to_string().as_str() {
        "test" | "doctest" => Some(false),
        "feature" => Some(features.contains(&string_value(predicate)?)),
        "cfg" | "all" => settled_by(false),
        "any" => settled_by(true),
        "not" => settled_by(false).map(|value| !value),
        _ => None,
    }
}

fn arguments(meta: &Meta) -> Vec<Meta> {
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    meta.require_list().and_then(|list| list.parse_args_with(parse)).into_iter().flatten().collect()
}

fn string_value(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

/// The file or folder that a module's `attributes` name, with or without `cfg_attr`.
pub fn module_path(
    attributes: &[Attribute],
    features: &Features,
) -> anyhow::Result<Option<String>> {
    let mut paths = attributes.iter().map(|attribute| path_in(&attribute.meta, features));
    paths.find_map(Result::transpose).transpose()
}

fn path_in(attribute: &Meta, features: &Features) -> anyhow::Result<Option<String>> {
    if !attribute.path().is_ident("cfg_attr") {
        return Ok(string_value(attribute).filter(|_| attribute.path().is_ident("path")));
    }
    let [condition, inner @ ..] = &arguments(attribute)[..] else { return Ok(None) };
    let path = inner.iter().find_map(|inner| path_in(inner, features).transpose());
    match holds(condition, features) {
        Some(true) => path.transpose(),
        None if path.is_some() => {
            anyhow::bail!("cfg_attr picks this module's file: write one #[cfg] module for each")
        }
        _ => Ok(None),
    }
}

/// The place and the name of each `feature = "name"` in a `cfg`, in macros too.
pub fn feature_tests(code: TokenStream, in_cfg: bool) -> Vec<(Range<usize>, String)> {
    let mut tests = Vec::new();
    for at in At::each(&Vec::from_iter(code)) {
        if let TokenTree::Group(group) = at.token {
            let opens_cfg = at.follows_call_of("cfg") || at.follows_call_of("cfg_attr");
            tests.extend(feature_tests(group.stream(), in_cfg || opens_cfg));
        } else if let TokenTree::Literal(name) = at.token
            && in_cfg
            && at.follows(&["feature", "="])
            && let Lit::Str(text) = Lit::new(name.clone())
        {
            let start = at.before[at.before.len() - 2].span().byte_range().start;
            tests.push((start..name.span().byte_range().end, text.value()));
        }
    }
    tests
}
