//! `just bundle`: one solver and its libraries as a single source file.
//!
//! Each step is text to text, and the parser only says where to edit, so all else stays as
//! it was written: `inline` joins a crate's files, `paths` makes a module of it,
//! `compose` joins the crates, `prune` drops what is unused, and `layout` tidies up.

mod attributes;
mod compose;
mod crates;
mod edits;
mod hazards;
mod inline;
mod judge_crates;
mod layout;
mod part;
mod paths;
mod prune;
mod scopes;
mod survey;
mod tokens;
mod verify;

use crate::known_judges;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result};
use compose::{Bundle, MARK};
use crates::Graph;
use judge::files::{self, Stamp};
use judge::terminal::{say, warn};
pub use judge_crates::JudgeCrates;
use prune::Optional;
use rayon::prelude::*;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

/// Which of a solver's two generated files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edition {
    /// `submit.rs`, over io-fast.
    Submit,
    /// `short.rs`, over its plain twin.
    Short,
}

impl Edition {
    /// Where it goes.
    pub fn path(self, solver: &Solver) -> PathBuf {
        solver.folder.join(if self == Edition::Submit { "submit.rs" } else { "short.rs" })
    }
}

/// Brings the files of `solvers` up to date. If any fails, none is written.
pub fn run(workspace: &Workspace, solvers: &[&Solver]) -> Result<()> {
    let prepare = |solver: &&Solver| {
        Update::prepare(workspace, solver).with_context(|| format!("cannot bundle {}", solver.name))
    };
    let updates: Vec<_> = solvers.par_iter().map(prepare).collect();
    let updates = updates.into_iter().collect::<Result<Vec<_>>>()?;
    files::save(&updates.iter().flat_map(|update| update.changed.clone()).collect::<Vec<_>>())?;
    for (solver, update) in solvers.iter().zip(updates) {
        update.finish(workspace, solver)?;
        for edition in [Edition::Submit, Edition::Short] {
            let path = edition.path(solver);
            let Some(text) = generated(&path) else { continue };
            let (bytes, lines) = (text.len(), text.lines().count());
            say(format!("{} ({bytes} bytes, {lines} lines)", workspace.relative(&path)))?;
        }
    }
    Ok(())
}

/// Brings the files of `solver` up to date, and returns those that it wrote.
pub fn refresh(workspace: &Workspace, solver: &Solver) -> Result<Vec<PathBuf>> {
    let update = Update::prepare(workspace, solver)?;
    files::save(&update.changed)?;
    let written = update.changed.iter().map(|(path, _)| path.clone()).collect();
    update.finish(workspace, solver)?;
    Ok(written)
}

/// The same, and says in one line what it wrote, or why the files are stale.
pub fn refresh_or_warn(workspace: &Workspace, solver: &Solver) {
    let listed = |paths: &[PathBuf]| {
        let names: Vec<_> = paths.iter().map(|path| workspace.relative(path).to_string()).collect();
        names.join(" and ")
    };
    match refresh(workspace, solver) {
        Ok(written) if written.is_empty() => {}
        Ok(written) => eprintln!("refreshed {}", listed(&written)),
        Err(error) => {
            let mut paths = vec![Edition::Submit.path(solver)];
            paths
                .extend(Some(Edition::Short.path(solver)).filter(|path| generated(path).is_some()));
            let cause = format!("{error:#}");
            let cause = cause.lines().next().unwrap_or_default();
            warn(format!("cannot refresh the stale {}: {cause}", listed(&paths)));
        }
    }
}

/// What the solver's file should hold. A solver without io-fast has no short edition.
pub fn source(workspace: &Workspace, solver: &Solver, edition: Edition) -> Result<Option<String>> {
    let path = edition.path(solver);
    if edition == Edition::Short && path.exists() && generated(&path).is_none() {
        return Ok(Some(fs::read_to_string(path)?));
    }
    let (graph, crates) = (Graph::of(workspace, solver)?, JudgeCrates::build(workspace, solver)?);
    let bundle = smallest_sound(workspace, &graph, edition, &crates)?;
    Ok((edition == Edition::Submit || bundle.has_io).then_some(bundle.text))
}

