//! Brings a solver's generated files up to date, or else marks them as stale.

use super::graph::Graph;
use super::state::{self, State};
use super::trial::{self, Trial};
use super::{FileKind, SuppliedCrates, editions};
use crate::cargo::Binary;
use crate::online_judges;
use crate::workspace::{Solver, Workspace};
use anyhow::{Error, Result};
use judge::files::{self, Stamp};
use judge::terminal::warn;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::SystemTime;

/// What a refresh found. It is kept, and holds until something changes.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Refreshed {
    pub(super) warnings: Vec<String>,
    /// Why `short.rs` is stale, if it is. That does not spoil `submit.rs`.
    pub stale_short: Option<String>,
    /// A case that the solver does not pass, as the end of a sentence.
    pub bad_case: Option<String>,
    /// Why the problem's own judge could not build a file, likewise.
    pub judge_faults: Vec<(FileKind, String)>,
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
    let result = Job::start(workspace, solver, binary).and_then(|job| job.run());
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

/// The cause, without the rest of a compiler's message.
pub fn first_line(error: &Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().into()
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
    samples: Option<trial::Samples<'a>>,
}

/// One file, which has passed its checks.
#[derive(Default)]
struct Made {
    /// `None` if the solver is to have no such generated file.
    text: Option<String>,
    warnings: Vec<String>,
    judge_fault: Option<String>,
    sources: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    fn start(
        workspace: &'a Workspace,
        solver: &'a Solver,
        binary: Option<&'a Binary>,
    ) -> Result<Self> {
        let samples = binary.and_then(|binary| trial::Samples::of(workspace, solver, binary));
        Ok(Job { workspace, solver, graph: Graph::of(workspace, solver)?, samples })
    }

    fn run(&self) -> Result<Refreshed> {
        let began = SystemTime::now();
        let stamp = self.workspace.cache.join(format!("bundles/{}.json", self.solver.name));
        if let Some(found) = Stamp::read(&stamp, &self.recipe()?) {
            return Ok(found);
        }
        let (found, mut files) = self.make_and_save()?;
        if found.stale_short.is_none() {
            files.extend(self.case_files());
            Stamp::write(&stamp, &self.recipe()?, files, began, found.clone())?;
        }
        Ok(found)
    }

    fn case_files(&self) -> Vec<PathBuf> {
        self.samples.iter().flat_map(trial::Samples::files).collect()
    }

    /// What decides the result besides the text of the sources and of the cases. A change to a
    /// generated file calls for a refresh too.
    fn recipe(&self) -> Result<String> {
        let tool = std::env::current_exe()?.metadata()?.modified()?;
        let members: Vec<_> = self.graph.members.iter().map(|it| (it.package, &it.input)).collect();
        let outputs = FileKind::ALL.map(|kind| std::fs::read(kind.path(self.solver)));
        let outputs = files::fingerprint(outputs.into_iter().flatten());
        Ok(format!("{:?}", (tool, members, self.case_files(), outputs)))
    }

    /// Returns what it found, and the sources that it read.
    fn make_and_save(&self) -> Result<(Refreshed, Vec<PathBuf>)> {
        let trial = self.samples.as_ref().map(Trial::prepare).transpose()?;
        let crates = SuppliedCrates::build(self.workspace, self.solver)?;
        let make = |kind| self.make(kind, &crates, trial.as_ref());
        let (submit, short) = rayon::join(|| make(FileKind::Submit), || make(FileKind::Short));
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
        if trial.as_ref().is_some_and(Trial::is_empty) {
            eprintln!(
                "{} has no quick case, so its files were only type-checked",
                self.solver.name
            );
        }
        found.bad_case = trial.and_then(|trial| trial.bad_case);
        let fault = |(kind, file): &(FileKind, Made)| Some((*kind, file.judge_fault.clone()?));
        found.judge_faults = made.iter().filter_map(fault).collect();
        let first_file = made.iter().map(|(_, file)| file).find(|file| file.text.is_some());
        found.warnings.extend(first_file.into_iter().flat_map(|file| file.warnings.clone()));
        Ok((found, made.into_iter().flat_map(|(_, file)| file.sources).collect()))
    }

    fn make(&self, kind: FileKind, crates: &SuppliedCrates, trial: Option<&Trial>) -> Result<Made> {
        let mut made = Made::default();
        if is_authored(self.solver, kind)? {
            return Ok(made);
        }
        let Some(bundle) = self.graph.bundle(kind, &mut made.sources)? else { return Ok(made) };
        made.warnings =
            [bundle.warnings.clone(), editions::compare(&self.graph, &bundle, crates)?].concat();
        let edition = self.graph.members[0].edition;
        let (text, name) = (&bundle.text, kind.name());
        let judge = online_judges::of_link(&self.solver.problem.link)?;
        let (checked, judge_fault) = rayon::join(
            || trial::check(text, name, edition, crates, trial),
            || judge.map_or(Ok(None), |judge| trial::fault_on(&judge, text, name, edition, crates)),
        );
        checked.map_err(|error| {
            match editions::of_other_editions(&self.graph, &bundle).first() {
                Some(library) => error.context(editions::advice(&self.graph, library)),
                None => error,
            }
        })?;
        Ok(Made { text: Some(bundle.text), judge_fault: judge_fault?, ..made })
    }

    /// Writes each file, or removes it where it has no text, and says what it wrote.
    fn save(&self, made: &[(FileKind, Made)]) -> Result<()> {
        let mut written = Vec::new();
        for (kind, Made { text, .. }) in made {
            let path = kind.path(self.solver);
            if state::replace(&path, text.as_deref(), &self.workspace.root)? && text.is_some() {
                written.push(self.workspace.relative(&path).to_string());
            }
        }
        if !written.is_empty() {
            eprintln!("refreshed {}", written.join(" and "));
        }
        Ok(())
    }
}
