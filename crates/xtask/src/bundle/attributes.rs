//! What the attributes of an item mean for a bundle.

use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// The outer attributes of `node`, an item of any kind.
pub fn leading(node: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<proc_macro2::TokenStream>()?;
        Ok(attributes)
    };
    leading.parse2(node.to_token_stream()).unwrap_or_default()
}

/// Whether `node` is only built for tests.
pub fn is_for_tests(node: &impl ToTokens) -> bool {
    any_is_for_tests(&leading(node))
}

/// Whether one of `attributes` keeps its owner out of every build but tests.
pub fn any_is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let path = attribute.path();
        path.is_ident("test") || path.is_ident("cfg") && holds(&attribute.meta) == Some(false)
    })
}

/// The value of a `cfg` predicate outside tests, or `None` if the judge decides it.
fn holds(predicate: &Meta) -> Option<bool> {
    let name = predicate.path().get_ident()?.to_string();
    let Meta::List(list) = predicate else {
        return ["test", "doctest"].contains(&name.as_str()).then_some(false);
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let values: Vec<_> = parts.iter().map(holds).collect();
    // One false part settles `all`, and one true part settles `any`.
    let settled_by = |value| match values.contains(&Some(value)) {
        true => Some(value),
        false => (!values.contains(&None)).then_some(!value),
    };
    match name.as_str() {
        "cfg" | "all" => settled_by(false),
        "any" => settled_by(true),
        "not" => settled_by(false).map(|value| !value),
        _ => None,
    }
}

/// The file or folder that a `#[path = "..."]` among `attributes` names.
pub fn path(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
