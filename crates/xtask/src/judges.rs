//! `just judges`: builds each submission with each judge's flags, and runs its fixtures.

use crate::bundle;
use crate::fixtures::judge_all;
use crate::runner::Runner;
use crate::terminal::{indent, paint, say, table};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// The environment variable that names a Rust 1.63 compiler.
pub const OLD_RUSTC_VARIABLE: &str = "OLD_RUSTC";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Judge {
    name: String,
    flags: String,
    source_limit_bytes: Option<u64>,
    compile_limit_s: Option<f64>,
    #[serde(default)]
    old_rustc: bool,
}

/// A cell of the table that is not a pass: its text, and the explanation below the table.
type Failure = (&'static str, String);

/// Refreshes and checks the submission of one solver, or of all, and tells if all passed.
pub fn run(workspace: &Workspace, name: Option<&str>, given: Option<PathBuf>) -> Result<bool> {
    let mut data: HashMap<String, Vec<Judge>> =
        toml::from_str(include_str!("../judges.toml")).context("judges.toml is not valid")?;
    let judges = data.remove("judge").context("judges.toml has no [[judge]]")?;
    let old_rustc = find_old_rustc(given)?;
    let solvers = workspace.solvers(name)?;
    bundle::run(workspace, name)?;

    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let mut rows = vec![vec![String::new()]];
    rows[0].extend(solvers.iter().map(|solver| solver.name.clone()));
    let mut failures = Vec::new();
    let bar = ProgressBar::new(judges.len() as u64);
    for judge in bar.wrap_iter(judges.iter()) {
        let mut row = vec![judge.name.clone()];
        let rustc = if judge.old_rustc { old_rustc.as_deref() } else { Some("rustc".as_ref()) };
        let Some(rustc) = rustc else {
            row.resize(1 + solvers.len(), "not checked".into());
            rows.push(row);
            continue;
        };
        let build = |solver: &&Solver| judge.build(rustc, solver, runner.scratch(&solver.name));
        // All builds finish first, so that no run is timed beside a compiler.
        for (solver, built) in solvers.iter().zip(solvers.par_iter().map(build).collect::<Vec<_>>())
        {
            let failure = match built {
                Ok(program) => first_failure(solver, &program)?,
                Err(failure) => Some(failure),
            };
            row.push(paint(failure.as_ref().map_or("AC", |failure| failure.0), failure.is_none()));
            if let Some((_, reason)) = failure {
                failures.push(format!("{} on {}:\n{}", solver.name, judge.name, indent(&reason)));
            }
        }
        rows.push(row);
    }
    bar.finish_and_clear();
    failures.iter().try_for_each(|failure| say(format!("\n{failure}")))?;
    say(format!("\n{}\n", table(&rows)))?;
    say(match old_rustc {
        Some(rustc) => format!("Rust 1.63 was checked, with {}.", rustc.display()),
        None => "Rust 1.63 was NOT checked: none was found. Give one with --old-rustc PATH.".into(),
    })?;
    Ok(failures.is_empty())
}

impl Judge {
    fn build(&self, rustc: &Path, solver: &Solver, program: PathBuf) -> Result<PathBuf, Failure> {
        let size = solver.submission.metadata().map_or(0, |file| file.len());
        if let Some(limit) = self.source_limit_bytes.filter(|&limit| size > limit) {
            return Err(("too long", format!("{size} bytes is over the limit of {limit}")));
        }
        let start = Instant::now();
        bundle::compile(rustc, &self.flags, &solver.submission, &program)
            .map_err(|error| ("CE", format!("rustc {}\n{error:#}", self.flags)))?;
        match self.compile_limit_s.filter(|&limit| start.elapsed().as_secs_f64() > limit) {
            Some(limit) => Err(("CE", format!("compiling took over {limit} s"))),
            None => Ok(program),
        }
    }
}

fn first_failure(solver: &Solver, program: &Path) -> Result<Option<Failure>> {
    let reports = judge_all(solver, program)?;
    let failed = reports.iter().find(|report| !report.passed());
    Ok(failed.map(|report| (report.verdict.code(), report.to_string())))
}

/// The `given` compiler, which must be Rust 1.63, or else one from rustup or the `PATH`.
pub fn find_old_rustc(given: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let printed = |command: &mut Command| {
        let output = command.env("RUSTUP_AUTO_INSTALL", "0").output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let is_old = |rustc: &PathBuf| {
        printed(Command::new(rustc).arg("-V")).is_some_and(|text| text.starts_with("rustc 1.63."))
    };
    if let Some(rustc) = given {
        ensure!(is_old(&rustc), "{} is not a Rust 1.63 compiler", rustc.display());
        // It will be run from another folder.
        return Ok(Some(if rustc.is_file() { std::path::absolute(rustc)? } else { rustc }));
    }
    let from_rustup = ["1.63", "1.63.0"].into_iter().filter_map(|toolchain| {
        let path =
            printed(Command::new("rustup").args(["which", "--toolchain", toolchain, "rustc"]));
        Some(PathBuf::from(path?.trim_end()))
    });
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let on_path = std::env::split_paths(&folders).map(|folder| folder.join("rustc"));
    Ok(from_rustup.chain(on_path).find(is_old))
}
