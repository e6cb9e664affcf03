//! Checks libraries whose edition differs from the solver's. A bundle is one file, so it has only
//! one edition.

use super::SuppliedCrates;
use super::graph::{Graph, Member};
use anyhow::{Context, Result, bail};
use bundler::Bundle;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::{build_alone, command};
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

/// The libraries in `bundle` whose edition is not the solver's. io-fast is not listed, since it is
/// valid in every edition.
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

/// Refuses a library in `bundle` that would behave in another way in the solver's edition.
pub fn compare(graph: &Graph, bundle: &Bundle, crates: &SuppliedCrates) -> Result<()> {
    let ours = graph.members[0].edition;
    let libraries = of_other_editions(graph, bundle);
    for theirs in libraries.iter().map(|library| library.edition).collect::<BTreeSet<_>>() {
        let suspects = Vec::from_iter(libraries.iter().filter(|library| library.edition == theirs));
        let (older, newer) = (theirs.min(ours), theirs.max(ours));
        let changes =
            CHANGES.iter().filter(|(_, edition, _)| older < *edition && *edition <= newer);
        let lints: Vec<_> = changes.clone().map(|(lint, ..)| *lint).collect();
        let messages =
            lint(&bundle.libraries.text, older, &lints, crates).ok().with_context(|| {
                format!(
                    "its libraries do not build in edition {older}, and {}",
                    advice(graph, suspects[0])
                )
            })?;
        let finding = |found: Diagnostic| {
            let lint = found.code?.code;
            let (.., effect) = changes.clone().find(|change| change.0 == lint)?;
            let span = found.spans.into_iter().find(|span| span.is_primary)?;
            let place = bundle.libraries.location(span.byte_start as usize)?;
            let library = suspects.iter().find(|it| it.input.name == *place.crate_name)?;
            let code = span.text.first()?.text.trim();
            Some(format!("{place}: `{code}` {effect}, as {}", advice(graph, library)))
        };
        if let Some(text) = messages.lines().flat_map(serde_json::from_str).find_map(finding) {
            bail!(text);
        }
    }
    Ok(())
}

fn lint(code: &str, edition: Edition, lints: &[&str], crates: &SuppliedCrates) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let text = format!("{code}\nextern crate alloc;\nextern crate core;");
    let flags = format!("--edition {edition} --crate-type lib --emit metadata --error-format json");
    let mut rustc = command("rustc", &flags);
    rustc.args(lints.iter().flat_map(|lint| ["--force-warn", lint])).args(&crates.flags);
    Ok(build_alone(&mut rustc, &scratch.path().join("libraries.rs"), &text)?.1)
}
