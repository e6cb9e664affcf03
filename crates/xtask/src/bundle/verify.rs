//! What the compiler has to confirm of a bundle.

use super::JudgeCrates;
use super::compose::Bundle;
use super::crates::Graph;
use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::{rustc, succeed};
use std::path::Path;

/// Lints that find code which means one thing in one edition and another in a later one.
const CHANGED_VALUES: [&str; 2] = ["array_into_iter", "boxed_slice_into_iter"];
const CHANGED_DROPS: [&str; 3] =
    ["rust_2021_incompatible_closure_captures", "if_let_rescope", "tail_expr_drop_order"];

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
        let lints =
            CHANGED_VALUES.iter().chain(&CHANGED_DROPS).map(|lint| format!(" --force-warn {lint}"));
        let flags = format!("--edition {} --crate-type lib --error-format json", theirs.min(ours));
        let name = &library.package.name;
        let mismatch = format!("{name} is of edition {theirs} and the solver of {ours}");
        let Ok(messages) =
            check(&bundle.libraries, "libraries.rs", &(flags + &lints.collect::<String>()), crates)
        else {
            warnings.push(format!(
                "{mismatch}, and the two could not be compared: give them one edition"
            ));
            continue;
        };
        for found in messages.lines().flat_map(serde_json::from_str::<Diagnostic>) {
            let Some(span) = found.spans.iter().find(|span| span.is_primary) else { continue };
            let lint = found.code.as_ref().map_or("", |code| &code.code);
            // Each lint is about one change of edition.
            let change = if ["array_into_iter", CHANGED_DROPS[0]].contains(&lint) {
                Edition::E2021
            } else {
                Edition::E2024
            };
            if !lines.contains(&span.line_start) || theirs.max(ours) < change {
                continue;
            }
            let code = span.text.first().map_or("", |line| line.text.trim());
            if CHANGED_VALUES.contains(&lint) {
                bail!("{mismatch}, where `{code}` means something else: give them one edition");
            } else if CHANGED_DROPS.contains(&lint) {
                warnings.push(format!(
                    "{mismatch}, where `{code}` drops in another order: give them one edition"
                ));
            }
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
