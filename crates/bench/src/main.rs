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
use workloads::{Field, LIBRARY, Workload};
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
    of(LIBRARY).into_iter().try_for_each(|workload| bench.workload(workload, &[]))
}

/// A label, a program in `src/bin`, and its argument.
type Entry<'a> = (&'a str, &'a str, &'a str);

impl Bench {
    fn workload(&mut self, workload: &Workload, builds: &[(String, PathBuf)]) -> Result<()> {
        let Workload { subject, name, size, generate, field } = *workload;
        let (title, input) = (format!("{subject}: {name}"), self.runner.scratch("input"));
        let mut file = BufWriter::new(File::create(&input)?);
        generate(&mut file, &mut fastrand::Rng::with_seed(1), size)?;
        // So that the disk is quiet during the race.
        file.into_inner()?.sync_all()?;
        let against_others = |(label, program), task| {
            vec![
                (label, program, task),
                ("std", "baseline-std", task),
                ("proconio", "baseline-proconio", task),
                ("atoi_simd, itoa", "baseline-atoi-simd", task),
            ]
        };
        let entries: Vec<Entry> = match field {
            Field::Solver(plain) => vec![("plain Rust", plain, subject)],
            Field::Numbers(task) => against_others(("read", "io-fast-singly"), task),
            Field::List(task) => against_others(("read_vec", "io-fast-bulk"), task),
            Field::Plain(task) => {
                vec![("plain io-fast", "io-fast-plain", task), ("plain Rust", "baseline-std", task)]
            }
            Field::Words => vec![
                ("read_bytes", "io-fast-bulk", "bytes"),
                ("read::<String>", "io-fast-bulk", "strings"),
                ("plain read_word", "io-fast-plain", "words"),
            ],
            Field::Lines => vec![
                ("read_line", "io-fast-bulk", "lines"),
                ("plain read_line", "io-fast-plain", "lines"),
                ("read_until", "baseline-text", "lines"),
            ],
            Field::Decimals => {
                vec![("Fixed", "io-fast-bulk", "fixed"), ("write!", "baseline-text", "write")]
            }
        };
        let mut field = contenders(builds, &input);
        for (label, program, task) in entries {
            field.push(Contender::new(label, &self.baselines.binary(program)?, Some(task), &input));
        }
        self.show(&title, field)
    }

    /// For a solver that has no workloads.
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
        self.show(&title, contenders(builds, &case.input))
    }

    /// Checks that `field` agrees, then races it and the floor.
    fn show(&mut self, title: &str, mut field: Vec<Contender>) -> Result<()> {
        let size = check_agreement(&mut self.runner, &field)?.to_string();
        let program = self.baselines.binary("baseline-floor")?;
        field.push(Contender::new("floor", &program, Some(&size), field[0].job.input.as_ref()));
        say(format!("\n{title}"))?;
        say(indent(&race(&mut self.runner, &mut field)?))
    }
}

fn contenders(builds: &[(String, PathBuf)], input: &Path) -> Vec<Contender> {
    builds.iter().map(|(label, program)| Contender::new(label, program, None, input)).collect()
}
