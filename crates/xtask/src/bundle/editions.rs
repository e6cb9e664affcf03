//! One file has one edition, and a library may have been written in another.

use super::JudgeCrates;
use super::crates::Graph;
use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::{rustc, succeed};
use std::ops::RangeInclusive;
use syn::spanned::Spanned;

/// A lint that finds code whose meaning changes with an edition.
struct Change {
    lint: &'static str,
    edition: Edition,
    /// Whether values change, and not only the order of drops.
    alters_values: bool,
}

const CHANGES: [Change; 5] = [
    Change { lint: "array_into_iter", edition: Edition::E2021, alters_values: true },
    Change {
        lint: "rust_2021_incompatible_closure_captures",
        edition: Edition::E2021,
        alters_values: false,
    },
    Change { lint: "boxed_slice_into_iter", edition: Edition::E2024, alters_values: true },
    Change { lint: "if_let_rescope", edition: Edition::E2024, alters_values: false },
    Change { lint: "tail_expr_drop_order", edition: Edition::E2024, alters_values: false },
];

/// Refuses a library in `modules` that would give other values in the solver's edition, and
/// returns warnings for those that could drop values in another order.
pub fn compare(graph: &Graph, modules: &str, crates: &JudgeCrates) -> Result<Vec<String>> {
    let ours = graph.main.target.edition;
    let mut warnings = Vec::new();
    // The I/O library is tested in every edition.
    for library in graph.libraries.iter().filter(|library| library.twin().is_none()) {
        let theirs = library.target.edition;
        let older = theirs.min(ours);
        let is_between =
            |change: &&Change| older < change.edition && change.edition <= theirs.max(ours);
        let changes: Vec<_> = CHANGES.iter().filter(is_between).collect();
        if changes.is_empty() {
            continue;
        }
        let Some(lines) = lines_of(&library.name(), modules)? else { continue };
        let name = &library.package.name;
        let advice = |what: &str| {
            format!(
                "{name} is of edition {theirs} and the solver of {ours}, {what}: give them one edition"
            )
        };
        let Ok(messages) = lint(modules, older, &changes, crates) else {
            warnings.push(advice("and they could not be compared"));
            continue;
        };
        for found in messages.lines().flat_map(serde_json::from_str::<Diagnostic>) {
            let lint = found.code.map(|code| code.code).unwrap_or_default();
            let change = changes.iter().find(|change| change.lint == lint);
            let span =
                found.spans.iter().find(|span| span.is_primary && lines.contains(&span.line_start));
            let Some((change, span)) = change.zip(span) else { continue };
            let code = span.text.first().map_or("", |line| line.text.trim());
            ensure!(!change.alters_values, advice(&format!("where `{code}` means something else")));
            warnings.push(advice(&format!("where `{code}` drops in another order")));
        }
    }
    Ok(warnings)
}

fn lines_of(library: &str, modules: &str) -> Result<Option<RangeInclusive<usize>>> {
    let is_it = |name: String| name == library || name == format!("{library}_library");
    let items = syn::parse_str::<syn::File>(modules)?.items;
    let module = items.iter().find(|item| super::tokens::name_of(item).is_some_and(is_it));
    Ok(module.map(|module| module.span().start().line..=module.span().end().line))
}

fn lint(code: &str, edition: Edition, changes: &[&Change], crates: &JudgeCrates) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let source = scratch.path().join("libraries.rs");
    std::fs::write(&source, format!("{code}\nextern crate alloc;\nextern crate core;"))?;
    let flags = format!("--edition {edition} --crate-type lib --emit metadata --error-format json");
    let mut command = rustc("rustc", &flags, &source, &scratch.path().join("output"));
    command.args(changes.iter().flat_map(|change| ["--force-warn", change.lint]));
    succeed(command.args(crates.flags()))
}
