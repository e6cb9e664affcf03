//! Conditional compilation. The bundler treats `test` as off, and Cargo features as known. It
//! leaves every other `cfg`, such as `unix`, to the judge's compiler.

use crate::source::Edits;
use crate::tokens::{self, InContext, inside, is, range};
use anyhow::{Result, bail};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::{Attribute, LitStr};

/// The features of one crate that are on.
pub type Features = BTreeSet<String>;

/// Whether one of `attributes` keeps the code that it is on out of every build.
pub fn excludes(attributes: &[Attribute], features: &Features) -> bool {
    attributes.iter().any(|attribute| {
        let is_false = || holds(&contents(attribute), features) == Some(false);
        attribute.path().is_ident("test") || attribute.path().is_ident("cfg") && is_false()
    })
}

/// Whether `attribute` is a `cfg` that is true in every build, and so has no effect.
pub fn always_holds(attribute: &Attribute, features: &Features) -> bool {
    attribute.path().is_ident("cfg") && holds(&contents(attribute), features) == Some(true)
}

/// The value of a `cfg` predicate, or `None` if only the judge's compiler can know it.
fn holds(predicate: &[TokenTree], features: &Features) -> Option<bool> {
    // One false part settles `all`, and one true part settles `any`.
    let settled_by = |value: bool, list| {
        let values: Vec<_> = arguments(list).iter().map(|part| holds(part, features)).collect();
        let if_unsettled = (!values.contains(&None)).then_some(!value);
        if values.contains(&Some(value)) { Some(value) } else { if_unsettled }
    };
    match (predicate.first()?.to_string().as_str(), &predicate[1..]) {
        ("true", []) => Some(true),
        ("false" | "test" | "doctest", []) => Some(false),
        ("feature", [_, name]) => Some(features.contains(&string(name)?)),
        ("cfg" | "all", [list]) => settled_by(false, list),
        ("any", [list]) => settled_by(true, list),
        ("not", [list]) => settled_by(false, list).map(|value| !value),
        _ => None,
    }
}

fn contents(attribute: &Attribute) -> Vec<TokenTree> {
    attribute.meta.to_token_stream().into_iter().collect()
}

fn arguments(list: &TokenTree) -> Vec<Vec<TokenTree>> {
    let tokens = Vec::from_iter(inside(list));
    tokens.split(|token| is(token, ",")).filter(|it| !it.is_empty()).map(<[_]>::to_vec).collect()
}

fn string(token: &TokenTree) -> Option<String> {
    syn::parse2::<LitStr>(token.clone().into()).ok().map(|text| text.value())
}

/// The file or folder that a module's `attributes` name, with or without `cfg_attr`.
pub fn module_path(attributes: &[Attribute], features: &Features) -> Result<Option<String>> {
    let mut paths = attributes.iter().map(|attribute| path_in(&contents(attribute), features));
    paths.find_map(Result::transpose).transpose()
}

fn path_in(attribute: &[TokenTree], features: &Features) -> Result<Option<String>> {
    let arguments = match attribute {
        [name, _, path] if is(name, "path") => return Ok(string(path)),
        [name, list] if is(name, "cfg_attr") => arguments(list),
        _ => return Ok(None),
    };
    let [condition, inner @ ..] = &arguments[..] else { return Ok(None) };
    let path = inner.iter().find_map(|inner| path_in(inner, features).transpose());
    match holds(condition, features) {
        Some(true) => path.transpose(),
        None if path.is_some() => {
            bail!("cfg_attr picks this module's file: write one #[cfg] module for each")
        }
        _ => Ok(None),
    }
}

/// Rewrites each `feature = "x"` in one crate. A judge sets no feature, so a test of a feature that
/// is off can stay as it is. A test of a feature that is on becomes `all()`, which is always true.
pub struct FeatureTests<'a> {
    pub own: &'a Features,
    /// An exported macro sees the features of the crate that calls it.
    pub solver: &'a Features,
}

/// The context of some tokens.
#[derive(Clone, Copy, Default)]
pub struct Within {
    predicate: bool,
    /// Whether the tokens are in the arguments or the rules of a macro, which may turn any of them
    /// into a predicate.
    any_macro: bool,
    exported_macro: bool,
}

impl FeatureTests<'_> {
    pub fn settle(&self, code: TokenStream, within: Within, edits: &mut Edits) {
        let mut is_exported = false;
        for at in InContext::each(&Vec::from_iter(code)) {
            if let TokenTree::Group(group) = at.token {
                let follows_any = |names: [&str; 3]| names.iter().any(|it| at.follows_call_of(it));
                let is_rules = matches!(at.before, [.., word, _, _] if is(word, "macro_rules"));
                is_exported |=
                    at.follows(&["#"]) && tokens::words(group.stream()).contains("macro_export");
                let inner = Within {
                    predicate: follows_any(["cfg", "cfg_attr", "cfg_select"])
                        || within.predicate && follows_any(["all", "any", "not"]),
                    any_macro: within.any_macro || is_rules || at.follows(&["!"]),
                    exported_macro: within.exported_macro
                        || is_rules && std::mem::take(&mut is_exported),
                };
                self.settle(group.stream(), inner, edits);
            } else if is(at.token, "feature") && at.precedes(&["="]) && at.after.len() > 1 {
                self.settle_one(at, within, edits);
            }
        }
    }

    /// Rewrites or refuses the one `feature = VALUE` that starts at `at`.
    fn settle_one(&self, at: InContext, within: Within, edits: &mut Edits) {
        let (start, value) = (range(at.token).start, &at.after[1]);
        let name = string(value);
        let may_be_on = |features: &Features| match &name {
            Some(name) => features.contains(name),
            None => is(value, "$") && !features.is_empty(),
        };
        let is_on = may_be_on(self.own);
        if within.exported_macro && is_on != may_be_on(self.solver) {
            let advice = "set that alike in the solver and in the library";
            edits.refuse(start, format!("this macro tests its caller's feature: {advice}"));
        } else if is_on && within.predicate && name.is_some() {
            edits.replace(start..range(value).end, "all()");
        } else if is_on && within.any_macro && !at.follows(&["let"]) {
            let advice = "write cfg(feature = \"NAME\") in full";
            edits.refuse(start, format!("this test of a feature cannot be settled: {advice}"));
        }
    }
}
