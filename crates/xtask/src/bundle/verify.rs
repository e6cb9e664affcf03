//! What the compiler has to confirm of a bundle.

use super::JudgeCrates;
use super::compose::Bundle;
use super::crates::Graph;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::{rustc, succeed};
use std::path::Path;

/// Lints that find code whose meaning changes, each with the edition that changes it, and
/// whether it changes values or only the order of drops.
const CHANGES: [(&str, Edition, bool); 5] = [
    ("array_into_iter", Edition::E2021, true),
    ("rust_2021_incompatible_closure_captures", Edition::E2021, false),
    ("boxed_slice_into_iter", Edition::E2024, true),
    ("if_let_rescope", Edition::E2024, false),
    ("tail_expr_drop_order", Edition::E2024, false),
];

/// Checks that `text`, which is meant for `path`, is a sound program.
pub fn compiles(text: &str, path: &Path, edition: Edition, crates: &JudgeCrates) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let checked = check(text, &name, &format!("--edition {edition} --allow warnings"), crates);
    checked.map(drop).with_context(|| format!("{name} would fail in rustc --edition {edition}"))
}

/// One file has one edition. This refuses a library that would give other values in the
/// solver's, and returns warnings for those that could drop values in another order.
pub fn editions_agree(graph: &Graph, bundle: &Bundle, crates: &JudgeCrates) -> Result<Vec<String>> {
    let (ours, mut warnings) = (graph.main.target.edition, Vec::new());
    // The I/O library is tested in every edition.
    for library in graph.libraries.iter().filter(|library| library.twin().is_none()) {
        let theirs = library.target.edition;
        let Some(lines) = bundle.lines_of(library).filter(|_| theirs != ours) else { continue };
        let (older, newer, name) = (theirs.min(ours), theirs.max(ours), &library.package.name);
        let advice = |what: &str| {
            format!(
                "{name} is of edition {theirs} and the solver of {ours}, {what}: give them one edition"
            )
        };
        let changes =
            CHANGES.iter().filter(|(_, edition, _)| older < *edition && *edition <= newer);
        let lints: String =
            changes.clone().map(|(lint, ..)| format!(" --force-warn {lint}")).collect();
        let flags = format!("--edition {older} --crate-type lib --error-format json{lints}");
        let Ok(messages) = check(&bundle.libraries, "libraries.rs", &flags, crates) else {
            warnings.push(advice("and they could not be compared"));
            continue;
        };
        for found in messages.lines().flat_map(serde_json::from_str::<Diagnostic>) {
            let span =
                found.spans.iter().find(|span| span.is_primary && lines.contains(&span.line_start));
            let change = changes
                .clone()
                .find(|(lint, ..)| found.code.as_ref().is_some_and(|code| code.code == *lint));
            let Some((span, (.., changes_values))) = span.zip(change) else { continue };
            let code = span.text.first().map_or("", |line| line.text.trim());
            ensure!(!changes_values, advice(&format!("where `{code}` means something else")));
            warnings.push(advice(&format!("where `{code}` drops in another order")));
        }
    }
    Ok(warnings)
}

fn check(text: &str, name: &str, flags: &str, crates: &JudgeCrates) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let (source, output) = (scratch.path().join(name), scratch.path().join("output"));
    std::fs::write(&source, text)?;
    succeed(rustc("rustc", flags, &source, &output).arg("--emit=metadata").args(crates.flags()))
}
