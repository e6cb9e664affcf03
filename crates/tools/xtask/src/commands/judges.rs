//! `just judges`: builds each submission with each judge's flags, and runs its fixtures.

use crate::attempt::on_site::{self, Submission};
use crate::attempt::{self, Attempt, Tested};
use crate::cargo::Profile;
use crate::generated;
use crate::sites::{self, Site};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;
use judge::compiler::{OLD_RUSTC_VARIABLE, is_rust};
use judge::terminal::{indent, paint, say, table};
use judge::{Extent, Report, Status, Verdict};
use std::iter::once;
use std::path::PathBuf;

/// What to check, and as which judges.
#[derive(clap::Args)]
pub struct Options {
    /// The solver [default: all]
    solver: Option<String>,
    /// Only this row of the table
    #[arg(long = "judge", value_name = "NAME")]
    site: Option<String>,
    /// Check short.rs, where a solver has one
    #[arg(long)]
    short: bool,
    /// A Rust 1.63 compiler [default: look in rustup and on the PATH]
    #[arg(long, env = OLD_RUSTC_VARIABLE)]
    old_rustc: Option<PathBuf>,
}

/// One column of the table: a solver, and its reports on each judge so far.
struct Column<'a> {
    attempt: Attempt<'a>,
    submission: Submission<'a>,
    cells: Vec<Vec<Report>>,
}

/// Refreshes and checks the submission of one solver, or of all.
pub fn run(workspace: &Workspace, options: Options) -> Result<Status> {
    let sites = match &options.site {
        Some(name) => std::slice::from_ref(sites::named(name)?),
        None => &sites::ALL,
    };
    if let Some(rustc) = &options.old_rustc {
        ensure!(is_rust("1.63", rustc), "{} is not a Rust 1.63 compiler", rustc.display());
    }
    let mut status = workspace.report_left_out(options.solver.as_deref())?;
    let solvers = workspace.select(options.solver.as_deref())?;
    let mut columns = Vec::new();
    for mut attempt in attempt::begin(workspace, &solvers, Profile::Verdict)? {
        let solver = attempt.solver;
        attempt.kind = generated::wanted_kind(solver, options.short)?;
        match attempt.make_file().map(|()| Submission::new(workspace, solver, attempt.file()?)) {
            Ok(Ok(submission)) => {
                columns.push(Column { attempt, submission, cells: Vec::new() });
                continue;
            }
            Ok(Err(error)) => say(Report::without_run(&solver.name, Verdict::Unchecked, error))?,
            Err(ending) => {
                say(format!("{} {}:", paint("CE", false), solver.name))?;
                ending.show()?;
            }
        }
        status = Status::Unchecked;
    }
    if columns.is_empty() {
        return Ok(status);
    }
    let mut gaps = Vec::new();
    let bar = ProgressBar::new(sites.len() as u64);
    for site in bar.wrap_iter(sites.iter()) {
        let own_rustc = site.own_rustc(options.old_rustc.as_deref());
        let submissions = Vec::from_iter(columns.iter().map(|column| &column.submission));
        let row = on_site::check(&submissions, site, own_rustc.as_deref(), Extent::All)?;
        columns.iter_mut().zip(row).for_each(|(column, reports)| column.cells.push(reports));
        gaps.push(own_rustc.is_none().then(|| site.gap_in_rust()));
    }
    bar.finish_and_clear();
    let tested = columns.iter().map(|column| column.report(sites)).collect::<Result<Vec<_>>>()?;
    print_table(&columns, sites, &gaps)?;
    for (mut column, tested) in columns.into_iter().zip(tested) {
        let ending = column.attempt.finish(tested);
        if solvers.len() == 1 || ending.status != Status::Passed {
            ending.show()?;
        }
        status = status.max(ending.status);
    }
    Ok(status)
}

impl Column<'_> {
    /// Prints the details of this solver's failures, and returns its overall result. A judge that
    /// lacks a crate is skipped, unless it is the solver's own judge.
    fn report(&self, sites: &[Site]) -> Result<Tested> {
        let (name, own) = (&self.attempt.solver.name, &self.attempt.solver.site);
        let counts = |(site, reports): &(&Site, &Vec<Report>)| {
            site.name == own.name || reports[0].verdict != Verdict::LeftOut
        };
        let counted = Vec::from_iter(sites.iter().zip(&self.cells).filter(counts));
        for (site, reports) in &counted {
            for remark in on_site::remarks(self.attempt.solver, reports) {
                say(format!("\n{name} on {}:\n{}", site.name, indent(&remark)))?;
            }
        }
        let worst = counted.iter().map(|(_, reports)| reports).max_by_key(|it| Status::of(it));
        let Some(worst) = worst else {
            say(format!("\n{name} was checked on no judge."))?;
            return Ok(Tested::File(Verdict::LeftOut));
        };
        let overflow = self.attempt.overflow(&self.submission, worst)?;
        overflow.iter().try_for_each(say)?;
        let verdict = overflow.map_or(judge::worst_verdict(worst), |report| report.verdict);
        let has_own = !own.is_known() || sites.iter().any(|site| site.name == own.name);
        let is_usual_file =
            self.attempt.kind == generated::wanted_kind(self.attempt.solver, false)?;
        Ok(if has_own && is_usual_file {
            Tested::File(verdict)
        } else {
            Tested::Part(verdict.status(), "that was not the problem's own judge and file")
        })
    }
}

fn cell(site: &Site, reports: &[Report]) -> String {
    match judge::worst(reports) {
        Some(Report { verdict: Verdict::LeftOut, reason, .. }) => {
            reason.trim_start_matches(&site.name).trim().into()
        }
        Some(report) => paint(report.verdict.code(), false),
        None => paint(Verdict::Accepted.code(), true),
    }
}

/// A row ends with what was not checked on its site, if any file passed there.
fn print_table(columns: &[Column], sites: &[Site], gaps: &[Option<String>]) -> Result<()> {
    let names = columns.iter().map(|column| column.attempt.solver.name.clone());
    let (mut texts, mut ends) = (vec![once(String::new()).chain(names).collect()], vec![None]);
    for (row, (site, gap)) in sites.iter().zip(gaps).enumerate() {
        let cells = columns.iter().map(|column| cell(site, &column.cells[row]));
        texts.push(once(site.name.clone()).chain(cells).collect());
        let has_pass = columns.iter().any(|column| judge::worst(&column.cells[row]).is_none());
        ends.push(gap.as_ref().filter(|_| has_pass));
    }
    let with_end = |(line, end): (&str, Option<&String>)| match end {
        Some(gap) => format!("{line}  not checked: {gap}"),
        None => line.into(),
    };
    say(format!("\n{}\n", table(&texts).lines().zip(ends).map(with_end).join("\n")))
}
