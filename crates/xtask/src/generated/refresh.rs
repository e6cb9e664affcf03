//! Brings a solver's generated files up to date, or marks them as stale.

use super::graph::Graph;
use super::state::{self, State};
use super::{FileKind, SuppliedCrates, editions};
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use bundler::Bundle;
use judge::terminal::{first_line, warn};
use std::path::PathBuf;

/// Writes the files of `solver` that are not its author's own, and adds the sources to `read`.
/// Gives what could keep them from building, if anything is known to. A `short.rs` that cannot
/// be made does not spoil `submit.rs`.
pub fn refresh(
    workspace: &Workspace,
    solver: &Solver,
    read: &mut Vec<PathBuf>,
) -> Result<Option<String>> {
    if !has_any(solver)? {
        return Ok(None);
    }
    let graph = Graph::of(workspace, solver)?;
    let make = |kind| -> Result<_> {
        let mut sources = Vec::new();
        let bundle =
            if is_authored(solver, kind)? { None } else { graph.bundle(kind, &mut sources)? };
        Ok((bundle, sources))
    };
    let (submit, short) = rayon::join(|| make(FileKind::Submit), || make(FileKind::Short));
    let mut made = vec![(FileKind::Submit, submit?)];
    match short {
        Ok(short) => made.push((FileKind::Short, short)),
        Err(error) => {
            state::mark_stale(&solver.file(FileKind::Short), &first_line(&error))?;
            warn(format!("{} has no usable short.rs: {error:#}", solver.name));
        }
    }
    let first = made.iter().find_map(|(_, (bundle, _))| bundle.as_ref());
    let doubt =
        first.map(|bundle| examine(workspace, solver, &graph, bundle)).transpose()?.flatten();
    let mut written = Vec::new();
    for (kind, (bundle, sources)) in made {
        let (path, text) = (solver.file(kind), bundle.map(|bundle| bundle.text));
        if state::replace(&path, text.as_deref(), &workspace.root)? && text.is_some() {
            written.push(workspace.relative(&path).to_string());
        }
        read.extend(sources);
    }
    if !written.is_empty() {
        eprintln!("refreshed {}", written.join(" and "));
    }
    Ok(doubt)
}

/// Refuses a `bundle` that would be another program, and tells what could keep it from building.
fn examine(
    workspace: &Workspace,
    solver: &Solver,
    graph: &Graph,
    bundle: &Bundle,
) -> Result<Option<String>> {
    if let Some(library) = editions::of_other_editions(graph, bundle).first() {
        editions::compare(graph, bundle, &SuppliedCrates::build(workspace, solver)?)?;
        return Ok(Some(editions::advice(graph, library)));
    }
    Ok(graph
        .missing_dependency(bundle)
        .map(|reason| format!("it may lack an import, since {reason}")))
}

/// What decides the files besides the text of the sources.
pub fn recipe(workspace: &Workspace, solver: &Solver) -> Result<String> {
    let tool = std::env::current_exe()?.metadata()?.modified()?;
    let graph = Graph::of(workspace, solver)?;
    let members: Vec<_> = graph.members.iter().map(|it| (it.package, &it.input)).collect();
    Ok(format!("{:?}", (tool, members)))
}

/// Whether each generated file is what a refresh would write. This starts no compiler.
pub fn are_current(workspace: &Workspace, solver: &Solver) -> Result<bool> {
    for kind in FileKind::ALL {
        let path = solver.file(kind);
        if matches!(State::of(&path)?, State::Generated | State::Stale) {
            let bundle = Graph::of(workspace, solver)?.bundle(kind, &mut Vec::new())?;
            if bundle.map(|bundle| bundle.text) != std::fs::read_to_string(&path).ok() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Makes each generated file of `solver` fail to compile with `reason`.
pub fn mark_stale(solver: &Solver, reason: &str) -> Result<()> {
    FileKind::ALL.into_iter().try_for_each(|kind| state::mark_stale(&solver.file(kind), reason))
}

/// Whether either file is left to be generated.
pub fn has_any(solver: &Solver) -> Result<bool> {
    Ok(!is_authored(solver, FileKind::Submit)? || !is_authored(solver, FileKind::Short)?)
}

/// Whether the file is its author's own.
pub fn is_authored(solver: &Solver, kind: FileKind) -> Result<bool> {
    Ok(State::of(&solver.file(kind))? == State::Authored)
}

/// Whether the file has been made to fail its build.
pub fn is_stale(solver: &Solver, kind: FileKind) -> Result<bool> {
    Ok(State::of(&solver.file(kind))? == State::Stale)
}
