//! `just judges`: builds each submission with each judge's flags, and runs its fixtures.

use crate::attempt::on_site::{self, Submission};
use crate::attempt::{self, Attempt, Tested};
use crate::cargo::Profile;
use crate::generated::{self, Paste};
use crate::sites::{self, Site};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;
use judge::compiler::{OLD_RUSTC_VARIABLE, find_old_rustc};
use judge::terminal::{indent, paint, say, table};
use judge::{Extent, Report, Status, Verdict};
use std::iter::once;
use std::path::{Path, PathBuf};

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

/// A solver whose file can be checked, and its reports on each judge so far.
struct Column<'a> {
    attempt: Attempt<'a>,
    submission: Submission<'a>,
    file: Paste,
    cells: Vec<Vec<Report>>,
}

/// Refreshes and checks the submission of one solver, or of all.
pub fn run(workspace: &Workspace, options: Options) -> Result<Status> {
    let sites = select_sites(options.site.as_deref())?;
    // The search asks rustup, which is slow.
    let wants_old = options.old_rustc.is_some() || sites.iter().any(|site| site.old_rustc);
    let old_rustc = if wants_old { find_old_rustc(options.old_rustc)? } else { None };
    let mut status = workspace.report_left_out(options.solver.as_deref())?;
    let solvers = workspace.select(options.solver.as_deref())?;
    let mut columns = Vec::new();
    for mut attempt in attempt::begin(workspace, &solvers, Profile::Release)? {
        let solver = attempt.solver;
        let kind = generated::wanted_kind(solver, options.short)?;
        attempt.kind = kind;
        let prepare = || {
            anyhow::Ok((Submission::new(workspace, solver)?, Paste::read(workspace, solver, kind)?))
        };
        match attempt.make_file().map(|()| prepare()) {
            Ok(Ok((submission, file))) => {
                columns.push(Column { attempt, submission, file, cells: Vec::new() });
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
    let bar = ProgressBar::new(sites.len() as u64);
    bar.wrap_iter(sites.iter())
        .try_for_each(|site| add_row(site, old_rustc.as_deref(), &mut columns))?;
    bar.finish_and_clear();
    let tested = columns.iter().map(|column| column.report(&sites)).collect::<Result<Vec<_>>>()?;
    print_table(&columns, &sites)?;
    if let Some(rustc) = &old_rustc {
        say(format!("Rust 1.63 was found at {}.", rustc.display()))?;
    } else if wants_old {
        say("Rust 1.63 was NOT checked: none was found. Give one with --old-rustc PATH.")?;
    }
    for (mut column, tested) in columns.into_iter().zip(tested) {
        let ending = column.attempt.finish(tested);
        if solvers.len() == 1 || ending.status != Status::Passed {
            ending.show()?;
        }
        status = status.max(ending.status);
    }
    Ok(status)
}

fn add_row(site: &Site, old_rustc: Option<&Path>, columns: &mut [Column]) -> Result<()> {
    let files = Vec::from_iter(columns.iter().map(|it| (&it.submission, &it.file)));
    let left_out = |_| vec![Report::without_run(&site.name, Verdict::LeftOut, "not checked")];
    let row = match if site.old_rustc { old_rustc } else { Some("rustc".as_ref()) } {
        Some(compiler) => on_site::check(&files, site, compiler, Extent::All)?,
        None => files.iter().map(left_out).collect(),
    };
    columns.iter_mut().zip(row).for_each(|(column, reports)| column.cells.push(reports));
    Ok(())
}

impl Column<'_> {
    /// Prints its remarks, and tells what its cells amount to. Only the solver's own judge
    /// cannot be left out.
    fn report(&self, sites: &[Site]) -> Result<Tested> {
        let (name, own) = (&self.attempt.solver.name, self.attempt.solver.site()?);
        let counts = |(site, reports): &(&Site, &Vec<Report>)| {
            site.name == own.name || reports[0].verdict != Verdict::LeftOut
        };
        let counted = Vec::from_iter(sites.iter().zip(&self.cells).filter(counts));
        for (site, reports) in &counted {
            for remark in on_site::remarks(reports) {
                say(format!("\n{name} on {}:\n{}", site.name, indent(&remark)))?;
            }
        }
        let Some(status) = counted.iter().map(|(_, reports)| Status::of(reports)).max() else {
            say(format!("\n{name} was checked on no judge."))?;
            return Ok(Tested::File(Status::Unchecked));
        };
        let has_own = !own.is_known() || sites.iter().any(|site| site.name == own.name);
        Ok(if has_own && self.file.kind == generated::wanted_kind(self.attempt.solver, false)? {
            Tested::File(status)
        } else {
            Tested::Part(status, "that was not the problem's own judge and file")
        })
    }
}

fn cell(site: &Site, reports: &[Report]) -> String {
    match judge::worst(reports) {
        Some(Report { verdict: Verdict::LeftOut, reason, .. }) => {
            reason.trim_start_matches(&site.name).trim_start().into()
        }
        Some(report) => paint(report.verdict.code(), false),
        None => paint(Verdict::Accepted.code(), true),
    }
}

fn print_table(columns: &[Column], sites: &[Site]) -> Result<()> {
    let names = columns.iter().map(|column| column.attempt.solver.name.clone());
    let mut texts = vec![once(String::new()).chain(names).collect()];
    for (row, site) in sites.iter().enumerate() {
        let cells = columns.iter().map(|column| cell(site, &column.cells[row]));
        texts.push(once(site.name.clone()).chain(cells).collect());
    }
    say(format!("\n{}\n", table(&texts)))
}

fn select_sites(name: Option<&str>) -> Result<Vec<Site>> {
    let mut sites = sites::all()?;
    let names = sites.iter().map(|site| format!("{:?}", site.name)).join(", ");
    if let Some(name) = name {
        sites.retain(|site| site.name.eq_ignore_ascii_case(name));
        ensure!(!sites.is_empty(), "there is no judge {name:?}; the judges are {names}");
    }
    Ok(sites)
}
