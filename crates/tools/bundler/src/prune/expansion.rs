//! Estimates what some tokens or a macro call can add to a program, without expanding any macro.

use crate::outline::{Kind, Outline, ScopeId};
use crate::syntax;
use crate::tokens::{self, InContext, is, words};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::ItemImpl;

/// The identifier that replaces each `$name` in the head of an `impl`, so that the head can be
/// parsed.
pub const METAVARIABLE: &str = "Metavariable";
const TYPE_KEYWORDS: [&str; 4] = ["struct", "enum", "union", "trait"];
const OTHER_KEYWORDS: [&str; 8] =
    ["fn", "const", "static", "type", "mod", "use", "extern", "macro_rules"];
/// Attributes that put an item to use without a mention.
const LINKING_ATTRIBUTES: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

#[derive(Default)]
pub struct Expansion {
    /// The head of each `impl` in the expansion, except for types that the expansion itself
    /// declares.
    pub impls: Vec<ItemImpl>,
    /// The words that a metavariable may stand for.
    pub arguments: BTreeSet<String>,
    /// The identifiers in the expansion's own `use`s. They must not be looked up in the enclosing
    /// module.
    pub imported: BTreeSet<String>,
    /// Whether one of those `use`s is a glob, which may import any name.
    pub has_glob: bool,
    /// The names of the types that the expansion declares. A name may be a metavariable.
    own_types: BTreeSet<String>,
    pub declares_types: bool,
    /// Whether the expansion declares any named item outside its `impl`s.
    pub declares_names: bool,
    /// Whether the expansion may affect the program in some other way than through a name or
    /// `impls`.
    pub is_always_needed: bool,
}

impl Expansion {
    pub fn of_code(code: TokenStream) -> Self {
        let mut expansion = Expansion::default();
        expansion.add(code);
        expansion
    }

    /// Everything that any rule of the called macro could generate, including through the macros
    /// that it calls.
    pub fn of_call(call: &syn::Macro, outline: &Outline, scope: ScopeId) -> Self {
        let mut expansion =
            Expansion { arguments: words(call.tokens.clone()), ..Expansion::default() };
        let name = syntax::names(&call.path).pop().unwrap_or_default();
        expansion.is_always_needed =
            name != "thread_local" && definitions(&name, outline, scope).is_empty();
        let mut pending = expansion.add_with_calls(call.tokens.clone());
        pending.push(name);
        let mut seen = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if seen.insert(name.clone()) {
                for rule in definitions(&name, outline, scope).into_iter().flat_map(rules) {
                    let body = rule.get(3).map(tokens::inside).unwrap_or_default();
                    pending.extend(expansion.add_with_calls(body));
                }
            }
        }
        expansion
    }

    /// The names of the types that the expansion may declare or import.
    pub fn type_names(&self) -> Vec<String> {
        if self.own_types.is_empty() && self.imported.is_empty() {
            return Vec::new();
        }
        self.own_types.iter().chain(&self.imported).chain(&self.arguments).cloned().collect()
    }

    /// Adds `code`, and returns the names of the macros that it may call.
    fn add_with_calls(&mut self, code: TokenStream) -> Vec<String> {
        let mut called = Vec::new();
        tokens::walk(code.clone(), &mut |at| {
            if at.is_macro_call() {
                called.extend(at.word());
                self.arguments.extend(words(tokens::inside(&at.after[1])));
            } else if at.follows(&["$"]) && at.precedes(&["!"]) {
                called.extend(self.arguments.iter().cloned());
            }
        });
        self.add(code);
        called
    }

    fn add(&mut self, code: TokenStream) {
        let mut own_types = BTreeSet::new();
        tokens::walk(code.clone(), &mut |at| {
            let declares = |keyword| at.follows(&[keyword]) || at.follows(&[keyword, "$"]);
            if TYPE_KEYWORDS.into_iter().any(declares) {
                own_types.extend(at.word());
            }
            if is(at.token, "use") {
                let import = at.after.iter().take_while(|token| !is(token, ";"));
                let import: TokenStream = import.cloned().collect();
                self.has_glob |= import.to_string().contains('*');
                self.imported.extend(words(import));
            }
            if at.follows(&["#"]) {
                let attribute = words(tokens::inside(at.token));
                self.is_always_needed |=
                    LINKING_ATTRIBUTES.iter().any(|&word| attribute.contains(word));
            }
        });
        self.own_types.extend(own_types.iter().cloned());
        let mut heads = Vec::new();
        self.find_items(code, false, &mut heads);
        for head in heads.into_iter().filter(|head| words(head.clone()).is_disjoint(&own_types)) {
            let head = without_metavariables(head);
            match syn::parse2(quote::quote!(#head {})) {
                Ok(head) => self.impls.push(head),
                Err(_) => self.is_always_needed = true,
            }
        }
    }

    fn find_items(&mut self, code: TokenStream, in_impl: bool, heads: &mut Vec<TokenStream>) {
        let code = Vec::from_iter(code);
        let mut impl_end = 0;
        for (index, at) in InContext::each(&code).enumerate() {
            if starts_impl(at)
                && let Some(len) = at.after.iter().position(tokens::is_braced)
            {
                heads.push(code[index..=index + len].iter().cloned().collect());
                impl_end = index + len + 2;
            }
            let in_impl = in_impl || index < impl_end;
            if let TokenTree::Group(group) = at.token {
                self.find_items(group.stream(), in_impl, heads);
            } else if !in_impl {
                let is_one_of = |keywords: &[&str]| keywords.iter().any(|word| is(at.token, word));
                self.declares_types |= is_one_of(&TYPE_KEYWORDS);
                self.declares_names |= is_one_of(&TYPE_KEYWORDS) || is_one_of(&OTHER_KEYWORDS);
            }
        }
    }
}

