//! Brings a solver's generated files up to date, or else marks them as stale.

use super::compose::{self, Bundle};
use super::crates::Graph;
use super::generated::{self, State};
use super::trial::{self, Trial};
use super::{FileKind, JudgeCrates, editions};
use crate::cargo::Binary;
use crate::workspace::{Solver, Workspace};
use anyhow::{Error, Result};
use judge::Rules;
use judge::cases::Case;
use judge::files::{self, Stamp};
use judge::terminal::warn;
use std::path::PathBuf;
use std::time::SystemTime;

/// Refreshes the files of `solver`, and checks them against its `binary`, or by their types
/// alone if there is none. The error says why `submit.rs` is stale.
pub fn refresh(workspace: &Workspace, solver: &Solver, binary: Option<&Binary>) -> Result<()> {
    let job = Job { workspace, solver, binary };
    match job.run() {
        Ok(warnings) => {
            warnings.iter().for_each(|text| warn(format!("{}: {text}", solver.name)));
            Ok(())
        }
        Err(error) => {
            for kind in FileKind::ALL {
                generated::mark_stale(&kind.path(solver), &first_line(&error))?;
            }
            Err(error)
        }
    }
}

/// The cause, without the rest of a compiler's message.
pub fn first_line(error: &Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().into()
}

struct Job<'a> {
    workspace: &'a Workspace,
    solver: &'a Solver,
    binary: Option<&'a Binary>,
}

impl Job<'_> {
    /// Returns the warnings. If nothing has changed, they are those of the last refresh.
    fn run(&self) -> Result<Vec<String>> {
        let began = SystemTime::now();
        if self.is_authored(FileKind::Submit)? && self.is_authored(FileKind::Short)? {
            return Ok(Vec::new());
        }
        let graph = Graph::of(self.workspace, self.solver)?;
        let (rules, cases) = self.small_cases().unzip();
        let case_files =
            cases.iter().flatten().flat_map(|case| case.answers.iter().chain([&case.input]));
        let mut files: Vec<PathBuf> = case_files.cloned().collect();
        let inputs = self.inputs(&graph, &files)?;
        if let Some(warnings) = Stamp::read(&self.stamp_path(), &self.with_outputs(&inputs)) {
            return Ok(warnings);
        }
        let trial = match (rules, self.binary, cases) {
            (Some(rules), Some(binary), Some(cases)) => Trial::prepare(rules, binary, cases)?,
            _ => None,
        };
        let (bundles, short_failure) = self.make_and_save(&graph, &trial)?;
        let mut warnings =
            bundles.first().map(|bundle| bundle.warnings.clone()).unwrap_or_default();
        if let Some(error) = short_failure {
            warnings.push(format!("it has no usable short.rs: {error:#}"));
            return Ok(warnings);
        }
        if trial.is_none() && self.binary.is_some() {
            eprintln!(
                "{} has no quick case, so its files were only type-checked",
                self.solver.name
            );
        }
        files.extend(bundles.into_iter().flat_map(|bundle| bundle.files));
        let recipe = self.with_outputs(&inputs);
        Stamp::write(&self.stamp_path(), &recipe, files, began, warnings.clone())?;
        Ok(warnings)
    }

    fn is_authored(&self, kind: FileKind) -> Result<bool> {
        Ok(State::of(&kind.path(self.solver))? == State::Authored)
    }

    /// What the files can be tried on. Judging reports why a solver's rules or cases are unusable.
    fn small_cases(&self) -> Option<(Rules, Vec<Case>)> {
        self.binary?;
        let rules = self.workspace.rules(self.solver).ok()?;
        let cases = rules.fixtures(&self.solver.fixtures).ok()?.cases;
        Some((rules, trial::small_cases(cases)))
    }

    /// Returns the bundles that are now on the disk, and why `short.rs` is stale, if it is.
    /// That does not spoil `submit.rs`.
    fn make_and_save(
        &self,
        graph: &Graph,
        trial: &Option<Trial>,
    ) -> Result<(Vec<Bundle>, Option<Error>)> {
        let crates = JudgeCrates::build(self.workspace, self.solver)?;
        let make = |kind| self.make(graph, kind, &crates, trial);
        let (submit, short) = rayon::join(|| make(FileKind::Submit), || make(FileKind::Short));
        let submit = submit?;
        match short {
            Ok(short) => {
                self.save(&[(FileKind::Submit, &submit), (FileKind::Short, &short)])?;
                Ok((submit.into_iter().chain(short).collect(), None))
            }
            Err(error) => {
                self.save(&[(FileKind::Submit, &submit)])?;
                generated::mark_stale(&FileKind::Short.path(self.solver), &first_line(&error))?;
                Ok((submit.into_iter().collect(), Some(error)))
            }
        }
    }

    /// A bundle that has passed its checks, unless the solver is to have none of this `kind`.
    fn make(
        &self,
        graph: &Graph,
        kind: FileKind,
        crates: &JudgeCrates,
        trial: &Option<Trial>,
    ) -> Result<Option<Bundle>> {
        if self.is_authored(kind)? {
            return Ok(None);
        }
        let Some(mut bundle) = compose::bundle(self.workspace, graph, kind)? else {
            return Ok(None);
        };
        bundle.warnings.extend(editions::compare(graph, &bundle.libraries, crates)?);
        trial::check(&bundle.text, kind.name(), graph.main.target.edition, crates, trial.as_ref())?;
        Ok(Some(bundle))
    }

    /// Writes each bundle, or removes the file where there is none, and says what it wrote.
    fn save(&self, bundles: &[(FileKind, &Option<Bundle>)]) -> Result<()> {
        let mut written = Vec::new();
        for (kind, bundle) in bundles {
            let path = kind.path(self.solver);
            let text = bundle.as_ref().map(|bundle| bundle.text.as_str());
            if generated::replace(&path, text, &self.workspace.root)? && text.is_some() {
                written.push(self.workspace.relative(&path).to_string());
            }
        }
        if !written.is_empty() {
            eprintln!("refreshed {}", written.join(" and "));
        }
        Ok(())
    }

    fn stamp_path(&self) -> PathBuf {
        self.workspace.cache.join("bundles").join(format!("{}.json", self.solver.name))
    }

    /// What decides the result besides the text of the sources and of the cases.
    fn inputs(&self, graph: &Graph, case_files: &[PathBuf]) -> Result<String> {
        let tool = std::env::current_exe()?.metadata()?.modified()?;
        let crates: Vec<_> = graph.all().map(|member| (member.package, &member.features)).collect();
        Ok(format!("{tool:?} {case_files:?} {}", serde_json::to_string(&crates)?))
    }

    /// A change to a generated file calls for a refresh too.
    fn with_outputs(&self, inputs: &str) -> String {
        let outputs = FileKind::ALL.map(|kind| std::fs::read(kind.path(self.solver)));
        format!("{inputs} {}", files::fingerprint(outputs.into_iter().flatten()))
    }
}
