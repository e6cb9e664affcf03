//! `just new` on a solver that exists: adds a checker or an interactor to it.

use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, ensure};
use judge::terminal::say;
use judge::{Problem, Protocol, files};
use std::fs;

const TABLE: &str = "[package.metadata.judge]";

/// Writes `template` as the solver's `role`, and names it in the manifest.
pub fn add(workspace: &Workspace, solver: &Solver, role: &str, template: &str) -> Result<()> {
    let program = solver.folder.join(format!("{role}.rs"));
    let manifest = solver.package.manifest_path.as_std_path();
    let text = with_key(solver, role)
        .with_context(|| format!("cannot add the {role}; nothing was changed"))?;
    let shown = workspace.relative(&program);
    if program.symlink_metadata().is_ok() {
        files::save(&[(manifest, text)])?;
        return say(format!(
            "{shown} was already there, and is now the {role} of {}.",
            solver.name
        ));
    }
    files::save(&[(program.as_path(), template), (manifest, &text)])?;
    say(format!("Added {shown}. It is written for another problem: fill it in."))?;
    if role == "interactor" {
        say(format!(
            "Each input in fixtures/{}/ is now read by the interactor, not by the solver.",
            solver.name
        ))?;
    }
    Ok(())
}

/// The manifest with one more line, right below the heading of the table.
fn with_key(solver: &Solver, role: &str) -> Result<String> {
    ensure!(
        solver.problem.protocol == Protocol::Testlib,
        "the template follows the testlib protocol, and this solver Kattis's"
    );
    let key = format!("{role} = \"{role}.rs\"");
    let old = fs::read_to_string(&solver.package.manifest_path)?;
    let mut new = String::new();
    for line in old.split_inclusive('\n') {
        new += line;
        if line.trim_start().starts_with(TABLE) {
            new.extend([key.as_str(), if line.ends_with("\r\n") { "\r\n" } else { "\n" }]);
        }
    }
    ensure!(new != old, "Cargo.toml has no line {TABLE}, so add {key} yourself");
    Problem::parse(&new)?;
    Ok(new)
}
