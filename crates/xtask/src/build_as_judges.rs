//! `just judges`: builds each submission with each judge's flags, and runs its fixtures.

use crate::fixtures::{self, judge_all};
use crate::generated::{self, FileKind, Refreshed, SuppliedCrates};
use crate::online_judges::{self, Judge};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use judge::cases::Case;
use judge::compiler::{OLD_RUSTC_VARIABLE, find_old_rustc, rustc, succeed};
use judge::runner::Runner;
use judge::terminal::{indent, mebibytes, paint, say, table};
use judge::{Rules, Status};
use rayon::prelude::*;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::time::Instant;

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

/// A solver that is ready to be checked.
struct Entry<'a> {
    solver: &'a Solver,
    source: PathBuf,
    text: String,
    crates: SuppliedCrates,
    rules: Rules,
    cases: Vec<Case>,
}

/// A cell of the table.
struct Cell {
    text: String,
    /// `None` if the judge was left out.
    status: Option<Status>,
    /// What to say of it above the table.
    remarks: Vec<String>,
}

impl Cell {
    fn left_out(text: String) -> Self {
        Cell { text, status: None, remarks: Vec::new() }
    }

    fn failed(text: &str, status: Status, reason: String) -> Self {
        Cell { text: paint(text, false), status: Some(status), remarks: vec![reason] }
    }
}

/// A judge, and its cell for each solver.
type Row = (Judge, Vec<Cell>);