/// Whether this is the `impl` of an item, and not of a type such as `impl Iterator`.
fn starts_impl(at: InContext) -> bool {
    let is_in_type = [":", ">", "&", "<", ",", "mut", "="].iter().any(|&word| at.follows(&[word]));
    let follows_lifetime = matches!(at.before, [.., tick, _] if is(tick, "'"));
    is(at.token, "impl") && !is_in_type && !follows_lifetime
}

/// The rules of each macro that `name` may mean. One that `scope` defines hides the others.
fn definitions<'a>(name: &str, outline: &'a Outline, scope: ScopeId) -> Vec<&'a TokenStream> {
    let imports = outline.bindings().filter(|binding| binding.name == name);
    let originals: Vec<_> = imports
        .filter_map(|binding| match &binding.kind {
            Kind::Import(path) => path.last(),
            _ => None,
        })
        .collect();
    let mut all: Vec<_> = outline
        .macros
        .iter()
        .filter(|it| it.name == name || originals.contains(&&it.name))
        .collect();
    let is_local = |place: usize| outline.around(place).any(|it| it.id == scope);
    if all.iter().any(|definition| is_local(definition.place)) {
        all.retain(|definition| is_local(definition.place));
    }
    all.into_iter().map(|definition| &definition.rules).collect()
}

/// Each rule of a `macro_rules!`: its pattern, `=`, `>`, its body, and any `;`.
pub fn rules(definition: &TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = Vec::from_iter(definition.clone());
    tokens.split_inclusive(|token| is(token, ";")).map(<[_]>::to_vec).collect()
}

/// The literal words of a `pattern`, outside its variables and repetitions. The rule cannot
/// match unless they are all mentioned.
pub fn required_words(pattern: &TokenTree) -> Vec<String> {
    let tokens = Vec::from_iter(tokens::inside(pattern));
    let is_variable = |at: &InContext| match at.before {
        [.., dollar] if is(dollar, "$") => true,
        // The kind of a variable, or the separator of a repetition.
        [.., dollar, _, colon] if is(dollar, "$") && is(colon, ":") => true,
        [.., dollar, TokenTree::Group(_)] => is(dollar, "$"),
        _ => false,
    };
    let literals = InContext::each(&tokens).filter(|at| !is_variable(at));
    literals.flat_map(|at| at.word().into_iter().chain(required_words(at.token))).collect()
}

/// `code` in a form that can be parsed: with no repetitions, and a word for each `$name`.
fn without_metavariables(code: TokenStream) -> TokenStream {
    let mut plain = Vec::new();
    let mut rest = code.into_iter().peekable();
    while let Some(token) = rest.next() {
        match token {
            dollar if is(&dollar, "$") => match rest.next() {
                Some(TokenTree::Group(_)) => {
                    rest.find(|token| ["*", "+", "?"].iter().any(|times| is(token, times)));
                    // It may have been the first of several bounds.
                    rest.next_if(|token| is(token, "+"));
                }
                Some(keyword) if is(&keyword, "crate") => plain.push(keyword),
                _ => plain.push(Ident::new(METAVARIABLE, dollar.span()).into()),
            },
            TokenTree::Group(group) => {
                plain.push(
                    Group::new(group.delimiter(), without_metavariables(group.stream())).into(),
                );
            }
            other => plain.push(other),
        }
    }
    plain.into_iter().collect()
}
