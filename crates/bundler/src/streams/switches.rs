//! The conditions that are settled before a judge runs anything.

use crate::cfg::{self, Features};
use crate::syntax::leading_attributes;
use crate::tokens::word;
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Item, Lit, UnOp};

pub struct Switches {
    cfgs: BTreeMap<String, bool>,
    /// Such as `const DEBUG: bool = false`. It is `None` if two of one name differ.
    constants: BTreeMap<String, Option<bool>>,
}

impl Switches {
    /// Debug assertions are off, and the `cfg`s in `set` are on. Any other may be either.
    pub fn of(file: &syn::File, set: &BTreeSet<String>) -> Self {
        let on = set.iter().map(|name| (name.clone(), true));
        let cfgs = on.chain([("debug_assertions".into(), false)]).collect();
        let mut switches = Switches { cfgs, constants: BTreeMap::new() };
        switches.visit_file(file);
        switches
    }

    /// Whether a `#[cfg]` leaves `node` out.
    pub fn excludes(&self, node: &impl ToTokens) -> bool {
        let attributes = leading_attributes(node);
        let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        conditions.any(|condition| self.holds(condition.meta.to_token_stream()) == Some(false))
    }

    /// The value of an `if`'s `condition`, if that is known.
    pub fn value(&self, condition: &Expr) -> Option<bool> {
        match condition {
            Expr::Lit(syn::ExprLit { lit: Lit::Bool(value), .. }) => Some(value.value),
            Expr::Macro(call) if call.mac.path.is_ident("cfg") => {
                self.holds(call.mac.tokens.clone())
            }
            Expr::Path(name) => *self.constants.get(&word(&name.path.segments.last()?.ident))?,
            Expr::Paren(inner) => self.value(&inner.expr),
            Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => Some(!self.value(&not.expr)?),
            Expr::Binary(and) if matches!(and.op, BinOp::And(_)) => {
                let sides = [self.value(&and.left), self.value(&and.right)];
                sides.contains(&Some(false)).then_some(false)
            }
            _ => None,
        }
    }

    fn holds(&self, predicate: TokenStream) -> Option<bool> {
        // The tests of the features that are on have been replaced.
        cfg::holds(&Vec::from_iter(predicate), &Features::new(), &self.cfgs)
    }
}

impl Visit<'_> for Switches {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Const(constant) if !self.excludes(item) => {
                let value = self.value(&constant.expr);
                let known = self.constants.entry(word(&constant.ident)).or_insert(value);
                *known = known.filter(|_| *known == value);
            }
            _ => visit::visit_item(self, item),
        }
    }
}
