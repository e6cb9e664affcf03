//! Will the judge take this file? `just judges` and `just copy` both ask [`check`].

use crate::fixtures::{self, Extent};
use crate::generated::{Paste, SuppliedCrates};
use crate::online_judges::Judge;
use crate::workspace::{Solver, Workspace};
use anyhow::{Error, Result};
use judge::cases::Case;
use judge::compare::NearMiss;
use judge::compiler::{first_error, rustc, succeed};
use judge::runner::Runner;
use judge::terminal::{first_line, mebibytes};
use judge::{Rules, Status, Verdict};
use rayon::prelude::*;
use std::path::Path;
use std::time::Instant;

/// A solver's file, with all that it takes to build and judge it.
pub struct Submission<'a> {
    pub solver: &'a Solver,
    pub file: Paste,
    crates: SuppliedCrates,
    rules: Rules,
    cases: Vec<Case>,
}

/// What one judge makes of a submission.
#[derive(Default)]
pub struct Ruling {
    /// What a table shows, such as `WA`.
    pub code: String,
    /// `None` if the judge was left out.
    pub status: Option<Status>,
    /// The result, in one line.
    pub summary: String,
    /// The failure in full, and any notes.
    pub remarks: Vec<String>,
}

impl Ruling {
    pub fn unchecked(error: &Error) -> Self {
        let summary = format!("nothing was checked: {}", first_line(error));
        Ruling { summary, remarks: vec![format!("{error:#}")], ..Ruling::default() }
    }

    fn failed(code: &str, summary: String, remark: String) -> Self {
        Ruling { code: code.into(), status: Some(Status::Failed), summary, remarks: vec![remark] }
    }
}

/// Builds each of `submissions` with `compiler` as `judge` does, and runs its cases.
pub fn check(
    submissions: &[Submission],
    judge: &Judge,
    compiler: &Path,
    extent: Extent,
) -> Result<Vec<Ruling>> {
    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let program = |it: &Submission| runner.scratch(&it.solver.name).join("program");
    // All builds finish first, so that no run is timed beside a compiler.
    let builds = submissions.par_iter().map(|it| it.build(judge, compiler, &program(it)));
    let rejections = builds.collect::<Result<Vec<_>>>()?;
    let rule = |(it, rejection): (&Submission, _)| match rejection {
        Some(ruling) => Ok(ruling),
        None => it.run(judge, &program(it), extent),
    };
    submissions.iter().zip(rejections).map(rule).collect()
}

impl<'a> Submission<'a> {
    /// This builds the solver's checker, its interactor and its `judge-crates`.
    pub fn new(workspace: &Workspace, solver: &'a Solver, file: Paste) -> Result<Self> {
        let (cases, rules) = fixtures::cases_and_rules(workspace, solver)?;
        let crates = SuppliedCrates::build(workspace, solver)?;
        Ok(Submission { solver, file, crates, cases, rules })
    }

    /// Builds `program`, or else tells why `judge` would run no case.
    fn build(&self, judge: &Judge, compiler: &Path, program: &Path) -> Result<Option<Ruling>> {
        let Paste { kind, text, .. } = self.file.for_judge(judge);
        let lacking = self.crates.lacking(text, judge).join(", ");
        if !lacking.is_empty() {
            let summary = format!("nothing was checked: it is not known to offer {lacking}");
            return Ok(Some(Ruling {
                code: format!("lacks {lacking}"),
                summary,
                ..Ruling::default()
            }));
        }
        let limit = judge.source_limit_bytes;
        if text.len() > limit {
            let excess = format!("{} bytes over the limit of {limit}", text.len() - limit);
            return Ok(Some(Ruling::failed("too long", format!("too long, {excess}"), excess)));
        }
        // A judge gets the text, and nothing that lies beside it.
        let source = program.with_file_name(kind.name());
        judge::files::save(&[(&source, text)])?;
        let flags = format!("{} --allow warnings --error-format=short", judge.flags);
        let start = Instant::now();
        let built = succeed(rustc(compiler, &flags, &source, program).args(self.crates.flags()));
        let errors = match (built, judge.compile_limit_s) {
            (Err(error), _) => format!("{error:#}"),
            (_, Some(limit)) if start.elapsed().as_secs_f64() > limit => {
                format!("compiling took over {limit} s")
            }
            _ => return Ok(None),
        };
        let summary = format!("CE, {}", first_error(&errors));
        Ok(Some(Ruling::failed("CE", summary, format!("rustc {}\n{errors}", judge.flags))))
    }

    fn run(&self, judge: &Judge, program: &Path, extent: Extent) -> Result<Ruling> {
        let mut rules = self.rules.clone();
        rules.comparison = self.solver.problem.comparison().unwrap_or(judge.comparison.clone());
        rules.stack_mib = judge.stack_mib;
        if judge.wall_clock {
            rules.wall_factor = 1;
        }
        let reports = fixtures::judge_all(self.solver, &rules, program, &self.cases, extent)?;
        let (passed, failed): (Vec<_>, Vec<_>) = reports.iter().partition(|it| it.passed());
        // Of equals, this keeps the first. A case that only lacks a file says the least.
        let worst = failed
            .iter()
            .rev()
            .max_by_key(|it| (it.verdict.status(), it.verdict != Verdict::Incomplete));
        let verdict = worst.map_or(Verdict::Accepted, |report| report.verdict);
        let mut remarks = Vec::from_iter(worst.map(ToString::to_string));
        remarks.extend(worst.and_then(|report| report.near_miss).map(NearMiss::hint));
        remarks.extend(judge::notes(passed));
        let longest = reports.iter().max_by_key(|report| report.output_bytes);
        if let Some((report, limit)) = longest.zip(judge.output_limit_mib)
            && report.output_bytes > limit << 20
        {
            let (name, size) = (&report.name, mebibytes(report.output_bytes));
            remarks.push(format!(
                "note: {name} prints {size}, over the default of {limit} MiB, which a problem may raise"
            ));
        }
        let summary = match worst {
            Some(report) => report.summary(),
            None if reports.len() == 1 => "1 case passed".into(),
            None => format!("{} cases passed", reports.len()),
        };
        Ok(Ruling { code: verdict.code().into(), status: Some(verdict.status()), summary, remarks })
    }
}
