//! Will the judge take this file? Every recipe that says so has asked [`check`].

use super::{compile, missing_calls};
use crate::generated::{Paste, SuppliedCrates};
use crate::sites::Site;
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use judge::compiler::{build_alone, command};
use judge::runner::Runner;
use judge::terminal::mebibytes;
use judge::{Extent, Report, Suite, Verdict};
use rayon::prelude::*;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// All that it takes to build and judge a solver's files.
pub struct Submission<'a> {
    pub solver: &'a Solver,
    pub suite: Suite,
    crates: SuppliedCrates,
    /// The folder in which its builds are kept.
    builds: PathBuf,
}

/// Builds each file with `compiler` as `site` does, and runs its cases. One that `site` would
/// not run gets a single report.
pub fn check(
    files: &[(&Submission, &Paste)],
    site: &Site,
    compiler: &Path,
    extent: Extent,
) -> Result<Vec<Vec<Report>>> {
    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let build = |(index, (submission, file)): (usize, &(&Submission, &Paste))| {
        submission.build(file, site, compiler, &runner.scratch(&index.to_string()))
    };
    // All builds finish first, so that no run is timed beside a compiler.
    let builds: Vec<_> = files.par_iter().enumerate().map(build).collect();
    let run = |((submission, file), Build { program, obstacle }): (&(&Submission, &Paste), _)| {
        let reports =
            program.map(|program| submission.run(file, site, &program, extent)).transpose()?;
        Ok(reports.into_iter().flatten().chain(obstacle).collect())
    };
    files.iter().zip(builds).map(run).collect()
}

struct Build {
    program: Option<PathBuf>,
    /// Why the site would not run it, or why that is not known.
    obstacle: Option<Report>,
}

/// What `file` came to on `site`, in one line.
pub fn result_line(solver: &Solver, file: &Paste, site: &Site, reports: &[Report]) -> String {
    format!("{} on {}: {}", file.path, site.title(solver.package.edition), judge::summary(reports))
}

/// What there is to say of `reports` besides that line: the worst in full, and any notes.
pub fn remarks(reports: &[Report]) -> Vec<String> {
    let worst = judge::worst(reports);
    let hint = worst.and_then(|report| Some(report.near_miss?.hint()));
    let notes = judge::notes(reports.iter().filter(|report| report.passed()));
    worst.map(Report::to_string).into_iter().chain(hint).chain(notes).collect()
}

impl<'a> Submission<'a> {
    /// This builds the solver's checker, its interactor and its `judge-crates`.
    pub fn new(workspace: &Workspace, solver: &'a Solver) -> Result<Self> {
        let suite = workspace.suite(solver)?;
        let builds = workspace.cache.join("files").join(&solver.name);
        Ok(Submission { solver, suite, crates: SuppliedCrates::build(workspace, solver)?, builds })
    }

    fn build(&self, file: &Paste, site: &Site, compiler: &Path, folder: &Path) -> Build {
        let Paste { kind, text, .. } = file;
        let stop = |verdict, reason: String| Build {
            program: None,
            obstacle: Some(Report::without_run(kind.name(), verdict, reason)),
        };
        let (lacking, limit) =
            (self.crates.lacking(text, site).join(", "), site.source_limit_bytes);
        if !lacking.is_empty() {
            return stop(Verdict::LeftOut, format!("{} lacks {lacking}", site.name));
        } else if site.forbids_packing && text.contains(bundler::PACKED) {
            return stop(Verdict::LeftOut, format!("{} forbids packed text", site.name));
        } else if text.len() > limit {
            return stop(
                Verdict::TooLong,
                format!("{} bytes over the limit of {limit}", text.len() - limit),
            );
        }
        let flags = site.flags(self.solver.package.edition);
        let with_flags = |program: &Path| {
            let mut command = command(program, &flags);
            command.args(self.crates.flags());
            command
        };
        let record = |tool| self.builds.join(format!("{} on {} by {tool}", kind.name(), site.name));
        let source = folder.join(kind.name());
        let build = |rustc: &mut Command| {
            let start = Instant::now();
            let (program, _) = build_alone(rustc, &source, text)
                .map_err(|error| anyhow!("rustc {flags}\n{error:#}"))?;
            let limit = site.compile_limit_s.unwrap_or(f64::INFINITY);
            ensure!(start.elapsed().as_secs_f64() <= limit, "compiling took over {limit} s");
            Ok(fs::read(program)?)
        };
        let compile = || -> Result<_> {
            let (mut rustc, program) = (with_flags(compiler), source.with_extension(""));
            rustc.args(["--allow=warnings", "--error-format=short"]);
            let crates = format!("{:?}", self.crates.built_at);
            let bytes = compile::kept(&record("rustc"), rustc, &[text, &crates], build)?;
            judge::files::save(&[(&program, bytes)])?;
            fs::set_permissions(&program, PermissionsExt::from_mode(0o755))?;
            Ok(program)
        };
        let clippy = with_flags("clippy-driver".as_ref());
        let lint = || missing_calls::find(clippy, text, site, folder, &record("clippy"));
        match rayon::join(compile, lint) {
            (Err(errors), _) => stop(Verdict::CompileError, format!("{errors:#}")),
            (Ok(program), Ok(calls)) if calls.is_empty() => {
                Build { program: Some(program), obstacle: None }
            }
            (Ok(_), Ok(calls)) => stop(Verdict::CompileError, calls.iter().unique().join("\n")),
            (Ok(program), Err(error)) => {
                Build { program: Some(program), ..stop(Verdict::Unchecked, format!("{error:#}")) }
            }
        }
    }

    fn run(
        &self,
        file: &Paste,
        site: &Site,
        program: &Path,
        extent: Extent,
    ) -> Result<Vec<Report>> {
        let mut suite = self.suite.clone();
        suite.rules.comparison = self.solver.problem.comparison_over(site.comparison.clone());
        suite.rules.sandbox = site.sandbox.clone();
        if site.wall_clock {
            suite.rules.wall_factor = 1;
        }
        let mut reports = suite.judge(program, extent)?;
        let is_wrong = |report: &Report| report.verdict == Verdict::WrongAnswer;
        // A hash table's order is random, so such a program may pass by luck.
        if file.text.contains("Hash") || suite.rules.needs_answers() && reports.iter().any(is_wrong)
        {
            suite.look_for_luck(program, &mut reports)?;
        }
        let longest = reports.iter_mut().max_by_key(|report| report.output_bytes);
        if let Some((report, limit)) = longest.zip(site.output_limit_mib)
            && report.output_bytes > limit << 20
        {
            let (name, size) = (&report.name, mebibytes(report.output_bytes));
            let note = format!(
                "{name} prints {size}, over the default of {limit} MiB, which a problem may raise"
            );
            report.notes.push(note);
        }
        Ok(reports)
    }
}
