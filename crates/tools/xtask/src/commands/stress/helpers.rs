//! The user's generator and reference: finding them, building them and running them.

use crate::cargo::{Build, Profile};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use judge::cases::Case;
use judge::helper::{self, Checks, LANGUAGES};
use judge::runner::{End, Runner};
use judge::{Limits, Report, Rules};
use std::ffi::OsString;
use std::fmt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How much CPU time a helper gets. By the wall clock it gets three times as much, so that a busy
/// machine does not end the climb.
#[derive(Clone, Copy)]
pub struct Patience {
    /// The limit until the helper has finished a run, since its time to start is not known before
    /// that.
    pub first_run: Duration,
    /// The limit for each later run, on top of the helper's time to start.
    pub each_run: Duration,
}

#[derive(Clone)]
pub struct Helper {
    role: &'static str,
    /// The path of the helper's source, relative to the workspace root.
    path: String,
    command: Vec<OsString>,
    /// The time of its quickest run so far, which estimates its time to start.
    quickest: Option<Duration>,
}

/// Finds and builds the generator of `solver`, and its reference if it has one. If the solver's
/// folder has neither, its file in `crates/reference` serves as both.
pub fn find(
    workspace: &Workspace,
    solver: &Solver,
    runner: &Runner,
) -> Result<(Helper, Option<Helper>)> {
    let (problem, beside) =
        (&solver.problem, |role, stem, key| beside(workspace, solver, role, stem, key));
    let mut generator = beside("generator", "generate", &problem.generator)?;
    // A slow solver of an interactive problem would wait for replies, and give no answer.
    let is_interactive = problem.interactor.is_some();
    let mut reference = None;
    if !is_interactive || problem.reference.is_some() {
        reference = beside("reference", "brute", &problem.reference)?;
    }

    let path = workspace.reference_path(&solver.name);
    if workspace.root.join(&path).exists() {
        if let Some(helper) = generator.as_ref().or(reference.as_ref()) {
            eprintln!("note: {path} is not used, since there is {helper}");
        } else {
            let both = in_reference_crate(workspace, path, runner)?;
            generator = Some(Helper { role: "generator", ..both.clone() });
            reference = Some(both);
        }
    }
    let generator = generator.with_context(|| {
        let file = solver.folder.join("generate.py");
        format!(
            "{} has no generator: write {}, or generate.rs, generate.cpp or generate.c there.\n\
             It is called with two arguments, a seed and a size, and prints one input.",
            solver.name,
            workspace.relative(&file)
        )
    })?;
    Ok((generator, reference))
}

/// Builds the helper that `key` names. Without a key, it is the file in the solver's folder that
/// has this `stem`.
fn beside(
    workspace: &Workspace,
    solver: &Solver,
    role: &'static str,
    stem: &str,
    key: &Option<PathBuf>,
) -> Result<Option<Helper>> {
    let files =
        key.clone().map_or_else(|| with_stem(&solver.folder, stem), |file| Ok(vec![file]))?;
    let file = match &files[..] {
        [] => return Ok(None),
        [file] => file,
        [first, second, ..] => {
            bail!(
                "both {first:?} and {second:?} are there: set {role} = {first:?} in the Cargo.toml of {}",
                solver.name
            )
        }
    };
    let path = workspace.relative(&solver.folder.join(file)).to_string();
    // A reference that wrapped would save a wrong answer. A generator may wrap on purpose.
    let checks = if role == "reference" { Checks::On } else { Checks::Off };
    let command = helper::command(&solver.folder, file, checks, &workspace.cache);
    let command = command.with_context(|| format!("the {role} {path} is not usable"))?;
    Ok(Some(Helper { role, path, command, quickest: None }))
}

/// The sources in `folder` that have this `stem`. An executable counts only if there is no source,
/// since it may be an old build of one.
fn with_stem(folder: &Path, stem: &str) -> Result<Vec<PathBuf>> {
    let names = folder.read_dir()?.flatten().map(|entry| PathBuf::from(entry.file_name()));
    let names = names.filter(|name| name.file_stem() == Some(stem.as_ref())).sorted();
    let (sources, mut others): (Vec<_>, Vec<_>) =
        names.partition(|name| LANGUAGES.iter().any(|it| name.extension() == Some(it.as_ref())));
    let is_executable =
        |file: std::fs::Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
    others.retain(|name| folder.join(name).metadata().is_ok_and(is_executable));
    Ok(if sources.is_empty() { others } else { sources })
}

fn in_reference_crate(workspace: &Workspace, path: String, runner: &Runner) -> Result<Helper> {
    let name = Path::new(&path).file_stem().unwrap_or_default().display().to_string();
    let build = |features| {
        Build::run(workspace, Profile::Checked, &["--package=reference", "--bin", &name, features])
    };
    // GMP takes a minute to build, so `rug` is added only if the compiler misses it.
    let mut built = build("--no-default-features")?;
    let mut failure = format!("{path} did not build");
    if !built.succeeded && ["`rug`", "`gmp_mpfr_sys`"].iter().any(|it| built.messages.contains(it))
    {
        built = build("--features=default")?;
        failure += ". It uses rug, whose GMP needs m4, which .ci/test installs";
    }
    // Warnings about a throwaway program would only bury the result.
    let binary = built.binary(&name).map_err(|_| anyhow!("{failure}\n{}", built.messages))?;
    // No later build can replace a copy.
    let program = runner.scratch(&name);
    std::fs::copy(binary, &program)?;
    Ok(Helper { role: "reference", path, command: vec![program.into()], quickest: None })
}

impl Helper {
    /// The limits for the helper's next run.
    pub fn limits(&self, patience: Patience) -> Limits {
        let time = self.quickest.map_or(patience.first_run, |start| 2 * start + patience.each_run);
        let time_limit_ms = time.as_millis().try_into().unwrap_or(u32::MAX);
        Limits { time_limit_ms, ..Limits::GENEROUS }
    }

    pub fn run(
        &mut self,
        rules: &Rules,
        runner: &mut Runner,
        arguments: &[String],
        case: &Case,
    ) -> Result<Report> {
        let command =
            Vec::from_iter(self.command.iter().cloned().chain(arguments.iter().map(Into::into)));
        let mut report =
            rules.judge_command(runner, &command, case).with_context(|| self.to_string())?;
        match &report.outcome {
            Some(run) if run.end == End::Exit(0) => {
                self.quickest = Some(run.wall_time.min(self.quickest.unwrap_or(Duration::MAX)));
            }
            Some(run) if End::TRAPS.contains(&run.end) => {
                report.reason += ", as at a failed assertion or at undefined behaviour \
                                  (a signed overflow, too large a shift, an index out of bounds)";
            }
            _ => {}
        }
        Ok(report)
    }
}

impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.path)
    }
}
