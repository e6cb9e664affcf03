//! `just bench`: each workload against its baselines.

mod programs;
mod race;
mod tools;
mod workloads;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use judge::Status;
use judge::cases::Case;
use judge::runner::Runner;
use judge::terminal::{indent, say};
use race::{Contender, check_agreement, race};
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use workloads::{LIBRARY, Rivals, Workload};
use xtask::cargo::Build;
use xtask::workspace::{Solver, Workspace};

/// Time one solver, io-fast, or everything against the baselines
#[derive(Parser)]
#[command(bin_name = "just bench")]
struct Options {
    /// Where `just` was called from.
    #[arg(long, hide = true, default_value = ".")]
    from: PathBuf,
    /// A solver, io-fast or tools
    subject: Option<String>,
    /// Only the workloads whose names contain this
    #[arg(default_value = "")]
    work: String,
    /// Also race the solvers or the tools of this commit
    #[arg(long, value_name = "COMMIT")]
    against: Option<String>,
}

struct Bench {
    workspace: Workspace,
    runner: Runner,
    baselines: Build,
}

fn main() -> std::process::ExitCode {
    judge::runner::offer_launcher();
    judge::terminal::conclude(run(&Options::parse()).map(|()| Status::Passed))
}

fn run(Options { from, subject, work, against }: &Options) -> Result<()> {
    let mut workspace = Workspace::load(".".as_ref())?;
    workspace.called_from = from.clone();
    let subject = match subject.as_deref() {
        Some("tools") => return tools::run(&workspace, against.as_deref()),
        None | Some(LIBRARY) => subject.as_deref(),
        Some(solver) => Some(workspace.full_name(solver)?),
    };
    let solvers = match subject {
        Some(LIBRARY) => Vec::new(),
        _ => {
            workspace.report_left_out(subject)?;
            workspace.select(subject)?
        }
    };
    let earlier =
        against.as_ref().map(|commit| programs::earlier(&workspace, commit)).transpose()?;
    let mut bench = Bench {
        baselines: programs::baselines(&workspace)?,
        workspace: Workspace::load(&workspace.root)?,
        runner: Runner::start()?,
    };
    let mut all = workloads::all();
    all.retain(|workload| {
        workload.name.contains(work) && subject.is_none_or(|name| name == workload.subject)
    });
    ensure!(work.is_empty() || !all.is_empty(), "no workload's name contains {work:?}");
    let of = |subject: &str| {
        all.iter().filter(|workload| workload.subject == subject).collect::<Vec<_>>()
    };
    for solver in solvers {
        let mut builds = programs::builds_of(&workspace, solver, &bench.runner)?;
        let old = earlier.as_ref().map(|build| build.binary(solver.binary_name())).transpose()?;
        builds.extend(old.map(|program| ("solver, at that commit".into(), program)));
        if of(&solver.name).is_empty() {
            bench.largest_fixture(solver, &builds)?;
        }
        of(&solver.name).into_iter().try_for_each(|workload| bench.workload(workload, &builds))?;
    }
    if of(LIBRARY).is_empty() {
        return Ok(());
    }
    let builds = programs::pasted_tasks(&workspace, &bench.runner)?;
    of(LIBRARY).into_iter().try_for_each(|workload| bench.workload(workload, &builds))
}

impl Bench {
    fn workload(&mut self, workload: &Workload, builds: &[(String, PathBuf)]) -> Result<()> {
        let Workload { subject, name, size, generate, rivals } = *workload;
        let (title, input) = (format!("{subject}: {name}"), self.runner.scratch("input"));
        let mut file = BufWriter::new(File::create(&input)?);
        generate(&mut file, &mut fastrand::Rng::with_seed(1), size)?;
        // So that the disk is quiet during the race.
        file.into_inner()?.sync_all()?;
        let plain_rust = ("plain Rust", "baseline-std");
        let libraries =
            [("proconio", "baseline-proconio"), ("atoi_simd, itoa", "baseline-atoi-simd")];
        let (baselines, task) = match rivals {
            Rivals::Solver(program) => (vec![("plain Rust", program)], None),
            Rivals::Std(task) => (vec![plain_rust], Some(task)),
            Rivals::Libraries(task) => ([&[plain_rust][..], &libraries].concat(), Some(task)),
        };
        let mut field = Vec::new();
        for (label, program) in baselines {
            // A solver's baseline serves two solvers, and its argument says which.
            let argument = task.or(Some(subject));
            field.push(Contender::new(label, &self.baselines.binary(program)?, argument, &input));
        }
        field.extend(contenders(builds, task, &input));
        self.show(&title, field)
    }

    /// Times a solver that has no workloads on its largest fixture.
    fn largest_fixture(&mut self, solver: &Solver, builds: &[(String, PathBuf)]) -> Result<()> {
        let problem = &solver.problem;
        if problem.interactor.is_some()
            || problem.input_file.is_some()
            || problem.output_file.is_some()
        {
            return say(format!(
                "\n{}: not timed, since it needs more than an input; see just fixtures",
                solver.name
            ));
        }
        let cases = self.workspace.suite(solver)?.cases;
        let case = cases.into_iter().filter(|case| !case.invalid).max_by_key(Case::input_bytes);
        let case = case.with_context(|| format!("{} has no fixture to time", solver.name))?;
        let title = format!("{}: its largest fixture, {}", solver.name, case.name);
        self.show(&title, contenders(builds, None, &case.input))
    }

    /// Checks that all contenders in `field` print the same output, and then times them and the
    /// floor.
    fn show(&mut self, title: &str, mut field: Vec<Contender>) -> Result<()> {
        let size = check_agreement(&mut self.runner, &field)?.to_string();
        let program = self.baselines.binary("baseline-floor")?;
        field.push(Contender::new("floor", &program, Some(&size), field[0].job.input.as_ref()));
        say(format!("\n{title}"))?;
        say(indent(&race(&mut self.runner, &mut field)?))
    }
}

fn contenders(builds: &[(String, PathBuf)], task: Option<&str>, input: &Path) -> Vec<Contender> {
    builds.iter().map(|(label, program)| Contender::new(label, program, task, input)).collect()
}
