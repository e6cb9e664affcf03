//! Builds and runs a file to paste as an online judge would. Every recipe does so through
//! [`check`].

use super::clippy::Clippy;
use super::{compile, missing_calls, streams};
use crate::generated::{FileKind, Paste, SuppliedCrates};
use crate::hints;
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
use std::slice::from_ref;
use std::time::Instant;

/// A solver's file to paste, with the cases to judge it on.
pub struct Submission<'a> {
    workspace: &'a Workspace,
    solver: &'a Solver,
    pub file: Paste,
    pub suite: Suite,
}

/// Builds each submission as `site` does, and runs its cases. A submission that does not build, or
/// that `site` would refuse, gets a single report. If `own_rustc` is `None`, the default compiler
/// builds the files.
pub fn check(
    submissions: &[&Submission],
    site: &Site,
    own_rustc: Option<&Path>,
    extent: Extent,
) -> Result<Vec<Vec<Report>>> {
    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let build = |it: &&Submission| it.build(site, own_rustc, &runner.scratch(&it.solver.name));
    // All builds finish first, so that no run is timed beside a compiler.
    let builds: Vec<_> = submissions.par_iter().map(build).collect();
    let run = |(submission, build): (&&Submission, Result<Build, Obstacle>)| match build {
        Ok(build) => submission.run(site, build, extent),
        Err((verdict, reason)) => {
            Ok(vec![Report::without_run(submission.file.kind.name(), verdict, reason)])
        }
    };
    submissions.iter().zip(builds).map(run).collect()
}

struct Build {
    program: PathBuf,
    note: Option<String>,
}

/// The verdict and the reason for a file that cannot be run on a site.
type Obstacle = (Verdict, String);

/// One line that sums up the `reports` on the file at `path`, on the judge of `solver`.
pub fn result_line(solver: &Solver, path: &str, reports: &[Report]) -> String {
    format!("{path} on {}: {}", solver.site.title(solver.package.edition), judge::summary(reports))
}

/// What a pass on the judge of `solver` leaves unchecked, if anything.
pub fn gap(solver: &Solver) -> Option<String> {
    solver.site.own_rustc(None).is_none().then(|| solver.site.gap_in_rust())
}

/// A `result` line that ends with the `gaps` in what was checked.
pub fn with_gaps(result: String, gaps: impl IntoIterator<Item = String>) -> String {
    let gaps = gaps.into_iter().unique().join("; ");
    if gaps.is_empty() { result } else { format!("{result}. Not checked: {gaps}") }
}

/// The details that go with the result line: the worst report in full, its hints, and any notes.
pub fn remarks(solver: &Solver, reports: &[Report]) -> Vec<String> {
    let worst = judge::worst(reports);
    // These recipes have no `--debug` to suggest.
    let hint = worst.into_iter().flat_map(|it| hints::fitting(solver, from_ref(it), true));
    let notes = judge::notes(reports.iter().filter(|report| report.passed()));
    worst.map(Report::to_string).into_iter().chain(hint).chain(notes).collect()
}

impl<'a> Submission<'a> {
    /// Loads the solver's cases, and builds its checker and its interactor.
    pub fn new(workspace: &'a Workspace, solver: &'a Solver, file: Paste) -> Result<Self> {
        Ok(Submission { workspace, solver, file, suite: workspace.suite(solver)? })
    }

    /// Runs the cases as the problem's own judge would, until one fails.
    pub fn on_own_site(&self) -> Result<Vec<Report>> {
        let site = &self.solver.site;
        let own_rustc = site.own_rustc(None);
        let judge_on =
            |site: &Site| check(&[self], site, own_rustc.as_deref(), Extent::UntilFailure);
        let mut reports = judge_on(site)?.remove(0);
        // Cargo does not build a `short.rs`, so no other build of it has overflow checks.
        if self.file.kind == FileKind::Short && self.solver.problem.overflow_checks {
            let checked = judge_on(&site.with_overflow_checks())?.remove(0);
            reports.splice(..0, checked.into_iter().find(Report::has_overflowed));
        }
        Ok(reports)
    }

    /// Builds the file in `folder`, as the problem's own judge would.
    pub fn program(&self, folder: &Path) -> Result<PathBuf> {
        let site = &self.solver.site;
        let built = self.build(site, site.own_rustc(None).as_deref(), folder);
        built.map(|it| it.program).map_err(|(_, reason)| anyhow!("{}: {reason}", self.file.path))
    }

    fn build(
        &self,
        site: &Site,
        own_rustc: Option<&Path>,
        folder: &Path,
    ) -> Result<Build, Obstacle> {
        let Submission { workspace, solver, file: Paste { text, .. }, .. } = self;
        let unchecked = |error| (Verdict::Unchecked, format!("{error:#}"));
        let lacking = SuppliedCrates::lacking(workspace, solver, site, text).map_err(unchecked)?;
        let limit = site.source_limit();
        if !lacking.is_empty() {
            return Err((Verdict::LeftOut, format!("{} lacks {}", site.name, lacking.join(", "))));
        } else if text.len() > limit {
            let excess = text.len() - limit;
            return Err((Verdict::TooLong, format!("{excess} bytes over the limit of {limit}")));
        }
        let crates =
            SuppliedCrates::build(workspace, solver, site, own_rustc).map_err(unchecked)?;
        let (program, linted) = rayon::join(
            || self.compile(site, own_rustc, &crates, folder),
            || self.lint(site, own_rustc.is_some(), &crates, folder),
        );
        let program = program.map_err(|errors| (Verdict::CompileError, format!("{errors:#}")))?;
        let note = linted.map_err(unchecked)??;
        Ok(Build { program, note })
    }

