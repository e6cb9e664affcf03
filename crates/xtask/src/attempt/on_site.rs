//! Will the judge take this file? Every recipe that says so has asked [`check`].

use super::missing_calls;
use crate::generated::{Paste, SuppliedCrates};
use crate::sites::Site;
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use itertools::Itertools;
use judge::compiler::{rustc, succeed};
use judge::runner::Runner;
use judge::terminal::mebibytes;
use judge::{Extent, Report, Suite, Verdict};
use rayon::prelude::*;
use std::path::Path;
use std::time::Instant;

/// All that it takes to build and judge a solver's files.
pub struct Submission<'a> {
    pub solver: &'a Solver,
    pub suite: Suite,
    crates: SuppliedCrates,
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
    let program = |index: usize| runner.scratch(&format!("{index}/program"));
    // All builds finish first, so that no run is timed beside a compiler.
    let build = |(index, (it, file)): (usize, &(&Submission, &Paste))| {
        it.build(file, site, compiler, &program(index))
    };
    let obstacles = files.par_iter().enumerate().map(build).collect::<Result<Vec<_>>>()?;
    let run = |(index, obstacle): (usize, Option<Report>)| match obstacle {
        Some(report) if report.verdict != Verdict::Unchecked => Ok(vec![report]),
        doubt => Ok(files[index]
            .0
            .run(site, &program(index), extent)?
            .into_iter()
            .chain(doubt)
            .collect()),
    };
    obstacles.into_iter().enumerate().map(run).collect()
}

/// What there is to say of `reports` besides their summary: the worst in full, and any notes.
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
        Ok(Submission { solver, suite, crates: SuppliedCrates::build(workspace, solver)? })
    }

    /// Builds `program`, and tells why `site` would not run it, or why that is not known.
    fn build(
        &self,
        file: &Paste,
        site: &Site,
        compiler: &Path,
        program: &Path,
    ) -> Result<Option<Report>> {
        let Paste { kind, text, .. } = file;
        let report =
            |verdict, reason: &str| Ok(Some(Report::without_run(kind.name(), verdict, reason)));
        let lacking = self.crates.lacking(text, site).join(", ");
        if !lacking.is_empty() {
            return report(Verdict::LeftOut, &format!("{} lacks {lacking}", site.name));
        }
        if !file.fits(site) {
            let limit = site.source_limit_bytes;
            return report(
                Verdict::TooLong,
                &format!("{} bytes over the limit of {limit}", text.len() - limit),
            );
        }
        // A judge gets the text, and nothing that lies beside it.
        let source = program.with_file_name(kind.name());
        judge::files::save(&[(&source, text)])?;
        let (flags, crates) = (site.flags(self.solver.package.edition), self.crates.flags());
        let compile = || {
            let (start, mut command) = (Instant::now(), rustc(compiler, &flags, &source, program));
            succeed(command.args(["--allow=warnings", "--error-format=short"]).args(crates))?;
            anyhow::Ok(start.elapsed().as_secs_f64())
        };
        let results = rayon::join(compile, || missing_calls::find(&source, &flags, crates, site));
        match (results, site.compile_limit_s) {
            ((Err(error), _), _) => {
                report(Verdict::CompileError, &format!("rustc {flags}\n{error:#}"))
            }
            ((Ok(seconds), _), Some(limit)) if seconds > limit => {
                report(Verdict::CompileError, &format!("compiling took over {limit} s"))
            }
            ((_, Err(error)), _) => report(Verdict::Unchecked, &format!("{error:#}")),
            ((_, Ok(calls)), _) if calls.is_empty() => Ok(None),
            ((_, Ok(calls)), _) => report(Verdict::CompileError, &calls.iter().unique().join("\n")),
        }
    }

    fn run(&self, site: &Site, program: &Path, extent: Extent) -> Result<Vec<Report>> {
        let mut suite = self.suite.clone();
        suite.rules.comparison = self.solver.problem.comparison_over(site.comparison.clone());
        suite.rules.sandbox = site.sandbox.clone();
        if site.wall_clock {
            suite.rules.wall_factor = 1;
        }
        let mut reports = suite.judge(program, extent)?;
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
