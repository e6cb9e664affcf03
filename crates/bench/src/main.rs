//! `just bench`: each workload against its baselines.

mod programs;
mod race;
mod shapes;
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
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use workloads::{Field, LIBRARY, Workload};
use xtask::cargo::{self, Build, Profile};
use xtask::workspace::{Solver, Workspace};

/// Time one solver, io-fast, or everything against the baselines
#[derive(Parser)]
#[command(bin_name = "just bench")]
struct Options {
    /// Where `just` was called from.
    #[arg(long, hide = true, default_value = ".")]
    from: PathBuf,
    /// A solver, io-fast, tools, or shapes, which times the UFO solvers on many shapes of input
    subject: Option<String>,
    /// Only the workloads whose names contain this
    #[arg(default_value = "")]
    work: String,
    /// Also race the code of this commit
    #[arg(long, value_name = "COMMIT")]
    against: Option<String>,
}

struct Bench {
    workspace: Workspace,
    runner: Runner,
    baselines: Build,
    earlier: Option<Build>,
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
        None | Some(LIBRARY | "shapes") => subject.as_deref(),
        Some(solver) => Some(workspace.full_name(solver)?),
    };
    let solvers = match subject {
        Some(LIBRARY) => Vec::new(),
        Some("shapes") => {
            vec![workspace.select_one("p3510-ones")?, workspace.select_one("ufo-succinct")?]
        }
        _ => {
            workspace.report_left_out(subject)?;
            workspace.select(subject)?
        }
    };
    let mut bench = Bench {
        earlier: against
            .as_ref()
            .map(|commit| programs::earlier(&workspace, commit))
            .transpose()?,
        baselines: programs::baselines(&workspace)?,
        workspace: Workspace::load(&workspace.root)?,
        runner: Runner::start()?,
    };
    if subject == Some("shapes") {
        return solvers.into_iter().try_for_each(|solver| bench.shapes(solver));
    }
    let mut all = workloads::all();
    all.retain(|workload| {
        workload.name.contains(work) && subject.is_none_or(|name| name == workload.subject)
    });
    ensure!(work.is_empty() || !all.is_empty(), "no workload's name contains {work:?}");
    let of = |subject: &str| {
        all.iter().filter(|workload| workload.subject == subject).collect::<Vec<_>>()
    };
    for solver in solvers {
        let builds = programs::builds_of(&workspace, solver, &bench.runner)?;
        if of(&solver.name).is_empty() {
            bench.largest_fixture(solver, &builds)?;
        }
        of(&solver.name).into_iter().try_for_each(|workload| bench.workload(workload, &builds))?;
    }
    of(LIBRARY).into_iter().try_for_each(|workload| bench.workload(workload, &[]))
}

/// A label, a program in `src/bin` or a solver, and its argument.
type Entry<'a> = (&'a str, &'a str, &'a str);

