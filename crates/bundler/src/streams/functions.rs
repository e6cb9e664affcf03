//! The code that can be called, by name. A macro's rule counts as a function.

use super::switches::Switches;
use crate::syntax::{self, Leaf, name_of, outermost_path};
use crate::tokens::{self, InContext, is, range, word};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Block, Expr, FnArg, Item, Pat, Signature, Stmt, Token};

/// What each name from [`variable_of`] starts with.
pub const VARIABLE: &str = "variable_of_";

#[derive(Default)]
pub struct Function {
    /// Its place in the text, which tells it from every other.
    pub id: usize,
    /// The name of each, if it has one. `self` is among them.
    pub parameters: Vec<Option<String>>,
    pub body: Vec<Stmt>,
    /// The type whose inherent `impl` it is in.
    owner: Option<String>,
    is_free: bool,
}

impl Function {
    pub fn of_closure(closure: &syn::ExprClosure) -> Rc<Self> {
        Rc::new(Function {
            id: range(closure).start,
            parameters: closure.inputs.iter().map(name_in).collect(),
            body: vec![Stmt::Expr((*closure.body).clone(), None)],
            ..Function::default()
        })
    }

    pub fn is_of_trait(&self) -> bool {
        !self.is_free && self.owner.is_none()
    }

    /// The code that `call` hands to a macro.
    pub fn of_arguments(call: &syn::Macro) -> Rc<Self> {
        let (id, body) = (range(&call.bang_token).start, statements(call.tokens.clone()));
        Rc::new(Function { id, body, ..Function::default() })
    }
}

#[derive(Default)]
pub struct Functions {
    functions: BTreeMap<String, Vec<Rc<Function>>>,
    macros: BTreeMap<String, Vec<Rc<Function>>>,
    /// What each name that an `as` or a `type` makes stands for.
    originals: BTreeMap<String, String>,
    /// The types and the traits that are declared.
    pub types: BTreeSet<String>,
    /// The words in the type of each field.
    pub fields: BTreeMap<String, BTreeSet<String>>,
    /// The methods in each `impl` of a trait, with the trait's name.
    of_traits: Vec<(String, Rc<Function>)>,
}

impl Functions {
    pub fn of(file: &syn::File, switches: &Switches) -> Self {
        let mut collector = Collector { found: Functions::default(), switches };
        collector.visit_file(file);
        collector.found
    }

    /// The last name of `path`, and the one before that, without their aliases.
    pub fn last_names(&self, path: &syn::Path) -> (String, Option<String>) {
        let original = |name: String| self.originals.get(&name).cloned().unwrap_or(name);
        let mut names = syntax::names(path).into_iter().rev().map(original);
        (names.next().unwrap_or_default(), names.next())
    }

    /// All that `parent::name` may mean.
    pub fn at_path(&self, name: &str, parent: Option<&str>) -> Vec<Rc<Function>> {
        let of_type = parent.filter(|parent| parent.starts_with(char::is_uppercase));
        self.named(name, |function| match (of_type, &function.owner) {
            (None, _) => {
                function.is_free && parent.is_none_or(|it| !["io", "process"].contains(&it))
            }
            (Some(of_type), Some(owner)) => of_type == owner || of_type == "Self",
            (Some(_), None) => function.is_of_trait(),
        })
    }

    /// All that `.name()` may mean.
    pub fn methods(&self, name: &str) -> Vec<Rc<Function>> {
        self.named(name, |function| function.parameters.first() == Some(&Some("self".into())))
    }

    /// Each rule of each macro of this `name`.
    pub fn rules(&self, name: &str) -> &[Rc<Function>] {
        self.macros.get(name).map_or(&[], Vec::as_slice)
    }

    /// The methods of traits from elsewhere, such as `Drop`, which are called without a mention.
    pub fn implicit(&self) -> impl Iterator<Item = &Rc<Function>> {
        self.of_traits.iter().filter(|(name, _)| !self.types.contains(name)).map(|(_, it)| it)
    }

    fn named(&self, name: &str, fits: impl Fn(&Function) -> bool) -> Vec<Rc<Function>> {
        self.functions.get(name).into_iter().flatten().filter(|it| fits(it)).cloned().collect()
    }
}

struct Collector<'a> {
    found: Functions,
    switches: &'a Switches,
}

