//! A `use` takes all that has its name, and in a bundle a module also holds its crate's
//! dependencies. So an import of a function may bring a crate of that name along.

use crate::outline::{Binding, Kind};
use crate::parsed_crate::ParsedCrate;
use crate::prune::Resolver;
use crate::source::Edits;
use std::cell::LazyCell;
use std::collections::BTreeSet;

/// Refuses each such import in `member`, if that crate could then hide something in `all`.
pub fn refuse(member: &ParsedCrate, all: &[ParsedCrate], edits: &mut Edits) {
    let (outline, dependencies) = (&member.outline, member.bundled_dependencies());
    let is_value = |name: &String| {
        all.iter().any(|it| it.outline.values.contains(name) || it.outline.defines_macro(name))
    };
    let none = BTreeSet::new();
    let resolver = LazyCell::new(|| Resolver::new(outline, &none));
    for Binding { name: alias, kind, item, .. } in outline.bindings() {
        let Kind::Import(path) = kind else { continue };
        let [steps @ .., name] = &path[..] else { continue };
        if !dependencies.contains_key(name) || !is_value(name) || steps.is_empty() {
            continue;
        }
        let may_hide = alias != name && dependencies.contains_key(alias)
            || all
                .iter()
                .flat_map(|it| it.outline.bindings())
                .any(|it| it.item != *item && is_type_called(it, alias));
        if may_hide && resolver.lacks_type(outline.module_at(item.start), steps, name) {
            let advice = "give the dependency another name in Cargo.toml";
            edits.refuse(item.start, format!("this would also import the crate {name}: {advice}"));
        }
    }
}

/// Whether `binding` may make `name` stand for a module or a type that was not called so before.
fn is_type_called(binding: &Binding, name: &str) -> bool {
    binding.name == name
        && match &binding.kind {
            Kind::ExternCrate => false,
            Kind::Import(path) => path.last() != Some(&binding.name),
            _ => true,
        }
}