impl Bench {
    fn workload(&mut self, workload: &Workload, builds: &[(String, PathBuf)]) -> Result<()> {
        let Workload { subject, name, size, generate, field } = *workload;
        let input = |file, size| {
            self.write_input(file, |file| generate(file, &mut fastrand::Rng::with_seed(1), size))
        };
        let title = format!("{subject}: {name}");
        let path = input("input", size)?;
        let rivals = |task| {
            [
                ("std", "baseline-std", task),
                ("proconio", "baseline-proconio", task),
                ("atoi_simd, itoa", "baseline-atoi-simd", task),
            ]
        };
        let until = ("read_until", "baseline-text", "lines");
        let entries: Vec<Entry> = match field {
            Field::Solver(plain) => {
                let large = input("tenfold", 10 * size)?;
                let mut field = contenders(builds, &path);
                field.extend(self.earlier(("solver", subject, ""), &path));
                field.extend(self.field(&[("plain Rust", plain, subject)], &path)?);
                let tenfold = Contender::new("solver, 10x input", &builds[0].1, None, &large);
                return self.show(&title, field, vec![tenfold]);
            }
            Field::Numbers(task) => {
                let ours =
                    [("read", "io-fast-singly", task), ("read_batches", "io-fast-batches", task)];
                for (piped, source) in [(false, "file"), (true, "pipe")] {
                    let mut field = self.field(&[&ours[..], &rivals(task)].concat(), &path)?;
                    field.iter_mut().for_each(|contender| contender.job.piped = piped);
                    self.show(&format!("{title}, from a {source}"), field, Vec::new())?;
                }
                if task == "a+b" {
                    return Ok(());
                }
                let kept = &format!("kept-{task}");
                let field = self.field(
                    &[&[("read_vec", "io-fast-vec", kept.as_str())][..], &rivals(kept)].concat(),
                    &path,
                )?;
                return self.show(&format!("{title}, kept in a Vec"), field, Vec::new());
            }
            Field::Plain(task) => {
                vec![("plain io-fast", "io-fast-plain", task), ("plain Rust", "baseline-std", task)]
            }
            Field::Words => vec![
                ("read_bytes", "io-fast-text", "bytes"),
                ("read_word", "io-fast-text", "words"),
                ("read::<String>", "io-fast-vec", "words"),
                ("plain read_word", "io-fast-plain", "words"),
            ],
            Field::Lines => vec![
                ("read_line", "io-fast-text", "lines"),
                ("plain read_line", "io-fast-plain", "lines"),
                until,
            ],
            Field::Grid => vec![
                ("read_grid", "io-fast-text", "grid"),
                ("read_until, rows kept", "baseline-text", "grid"),
                until,
            ],
            Field::Decimals => vec![
                ("Fixed", "io-fast-text", "fixed"),
                ("write!, into Writer", "io-fast-text", "write"),
                ("write!, into BufWriter", "baseline-text", "write"),
            ],
        };
        self.show(&title, self.field(&entries, &path)?, Vec::new())
    }

    /// Each of `entries`, followed by the same over the earlier io-fast if it builds there.
    fn field(&self, entries: &[Entry], input: &Path) -> Result<Vec<Contender>> {
        let mut field = Vec::new();
        for &entry @ (label, program, task) in entries {
            field.push(Contender::new(label, &self.baselines.binary(program)?, Some(task), input));
            field.extend(self.earlier(entry, input));
        }
        Ok(field)
    }

    fn earlier(&self, (label, program, task): Entry, input: &Path) -> Option<Contender> {
        let program = self.earlier.as_ref()?.binary(program).ok()?;
        let task = Some(task).filter(|task| !task.is_empty());
        Some(Contender::new(&format!("{label}, earlier"), &program, task, input))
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
        self.show(&title, contenders(builds, &case.input), Vec::new())
    }

    fn shapes(&mut self, solver: &Solver) -> Result<()> {
        let program = cargo::build_solver(&self.workspace, solver, Profile::Release)?;
        for shape in shapes::all() {
            let mut blocks = shape.blocks().into_iter();
            let input = self.write_input("input", |file| {
                workloads::list(file, shapes::BLOCKS, shapes::BLOCKS, || blocks.next().unwrap_or(1))
            })?;
            let mut field = vec![Contender::new("solver", &program, None, &input)];
            field.extend(self.earlier(("solver", &solver.name, ""), &input));
            self.show(
                &format!("{}: 10^6 blocks of {}", solver.name, shape.name()),
                field,
                Vec::new(),
            )?;
        }
        Ok(())
    }

    fn write_input(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<PathBuf> {
        let path = self.runner.scratch(name);
        let mut file = BufWriter::new(File::create(&path)?);
        write(&mut file)?;
        // So that the disk is quiet during the race.
        file.into_inner()?.sync_all()?;
        Ok(path)
    }

    /// Checks that `field` agrees, then races it with `others` and the floor.
    fn show(
        &mut self,
        title: &str,
        mut field: Vec<Contender>,
        others: Vec<Contender>,
    ) -> Result<()> {
        let size = check_agreement(&mut self.runner, &field)?.to_string();
        let program = self.baselines.binary("baseline-floor")?;
        let mut floor = Contender::new("floor", &program, Some(&size), field[0].job.input.as_ref());
        floor.job.piped = field[0].job.piped;
        field.extend(others.into_iter().chain([floor]));
        say(format!("\n{title}"))?;
        say(indent(&race(&mut self.runner, &mut field)?))
    }
}

fn contenders(builds: &[(String, PathBuf)], input: &Path) -> Vec<Contender> {
    builds.iter().map(|(label, program)| Contender::new(label, program, None, input)).collect()
}