impl Collector<'_> {
    fn add(&mut self, head: &Signature, body: &Block, kind: Function) -> Rc<Function> {
        let name = |parameter: &FnArg| match parameter {
            FnArg::Receiver(_) => Some("self".into()),
            FnArg::Typed(typed) => name_in(&typed.pat),
        };
        let (id, parameters) = (range(&head.ident).start, head.inputs.iter().map(name).collect());
        let function = Rc::new(Function { id, parameters, body: body.stmts.clone(), ..kind });
        self.found.functions.entry(word(&head.ident)).or_default().push(function.clone());
        function
    }

    fn add_impl(&mut self, block: &syn::ItemImpl) {
        let of_trait = block.trait_.as_ref().and_then(|(path, _)| syntax::names(path).pop());
        let owner = outermost_path(&block.self_ty, &block.generics).and_then(|mut it| it.pop());
        let owner = owner.filter(|_| of_trait.is_none());
        for member in block.items.iter().filter(|member| !self.switches.excludes(member)) {
            let syn::ImplItem::Fn(method) = member else { continue };
            let kind = Function { owner: owner.clone(), ..Function::default() };
            let method = self.add(&method.sig, &method.block, kind);
            self.found.of_traits.extend(of_trait.clone().map(|name| (name, method)));
        }
    }

    fn add_macro(&mut self, name: String, definition: &syn::Macro) {
        let tokens = Vec::from_iter(definition.tokens.clone());
        for body in tokens.split(|token| is(token, ";")).filter_map(|rule| rule.get(3)) {
            let body_code = expanded(tokens::inside(body), &variable_of(&name));
            let rule = Function {
                id: range(body).start,
                body: statements(body_code),
                ..Function::default()
            };
            // A macro may declare functions too.
            rule.body.iter().for_each(|statement| self.visit_stmt(statement));
            self.found.macros.entry(name.clone()).or_default().push(Rc::new(rule));
        }
    }
}

impl Visit<'_> for Collector<'_> {
    fn visit_item(&mut self, item: &Item) {
        if self.switches.excludes(item) {
            return;
        }
        let name = name_of(item).unwrap_or_default();
        match item {
            Item::Fn(free) => {
                self.add(&free.sig, &free.block, Function { is_free: true, ..Function::default() });
            }
            Item::Impl(block) => self.add_impl(block),
            Item::Macro(definition) if !name.is_empty() => self.add_macro(name, &definition.mac),
            Item::Struct(_) | Item::Enum(_) | Item::Trait(_) => drop(self.found.types.insert(name)),
            Item::Type(alias) => {
                let original =
                    outermost_path(&alias.ty, &alias.generics).and_then(|mut it| it.pop());
                self.found.originals.extend(original.map(|original| (name, original)));
            }
            Item::Use(import) => {
                let leaves = Leaf::all(&import.tree).into_iter();
                let names = leaves.filter_map(|leaf| Some((leaf.binding.clone()?, leaf.last())));
                self.found.originals.extend(names.filter(|(alias, original)| alias != original));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        if let Some(body) = &method.default {
            self.add(&method.sig, body, Function::default());
            self.visit_block(body);
        }
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if let Some(name) = &field.ident {
            let words = tokens::words(field.ty.to_token_stream());
            self.found.fields.entry(word(name)).or_default().extend(words);
        }
    }
}

/// The one name that `pattern` binds, if it is that simple.
pub fn name_in(pattern: &Pat) -> Option<String> {
    match pattern {
        Pat::Ident(binding) => Some(word(&binding.ident)),
        Pat::Type(typed) => name_in(&typed.pat),
        _ => None,
    }
}

/// What stands for each `$name` in the rules of a macro.
pub fn variable_of(macro_name: &str) -> String {
    format!("{VARIABLE}{macro_name}")
}

/// The body of a rule with each repetition once, and `variable` for each `$name`.
fn expanded(code: TokenStream, variable: &str) -> TokenStream {
    let mut plain = TokenStream::new();
    let mut rest = code.into_iter();
    while let Some(token) = rest.next() {
        plain.extend(match token {
            dollar if is(&dollar, "$") => match rest.next() {
                Some(TokenTree::Group(repeated)) => {
                    rest.find(|token| ["*", "+", "?"].iter().any(|times| is(token, times)));
                    expanded(repeated.stream(), variable)
                }
                _ => Ident::new(variable, dollar.span()).into_token_stream(),
            },
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), expanded(group.stream(), variable))
                    .into_token_stream()
            }
            other => other.into(),
        });
    }
    plain
}

/// `code` as statements. If it is no Rust, they are its calls, its names and its blocks, in order.
fn statements(code: TokenStream) -> Vec<Stmt> {
    let as_statement = |value| Stmt::Expr(value, None);
    if let Ok(values) = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(code.clone()) {
        return values.into_iter().map(as_statement).collect();
    }
    Block::parse_within.parse2(code.clone()).unwrap_or_else(|_| {
        let part = |at: InContext| {
            let name = at.token;
            let value = match name {
                TokenTree::Group(group) => return statements(group.stream()),
                _ if at.is_macro_call() => quote!(#name!()),
                _ if at.is_function_call() => quote!(#name()),
                _ => quote!(#name),
            };
            Vec::from_iter(syn::parse2(value).map(as_statement))
        };
        InContext::each(&Vec::from_iter(code)).flat_map(part).collect()
    })
}
