//! Helpers that inspect syntax trees.

use crate::tokens::word;
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Generics, Item, Type, UseTree, Visibility};

pub fn names(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| word(&segment.ident)).collect()
}

pub fn is_std(path: &[String]) -> bool {
    path.first().is_some_and(|first| ["std", "core", "alloc"].contains(&first.as_str()))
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
        Item::ExternCrate(item) => item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias),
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

/// The attributes and the visibility of an item which declares or imports a module or a type.
pub fn head_of(item: &Item) -> (&[Attribute], &Visibility) {
    match item {
        Item::Enum(item) => (&item.attrs, &item.vis),
        Item::ExternCrate(item) => (&item.attrs, &item.vis),
        Item::Mod(item) => (&item.attrs, &item.vis),
        Item::Struct(item) => (&item.attrs, &item.vis),
        Item::Trait(item) => (&item.attrs, &item.vis),
        Item::Type(item) => (&item.attrs, &item.vis),
        Item::Union(item) => (&item.attrs, &item.vis),
        Item::Use(item) => (&item.attrs, &item.vis),
        _ => (&[], &Visibility::Inherited),
    }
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
    /// The segments of its path, without a final `self` or `*`.
    pub path: Vec<&'a Ident>,
    /// The name that it binds, or `None` for a `*`.
    pub binding: Option<String>,
    pub tree: &'a UseTree,
}

impl<'a> Leaf<'a> {
    pub fn all(tree: &'a UseTree) -> Vec<Self> {
        let leaf = |last: &'a Ident, rename: Option<&Ident>| {
            let path = if last == "self" { vec![] } else { vec![last] };
            vec![Leaf { path, binding: Some(word(rename.unwrap_or(last))), tree }]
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
                        leaf.binding = Some(word(&step.ident));
                    }
                }
                leaves
            }
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.path.iter().map(|ident| word(ident)).collect()
    }

    pub fn last(&self) -> String {
        self.path.last().map(|ident| word(ident)).unwrap_or_default()
    }
}
