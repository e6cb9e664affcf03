//! Brings a solver's generated files up to date, or else marks them as stale.

use super::graph::Graph;
use super::state::{self, State};
use super::trial::{self, Trial};
use super::{FileKind, SuppliedCrates, editions};
use crate::cargo::Binary;
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use bundler::Bundle;
use judge::files::{self, Stamp};
use judge::terminal::{first_line, warn};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::SystemTime;

/// What a refresh found. It is kept, and holds until something changes.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Refreshed {
    pub(super) warnings: Vec<String>,
    /// Why `short.rs` is stale, if it is. That does not spoil `submit.rs`.
    pub stale_short: Option<String>,
}

/// Refreshes the files of `solver`, and checks them against its `binary`, or by their types
/// alone if there is none. The error says why `submit.rs` is stale.
pub fn refresh(
    workspace: &Workspace,
    solver: &Solver,
    binary: Option<&Binary>,
) -> Result<Refreshed> {
    if is_authored(solver, FileKind::Submit)? && is_authored(solver, FileKind::Short)? {
        return Ok(Refreshed::default());
    }
    let result = Graph::of(workspace, solver).and_then(|graph| {
        let trial = binary.and_then(|binary| Trial::of(workspace, solver, binary));
        Job { workspace, solver, graph, trial }.run()
    });
    match &result {
        Ok(found) => {
            found.warnings.iter().for_each(|text| warn(format!("{}: {text}", solver.name)))
        }
        Err(error) => {
            for kind in FileKind::ALL {
                state::mark_stale(&kind.path(solver), &first_line(error))?;
            }
        }
    }
    result
}

/// Whether the file is its author's own.
pub fn is_authored(solver: &Solver, kind: FileKind) -> Result<bool> {
    Ok(State::of(&kind.path(solver))? == State::Authored)
}

struct Job<'a> {
    workspace: &'a Workspace,
    solver: &'a Solver,
    graph: Graph<'a>,
    /// What the files can be tried on, if anything.
    trial: Option<Trial<'a>>,
}

impl Job<'_> {
    fn run(mut self) -> Result<Refreshed> {
        let began = SystemTime::now();
        let stamp = self.workspace.cache.join(format!("bundles/{}.json", self.solver.name));
        let cases: Vec<_> = self.trial.iter().flat_map(Trial::files).collect();
        if let Some(found) = Stamp::read(&stamp, &self.recipe(&cases)?) {
            return Ok(found);
        }
        if let Some(trial) = &mut self.trial {
            trial.run_binary()?;
        }
        let (found, sources) = self.make_and_save()?;
        if found.stale_short.is_none() {
            let recipe = self.recipe(&cases)?;
            Stamp::write(&stamp, &recipe, [sources, cases].concat(), began, found.clone())?;
        }
        Ok(found)
    }

    /// What decides the result besides the text of the sources and of the cases. A change to a
    /// generated file calls for a refresh too.
    fn recipe(&self, cases: &[PathBuf]) -> Result<String> {
        let tool = std::env::current_exe()?.metadata()?.modified()?;
        let members: Vec<_> = self.graph.members.iter().map(|it| (it.package, &it.input)).collect();
        let outputs = FileKind::ALL.map(|kind| std::fs::read(kind.path(self.solver)));
        let outputs = files::fingerprint(outputs.into_iter().flatten());
        Ok(format!("{:?}", (tool, members, cases, outputs)))
    }

    /// Returns what it found, and the sources that it read.
    fn make_and_save(&self) -> Result<(Refreshed, Vec<PathBuf>)> {
        let crates = SuppliedCrates::build(self.workspace, self.solver)?;
        let (mut sources, mut short_sources) = (Vec::new(), Vec::new());
        let (submit, short) = rayon::join(
            || self.make(FileKind::Submit, &crates, &mut sources),
            || self.make(FileKind::Short, &crates, &mut short_sources),
        );
        let mut made = vec![(FileKind::Submit, submit?)];
        let mut found = Refreshed::default();
        match short {
            Ok(short) => made.push((FileKind::Short, short)),
            Err(error) => {
                state::mark_stale(&FileKind::Short.path(self.solver), &first_line(&error))?;
                found.warnings.push(format!("it has no usable short.rs: {error:#}"));
                found.stale_short = Some(first_line(&error));
            }
        }
        self.save(&made)?;
        if self.trial.as_ref().is_some_and(Trial::is_empty) {
            let name = &self.solver.name;
            eprintln!("{name} has no quick case, so its files were only type-checked");
        }
        if let Some(first) = made.into_iter().find_map(|(_, bundle)| bundle) {
            found.warnings.extend(first.warnings);
        }
        Ok((found, [sources, short_sources].concat()))
    }

    /// One file that has passed its checks, unless the solver is to have no such generated file.
    fn make(
        &self,
        kind: FileKind,
        crates: &SuppliedCrates,
        sources: &mut Vec<PathBuf>,
    ) -> Result<Option<Bundle>> {
        if is_authored(self.solver, kind)? {
            return Ok(None);
        }
        let Some(mut bundle) = self.graph.bundle(kind, sources)? else { return Ok(None) };
        bundle.warnings.extend(editions::compare(&self.graph, &bundle, crates)?);
        let (edition, trial) = (self.graph.members[0].edition, self.trial.as_ref());
        trial::check(&bundle.text, kind.name(), edition, crates, trial).map_err(|error| {
            match editions::of_other_editions(&self.graph, &bundle).first() {
                Some(library) => error.context(editions::advice(&self.graph, library)),
                None => match self.graph.missing_dependency(&bundle) {
                    Some(reason) => error.context(format!("it may lack an import, since {reason}")),
                    None => error,
                },
            }
        })?;
        Ok(Some(bundle))
    }

    /// Writes each file, or removes it where there is no bundle, and says what it wrote.
    fn save(&self, made: &[(FileKind, Option<Bundle>)]) -> Result<()> {
        let mut written = Vec::new();
        for (kind, bundle) in made {
            let (path, text) = (kind.path(self.solver), bundle.as_ref().map(|it| it.text.as_str()));
            if state::replace(&path, text, &self.workspace.root)? && text.is_some() {
                written.push(self.workspace.relative(&path).to_string());
            }
        }
        if !written.is_empty() {
            eprintln!("refreshed {}", written.join(" and "));
        }
        Ok(())
    }
}