/// Refreshes and checks the submission of one solver, or of all.
pub fn run(workspace: &Workspace, options: Options) -> Result<Status> {
    let judges = select_judges(options.judge.as_deref())?;
    let old_rustc = find_old_rustc(options.old_rustc)?;
    let kind = FileKind::for_flag(options.short);
    let mut status = workspace.report_left_out(options.solver.as_deref())?;
    let solvers = workspace.select(options.solver.as_deref())?;
    let mut refreshed = generated::build_and_refresh(workspace, &solvers)?;
    let mut entries = Vec::new();
    for (solver, refreshed) in solvers.iter().zip(&refreshed) {
        let Some(entry) = Entry::prepare_or_report(workspace, solver, kind, refreshed)? else {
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
        generated::say_what_to_paste(workspace, solver, refreshed.remove(0))?;
    }
    Ok(status)
}

/// Prints the remarks on one solver, and returns its worst status.
fn report_column(solver: &str, column: usize, rows: &[Row]) -> Result<Status> {
    for (judge, cells) in rows {
        for remark in &cells[column].remarks {
            say(format!("\n{solver} on {}:\n{}", judge.name, indent(remark)))?;
        }
    }
    match rows.iter().filter_map(|(_, cells)| cells[column].status).max() {
        Some(worst) => Ok(worst),
        None => say(format!("\n{solver} was checked on no judge.")).map(|()| Status::Unchecked),
    }
}

fn print_table(entries: &[Entry], rows: &[Row], old_rustc: Option<&Path>) -> Result<()> {
    let names = entries.iter().map(|entry| entry.solver.name.clone());
    let mut texts = vec![once(String::new()).chain(names).collect()];
    for (judge, cells) in rows {
        texts.push(once(&judge.name).chain(cells.iter().map(|cell| &cell.text)).cloned().collect());
    }
    say(format!("\n{}\n", table(&texts)))?;
    match old_rustc {
        _ if !rows.iter().any(|(judge, _)| judge.old_rustc) => Ok(()),
        Some(rustc) => say(format!("Rust 1.63 was found at {}.", rustc.display())),
        None => say("Rust 1.63 was NOT checked: none was found. Give one with --old-rustc PATH."),
    }
}

fn select_judges(name: Option<&str>) -> Result<Vec<Judge>> {
    let mut judges = online_judges::all()?;
    let names: Vec<_> = judges.iter().map(|judge| format!("{:?}", judge.name)).collect();
    if let Some(name) = name {
        judges.retain(|judge| judge.name.eq_ignore_ascii_case(name));
        ensure!(
            !judges.is_empty(),
            "there is no judge {name:?}; the judges are {}",
            names.join(", ")
        );
    }
    Ok(judges)
}

fn check_row(judge: Judge, old_rustc: Option<&Path>, entries: &[Entry]) -> Result<Row> {
    let Some(compiler) = (if judge.old_rustc { old_rustc } else { Some("rustc".as_ref()) }) else {
        return Ok((judge, entries.iter().map(|_| Cell::left_out("not checked".into())).collect()));
    };
    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let build = |entry: &Entry| entry.build(&judge, compiler, runner.scratch(&entry.solver.name));
    // All builds finish first, so that no run is timed beside a compiler.
    let builds: Vec<_> = entries.par_iter().map(build).collect();
    let check = |(entry, built): (&Entry, Result<PathBuf, Cell>)| match built {
        Ok(program) => entry.judge(&judge, &program),
        Err(cell) => Ok(cell),
    };
    let cells = entries.iter().zip(builds).map(check).collect::<Result<_>>()?;
    Ok((judge, cells))
}

impl<'a> Entry<'a> {
    /// If the solver cannot be checked, this says why, and gives `None`.
    fn prepare_or_report(
        workspace: &Workspace,
        solver: &'a Solver,
        kind: FileKind,
        refreshed: &Result<Refreshed>,
    ) -> Result<Option<Self>> {
        let (code, reason) = match refreshed.as_ref().map(|found| &found.stale_short) {
            Err(error) => ("CE", format!("{error:#}")),
            Ok(Some(reason)) if kind == FileKind::Short => ("CE", reason.clone()),
            Ok(_) => match Entry::prepare(workspace, solver, kind) {
                Ok(entry) => return Ok(Some(entry)),
                Err(error) => ("???", format!("{error:#}")),
            },
        };
        say(format!("\n{} {}:\n{}", paint(code, false), solver.name, indent(&reason)))?;
        Ok(None)
    }

    fn prepare(workspace: &Workspace, solver: &'a Solver, kind: FileKind) -> Result<Self> {
        let source = kind.path(solver);
        ensure!(source.exists(), "there is no {}", workspace.relative(&source));
        let rules = workspace.rules(solver)?;
        let crates = SuppliedCrates::build(workspace, solver)?;
        let cases = fixtures::cases(solver, &rules)?;
        Ok(Entry { solver, text: std::fs::read_to_string(&source)?, source, crates, rules, cases })
    }

    fn build(&self, judge: &Judge, compiler: &Path, program: PathBuf) -> Result<PathBuf, Cell> {
        let lacking = self.crates.lacking(&self.text, &judge.crates);
        if !lacking.is_empty() {
            return Err(Cell::left_out(format!("lacks {}", lacking.join(", "))));
        }
        let failed = |text, reason| Cell::failed(text, Status::Failed, reason);
        let size = self.text.len() as u64;
        let limit = judge.source_limit_bytes;
        if size > limit {
            return Err(failed("too long", format!("{size} bytes is over the limit of {limit}")));
        }
        let start = Instant::now();
        succeed(rustc(compiler, &judge.flags, &self.source, &program).args(self.crates.flags()))
            .map_err(|error| failed("CE", format!("rustc {}\n{error:#}", judge.flags)))?;
        match judge.compile_limit_s.filter(|&limit| start.elapsed().as_secs_f64() > limit) {
            Some(limit) => Err(failed("CE", format!("compiling took over {limit} s"))),
            None => Ok(program),
        }
    }

    fn judge(&self, judge: &Judge, program: &Path) -> Result<Cell> {
        let mut rules = self.rules.clone();
        rules.comparison = self.solver.problem.comparison().unwrap_or(judge.comparison.clone());
        rules.stack_mib = judge.stack_mib;
        if judge.wall_clock {
            rules.wall_factor = 1;
        }
        let reports = judge_all(self.solver, &rules, program, &self.cases)?;
        // Of equals, this keeps the first.
        let worst = reports.iter().rev().max_by_key(|report| report.verdict.status());
        let mut cell = match worst.filter(|report| !report.passed()) {
            Some(bad) => Cell::failed(bad.verdict.code(), bad.verdict.status(), bad.to_string()),
            None => {
                Cell { text: paint("AC", true), status: Some(Status::Passed), remarks: Vec::new() }
            }
        };
        cell.remarks.extend(judge::notes(reports.iter().filter(|report| report.passed())));
        let longest = reports.iter().max_by_key(|report| report.output_bytes);
        if let Some((report, limit)) = longest.zip(judge.output_limit_mib)
            && report.output_bytes > limit << 20
        {
            let name = &report.name;
            let size = mebibytes(report.output_bytes);
            cell.remarks.push(format!(
                "note: {name} prints {size}, over the default of {limit} MiB, which a problem may raise"
            ));
        }
        Ok(cell)
    }
}
