//! `just judges`: builds each submission with each judge's flags, and runs its fixtures.

use crate::fixtures::Extent;
use crate::generated::{self, FileKind, Paste, Refreshed};
use crate::online_judges::{self, Judge};
use crate::submission::{self, Ruling, Submission};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;
use judge::Status;
use judge::compiler::{OLD_RUSTC_VARIABLE, find_old_rustc};
use judge::terminal::{indent, paint, say, table};
use std::iter::once;
use std::path::{Path, PathBuf};

/// What to check, and as which judges.
#[derive(clap::Args)]
pub struct Options {
    /// The solver [default: all]
    solver: Option<String>,
    /// Only this row of the table
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Check short.rs in place of submit.rs
    #[arg(long)]
    short: bool,
    /// A Rust 1.63 compiler [default: look in rustup and on the PATH]
    #[arg(long, env = OLD_RUSTC_VARIABLE)]
    old_rustc: Option<PathBuf>,
}

/// A judge, and its ruling on each solver.
type Row = (Judge, Vec<Ruling>);

/// Refreshes and checks the submission of one solver, or of all.
pub fn run(workspace: &Workspace, options: Options) -> Result<Status> {
    let judges = select_judges(options.judge.as_deref())?;
    // The search asks rustup, which is slow.
    let wants_old = options.old_rustc.is_some() || judges.iter().any(|judge| judge.old_rustc);
    let old_rustc = if wants_old { find_old_rustc(options.old_rustc)? } else { None };
    let kind = FileKind::for_flag(options.short);
    let mut status = workspace.report_left_out(options.solver.as_deref())?;
    let solvers = workspace.select(options.solver.as_deref())?;
    let mut refreshed = generated::build_and_refresh(workspace, &solvers)?;
    let mut entries = Vec::new();
    for (solver, refreshed) in solvers.iter().zip(&refreshed) {
        let Some(entry) = prepare_or_report(workspace, solver, kind, refreshed)? else {
            status = Status::Unchecked;
            continue;
        };
        entries.push(entry);
    }

    if !entries.is_empty() {
        let bar = ProgressBar::new(judges.len() as u64);
        let row = |judge| check_row(judge, old_rustc.as_deref(), &entries);
        let rows = bar.wrap_iter(judges.into_iter()).map(row).collect::<Result<Vec<_>>>()?;
        bar.finish_and_clear();
        for (column, entry) in entries.iter().enumerate() {
            status = status.max(report_column(&entry.solver.name, column, &rows)?);
        }
        print_table(&entries, &rows, old_rustc.as_deref())?;
    }
    if let ([solver], FileKind::Submit) = (&solvers[..], kind) {
        generated::say_what_to_paste(workspace, solver, refreshed.remove(0), status)?;
    }
    Ok(status)
}

/// Prints the remarks on one solver, and returns its worst status.
fn report_column(solver: &str, column: usize, rows: &[Row]) -> Result<Status> {
    for (judge, rulings) in rows {
        for remark in &rulings[column].remarks {
            say(format!("\n{solver} on {}:\n{}", judge.name, indent(remark)))?;
        }
    }
    match rows.iter().filter_map(|(_, rulings)| rulings[column].status).max() {
        Some(worst) => Ok(worst),
        None => say(format!("\n{solver} was checked on no judge.")).map(|()| Status::Unchecked),
    }
}

fn print_table(entries: &[Submission], rows: &[Row], old_rustc: Option<&Path>) -> Result<()> {
    let names = entries.iter().map(|entry| entry.solver.name.clone());
    let mut texts = vec![once(String::new()).chain(names).collect()];
    for (judge, rulings) in rows {
        let cells =
            entries.iter().zip(rulings).map(|(entry, ruling)| cell(&entry.file, judge, ruling));
        texts.push(once(judge.name.clone()).chain(cells).collect());
    }
    say(format!("\n{}\n", table(&texts)))?;
    match old_rustc {
        _ if !rows.iter().any(|(judge, _)| judge.old_rustc) => Ok(()),
        Some(rustc) => say(format!("Rust 1.63 was found at {}.", rustc.display())),
        None => say("Rust 1.63 was NOT checked: none was found. Give one with --old-rustc PATH."),
    }
}

fn cell(file: &Paste, judge: &Judge, Ruling { code, status, .. }: &Ruling) -> String {
    let code = status.map_or(code.clone(), |status| paint(code, status == Status::Passed));
    if file.for_judge(judge).kind == file.kind { code } else { format!("short.rs: {code}") }
}

fn select_judges(name: Option<&str>) -> Result<Vec<Judge>> {
    let mut judges = online_judges::all()?;
    let names = judges.iter().map(|judge| format!("{:?}", judge.name)).join(", ");
    if let Some(name) = name {
        judges.retain(|judge| judge.name.eq_ignore_ascii_case(name));
        ensure!(!judges.is_empty(), "there is no judge {name:?}; the judges are {names}");
    }
    Ok(judges)
}

fn check_row(judge: Judge, old_rustc: Option<&Path>, entries: &[Submission]) -> Result<Row> {
    let Some(compiler) = (if judge.old_rustc { old_rustc } else { Some("rustc".as_ref()) }) else {
        let left_out = |_| Ruling { code: "not checked".into(), ..Ruling::default() };
        return Ok((judge, entries.iter().map(left_out).collect()));
    };
    let rulings = submission::check(entries, &judge, compiler, Extent::All)?;
    Ok((judge, rulings))
}

/// If the solver cannot be checked, this says why, and gives `None`.
fn prepare_or_report<'a>(
    workspace: &Workspace,
    solver: &'a Solver,
    kind: FileKind,
    refreshed: &Result<Refreshed>,
) -> Result<Option<Submission<'a>>> {
    let prepare = || Submission::new(workspace, solver, Paste::read(workspace, solver, kind)?);
    let (code, reason) = match refreshed.as_ref().map(|found| &found.stale_short) {
        Err(error) => ("CE", format!("{error:#}")),
        Ok(Some(reason)) if kind == FileKind::Short => ("CE", reason.clone()),
        Ok(_) => match prepare() {
            Ok(submission) => return Ok(Some(submission)),
            Err(error) => ("???", format!("{error:#}")),
        },
    };
    say(format!("\n{} {}:\n{}", paint(code, false), solver.name, indent(&reason)))?;
    Ok(None)
}