/// The first bundle that compiles, with more and more of what is optional. The file that is there did.
fn smallest_sound(
    workspace: &Workspace,
    graph: &Graph,
    edition: Edition,
    crates: &JudgeCrates,
) -> Result<Bundle> {
    let path = edition.path(graph.solver);
    let attempt = |optional| {
        let bundle = compose::bundle(workspace, graph, edition, optional)?;
        if generated(&path).as_ref() != Some(&bundle.text) {
            verify::compiles(&bundle.text, &path, graph.main.target.edition, crates)?;
        }
        Ok(bundle)
    };
    match graph.has_io() {
        true => attempt(Optional::None)
            .or_else(|_| attempt(Optional::Likely))
            .or_else(|_| attempt(Optional::All)),
        false => attempt(Optional::All),
    }
}

/// The text at `path`, if this tool wrote it.
fn generated(path: &std::path::Path) -> Option<String> {
    fs::read_to_string(path)
        .ok()
        .filter(|text| text.lines().next().is_some_and(|line| line.contains(MARK)))
}

/// All that has to change for one solver. Making it changes nothing.
#[derive(Default)]
struct Update {
    changed: Vec<(PathBuf, String)>,
    obsolete: Option<PathBuf>,
    warnings: Vec<String>,
    /// The files that were read, and when that began. `None` if the stamp still holds.
    sources: Option<(Vec<PathBuf>, SystemTime)>,
}

impl Update {
    fn prepare(workspace: &Workspace, solver: &Solver) -> Result<Self> {
        let (graph, began) = (Graph::of(workspace, solver)?, SystemTime::now());
        if let Some(warnings) = Stamp::read(&stamp_path(workspace, solver), &recipe(&graph)?) {
            return Ok(Update { warnings, ..Update::default() });
        }
        let crates = JudgeCrates::build(workspace, solver)?;
        let make = |edition| smallest_sound(workspace, &graph, edition, &crates);
        let (submit, short) =
            rayon::join(|| make(Edition::Submit), || graph.has_io().then(|| make(Edition::Short)));
        let submit = submit?;
        let mut warnings = verify::editions_agree(&graph, &submit, &crates)?;
        warnings.extend(too_long(&submit.text)?.into_iter().chain(submit.warnings));
        let (mut changed, mut sources) =
            (vec![(Edition::Submit.path(solver), submit.text)], submit.sources);

        let short_path = Edition::Short.path(solver);
        let mut obsolete = generated(&short_path).map(|_| short_path.clone());
        let is_authored = obsolete.is_none() && short_path.exists();
        if let Some(short) = short.filter(|_| submit.has_io && !is_authored) {
            match short {
                Ok(short) => {
                    changed.push((short_path, short.text));
                    sources.extend(short.sources);
                    obsolete = None;
                }
                Err(error) => warnings.push(format!("it gets no short.rs: {error:#}")),
            }
        }
        changed.retain(|(path, text)| generated(path).as_ref() != Some(text));
        Ok(Update { changed, obsolete, warnings, sources: Some((sources, began)) })
    }

    /// Call it once the changed files are saved.
    fn finish(self, workspace: &Workspace, solver: &Solver) -> Result<()> {
        self.obsolete.map(fs::remove_file).transpose()?;
        self.warnings.iter().for_each(|text| warn(format!("{}: {text}", solver.name)));
        let Some((sources, began)) = self.sources else { return Ok(()) };
        let recipe = recipe(&Graph::of(workspace, solver)?)?;
        Stamp::write(&stamp_path(workspace, solver), &recipe, sources, began, self.warnings)
    }
}

fn stamp_path(workspace: &Workspace, solver: &Solver) -> PathBuf {
    workspace.target.join("bundles").join(format!("{}.json", solver.name))
}

/// All that decides the result besides the sources: this tool, the manifests, and what the
/// generated files hold now.
fn recipe(graph: &Graph) -> Result<String> {
    let tool = std::env::current_exe()?.metadata()?.modified()?;
    let packages: Vec<_> = graph.all().map(|member| member.package).collect();
    let outputs =
        [Edition::Submit, Edition::Short].map(|edition| fs::read(edition.path(graph.solver)));
    let outputs = files::fingerprint(outputs.into_iter().flatten());
    Ok(serde_json::to_string(&(tool, packages, outputs))?)
}

fn too_long(text: &str) -> Result<Option<String>> {
    let mut judges = known_judges::all()?;
    // A name with a comma is a variant of another row.
    judges
        .retain(|judge| text.len() as u64 > judge.source_limit_bytes && !judge.name.contains(','));
    let limits =
        judges.iter().map(|judge| format!("{} ({})", judge.name, judge.source_limit_bytes));
    let limits = limits.collect::<Vec<_>>().join(", ");
    Ok((!judges.is_empty())
        .then(|| format!("submit.rs has {} bytes, too long for {limits}", text.len())))
}
