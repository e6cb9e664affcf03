//! The names that a piece of code mentions.

use crate::bundle::attributes;
use crate::bundle::tokens::{self, At, is, range};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::HashSet;
use std::ops::Range;
use syn::visit::{self, Visit};

/// Stands for a `use ...::*` that could import from any module.
pub const ANY_GLOB: &str = "*";

/// Stands for `use module::*`.
pub fn glob(module: &str) -> String {
    format!("{ANY_GLOB}{module}")
}

/// Every word of `code`, in macros and between the braces of format strings too.
pub fn of(code: &impl ToTokens) -> HashSet<String> {
    outside(code, &[])
}

/// The same for a whole crate, but for its tests, which a judge does not build.
pub fn outside_tests(file: &syn::File) -> HashSet<String> {
    struct Tests(Vec<Range<usize>>);
    impl<'ast> Visit<'ast> for Tests {
        fn visit_item(&mut self, item: &'ast syn::Item) {
            match attributes::is_for_tests(item) {
                true => self.0.push(range(item)),
                false => visit::visit_item(self, item),
            }
        }
    }
    let mut tests = Tests(Vec::new());
    tests.visit_file(file);
    outside(file, &tests.0)
}

fn outside(code: &impl ToTokens, skipped: &[Range<usize>]) -> HashSet<String> {
    let mut words = HashSet::new();
    tokens::walk(code.to_token_stream(), &mut |at| {
        if skipped.iter().any(|range| range.contains(&at.token.span().byte_range().start)) {
            return;
        }
        words.extend(at.word());
        words.extend(glob_at(at));
        if let TokenTree::Literal(literal) = at.token
            && let syn::Lit::Str(text) = syn::Lit::new(literal.clone())
            && !(at.before.len() == 2 && at.follows(&["doc", "="]) && at.after.is_empty())
        {
            let text = text.value();
            let slots = text.split('{').skip(1).flat_map(|rest| rest.split('}').next());
            // A width may follow the flag for zeros, as in `{:0WIDTH$}`.
            let names =
                slots.flat_map(|slot| slot.split(|c: char| !c.is_alphanumeric() && c != '_'));
            words.extend(names.map(|name| name.trim_start_matches('0').to_owned()));
        }
    });
    // These two macros call a method by its name, and it need not be a trait's.
    if words.contains("write") || words.contains("writeln") {
        words.insert("write_fmt".into());
    }
    words
}

/// The glob that starts here, as in `name::*` or `::{a, *}`, unless it is into `std`.
fn glob_at(at: At) -> Option<String> {
    let mut statement =
        at.before.iter().rev().take_while(|token| !is(token, "use") && !is(token, ";"));
    let glob = match at.token {
        TokenTree::Ident(module) if at.precedes(&[":", ":", "*"]) => glob(&module.to_string()),
        TokenTree::Group(group)
            if at.follows_colons() && group.stream().into_iter().any(|token| is(&token, "*")) =>
        {
            ANY_GLOB.into()
        }
        _ => return None,
    };
    (!statement.any(|token| is(token, "std"))).then_some(glob)
}
