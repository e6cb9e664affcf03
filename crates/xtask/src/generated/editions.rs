//! One file has one edition, and a library may have been written in another.

use super::SuppliedCrates;
use super::graph::{Graph, Member};
use anyhow::{Result, ensure};
use bundler::Bundle;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::{rustc, succeed};
use std::collections::BTreeSet;

const DROPS: &str = "drops in another order";
const MEANS: &str = "means something else";

/// Each lint that finds code whose meaning changes with an edition, and what the code then does.
const CHANGES: [(&str, Edition, &str); 7] = [
    ("keyword_idents_2018", E2018, MEANS),
    ("array_into_iter", E2021, MEANS),
    ("rust_2021_incompatible_closure_captures", E2021, DROPS),
    ("keyword_idents_2024", E2024, MEANS),
    ("boxed_slice_into_iter", E2024, MEANS),
    ("if_let_rescope", E2024, DROPS),
    ("tail_expr_drop_order", E2024, DROPS),
];

/// The libraries in `bundle` whose edition is not the solver's. The I/O library suits them all.
pub fn of_other_editions<'a>(graph: &'a Graph, bundle: &Bundle) -> Vec<&'a Member<'a>> {
    let differs = |it: &&Member| it.edition != graph.members[0].edition && !it.input.is_io;
    let kept = graph.members.iter().filter(|it| bundle.kept_libraries.contains(&it.input.name));
    kept.filter(differs).collect()
}

/// Names the two editions, and says what to do.
pub fn advice(graph: &Graph, library: &Member) -> String {
    let (name, theirs, ours) = (&library.package.name, library.edition, graph.members[0].edition);
    format!("{name} is of edition {theirs} and the solver of {ours}: give them one edition")
}

/// Refuses a library in `bundle` that would mean something else in the solver's edition, and
/// returns warnings for those that could drop values in another order.
pub fn compare(graph: &Graph, bundle: &Bundle, crates: &SuppliedCrates) -> Result<Vec<String>> {
    let ours = graph.members[0].edition;
    let libraries = of_other_editions(graph, bundle);
    let mut warnings = Vec::new();
    for theirs in libraries.iter().map(|library| library.edition).collect::<BTreeSet<_>>() {
        let mut suspects = libraries.iter().filter(|library| library.edition == theirs);
        let (older, newer) = (theirs.min(ours), theirs.max(ours));
        let changes =
            CHANGES.iter().filter(|(_, edition, _)| older < *edition && *edition <= newer);
        let lints: Vec<_> = changes.clone().map(|(lint, ..)| *lint).collect();
        let Ok(messages) = lint(&bundle.libraries.text, older, &lints, crates) else {
            let unchecked = |it: &&Member| {
                format!("its edition could not be checked, and {}", advice(graph, it))
            };
            warnings.extend(suspects.next().map(unchecked));
            continue;
        };
        let finding = |found: Diagnostic| {
            let lint = found.code?.code;
            let (.., effect) = changes.clone().find(|change| change.0 == lint)?;
            let span = found.spans.into_iter().find(|span| span.is_primary)?;
            let place = bundle.libraries.location(span.byte_start as usize)?;
            let library = suspects.clone().find(|it| it.input.name == *place.crate_name)?;
            let code = span.text.first()?.text.trim();
            Some((*effect, format!("{place}: `{code}` {effect}, as {}", advice(graph, library))))
        };
        for (effect, text) in messages.lines().flat_map(serde_json::from_str).filter_map(finding) {
            ensure!(effect == DROPS, text);
            warnings.push(text);
        }
    }
    Ok(warnings)
}

fn lint(code: &str, edition: Edition, lints: &[&str], crates: &SuppliedCrates) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let source = scratch.path().join("libraries.rs");
    std::fs::write(&source, format!("{code}\nextern crate alloc;\nextern crate core;"))?;
    let flags = format!("--edition {edition} --crate-type lib --emit metadata --error-format json");
    let mut command = rustc("rustc", &flags, &source, &scratch.path().join("output"));
    command.args(lints.iter().flat_map(|lint| ["--force-warn", lint]));
    succeed(command.args(crates.flags()))
}