    fn compile(
        &self,
        site: &Site,
        own_rustc: Option<&Path>,
        crates: &SuppliedCrates,
        folder: &Path,
    ) -> Result<PathBuf> {
        let (source, text) = (folder.join(self.file.kind.name()), &self.file.text);
        let mut rustc = self.command(own_rustc.unwrap_or("rustc".as_ref()), site, crates);
        rustc.args(["--allow=warnings", "--error-format=short"]);
        let build = |rustc: &mut Command| {
            let (start, flags) = (Instant::now(), site.flags(self.solver.package.edition));
            let (program, _) = build_alone(rustc, &source, text)
                .map_err(|error| anyhow!("rustc {flags}\n{error:#}"))?;
            let limit = site.compile_limit_s.unwrap_or(f64::INFINITY);
            ensure!(start.elapsed().as_secs_f64() <= limit, "compiling took over {limit} s");
            Ok(fs::read(program)?)
        };
        let inputs = [text.as_str(), &crates.built_at];
        let bytes = compile::kept(&self.record(site, "rustc"), rustc, &inputs, build)?;
        let program = source.with_extension("");
        judge::files::save(&[(&program, bytes)])?;
        fs::set_permissions(&program, PermissionsExt::from_mode(0o755))?;
        Ok(program)
    }

    /// Runs clippy on the file. The inner error is a call that the judge lacks, or a mixing of
    /// streams. Otherwise the result may hold a note.
    fn lint(
        &self,
        site: &Site,
        has_own_rustc: bool,
        crates: &SuppliedCrates,
        scratch: &Path,
    ) -> Result<Result<Option<String>, Obstacle>> {
        let Paste { text, bundle, .. } = &self.file;
        let mut questions = missing_calls::questions(site, has_own_rustc);
        questions.extend(bundle.iter().flat_map(|bundle| streams::questions(bundle)));
        if questions.is_empty() {
            return Ok(Ok(None));
        }
        // Clippy can use only the crates that the usual compiler has built.
        let build_again = || SuppliedCrates::build(self.workspace, self.solver, site, None);
        let built_again = has_own_rustc.then(build_again).transpose()?;
        let crates = built_again.as_ref().unwrap_or(crates);
        let compiler = &|program: &Path| self.command(program, site, crates);
        let record = self.record(site, "clippy");
        let clippy = Clippy { compiler, scratch, record, crates: &crates.built_at };
        let findings = clippy.ask(text, &questions)?;
        let calls = findings.iter().filter_map(|found| missing_calls::describe(found, text, site));
        let calls = calls.unique().join("\n");
        if !calls.is_empty() {
            return Ok(Err((Verdict::CompileError, calls)));
        }
        let Some(bundle) = bundle else { return Ok(Ok(None)) };
        let uses = streams::Uses::new(bundle, &findings)?;
        let faults = uses.faults(self.solver.problem.output_file.is_some(), &clippy)?;
        if !faults.is_empty() {
            return Ok(Err((Verdict::MixesStreams, faults.iter().unique().join("\n"))));
        }
        Ok(Ok(uses.note()))
    }

    /// Creates a command for `compiler`, with the flags of `site`.
    fn command(&self, compiler: &Path, site: &Site, crates: &SuppliedCrates) -> Command {
        let mut command = command(compiler, &site.flags(self.solver.package.edition));
        // Every judge has a stable Rust, though the user may have a nightly one.
        command.args(&crates.flags).arg("--forbid=unstable_features");
        // On the judge, `option_env!` finds neither Cargo's variables nor the user's.
        let calls = self.file.text.split("option_env").skip(1);
        for name in calls.filter_map(|call| call.split('"').nth(1)).filter(|name| *name != "PATH") {
            command.env_remove(name);
        }
        command
    }

    /// The file in which the last result of `tool` is cached.
    fn record(&self, site: &Site, tool: &str) -> PathBuf {
        let name = format!("{} on {} by {tool}", self.file.kind.name(), site.name);
        self.workspace.cache.join("files").join(&self.solver.name).join(name)
    }

    fn run(&self, site: &Site, build: Build, extent: Extent) -> Result<Vec<Report>> {
        let (file, program) = (&self.file, &build.program);
        let mut suite = self.suite.clone();
        suite.rules.comparison = self.solver.problem.comparison_over(site.comparison.clone());
        suite.rules.sandbox = site.sandbox.clone();
        // The key has no say in how a judge builds, as when Luogu builds without optimisation.
        suite.rules.suggests_wrapping_key &= site.has_added_overflow_checks();
        if site.wall_clock {
            suite.rules.wall_factor = 1;
        }
        let mut reports = suite.judge(program, extent)?;
        reports[0].notes.extend(build.note);
        let is_wrong = |report: &Report| report.verdict == Verdict::WrongAnswer;
        // A hash table's order is random, so such a program may pass by luck.
        if file.text.contains("Hash") || suite.rules.needs_answers() && reports.iter().any(is_wrong)
        {
            suite.find_varying_output(program, &mut reports)?;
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
