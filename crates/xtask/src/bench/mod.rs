//! `just bench`: each workload against its baselines, its floors and its goal.

mod race;
mod workloads;

use crate::runner::Runner;
use crate::terminal::{indent, mebibytes, paint, say};
use crate::workspace::{Profile, Solver, Workspace};
use crate::{bundle, cases};
use anyhow::{Context, Result};
use race::{Contender, check_agreement, race};
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use workloads::{Goal, LIBRARY, Workload};

/// The label and the example of each way to read and write, ours first.
const LIBRARIES: [(&str, &str); 5] = [
    ("io-fast, singly", "with_io_fast"),
    ("io-fast, as a list", "with_batches"),
    ("std", "with_std"),
    ("proconio", "with_proconio"),
    ("atoi_simd, itoa", "with_atoi_simd"),
];

struct Bench {
    runner: Runner,
    empty: PathBuf,
    plain_rust: PathBuf,
    libraries: Vec<PathBuf>,
}

/// Times one solver, the library, or everything. A missed goal is shown, but is no error.
pub fn run(workspace: &Workspace, subject: Option<&str>) -> Result<()> {
    let solvers = if subject == Some(LIBRARY) { Vec::new() } else { workspace.solvers(subject)? };
    let build = |names| workspace.build_targets(&["xtask"], "--example", names, Profile::Release);
    let examples = LIBRARIES.map(|(_, example)| example);
    let mut bench = Bench {
        empty: build(&["empty"])?.remove(0),
        plain_rust: build(&["plain_rust"])?.remove(0),
        libraries: build(&examples)?,
        runner: Runner::start()?,
    };
    let workloads_of = |subject| workloads::all().into_iter().filter(move |w| w.subject == subject);
    for solver in solvers {
        let (source, submission) =
            (bench.runner.scratch("submit.rs"), bench.runner.scratch("submit"));
        fs::write(&source, bundle::source(workspace, solver)?)?;
        bundle::compile("rustc".as_ref(), "-O --edition 2021", &source, &submission)?;
        let builds = [workspace.build(&[solver], Profile::Release)?.remove(0), submission];
        if workloads_of(solver.name.as_str()).count() == 0 {
            bench.largest_fixture(solver, &builds)?;
        }
        workloads_of(solver.name.as_str())
            .try_for_each(|workload| bench.solver(workload, &builds))?;
    }
    if subject.is_none_or(|subject| subject == LIBRARY) {
        workloads_of(LIBRARY).try_for_each(|workload| bench.library(workload))?;
    }
    Ok(())
}

impl Bench {
    fn solver(&mut self, workload: Workload, builds: &[PathBuf; 2]) -> Result<()> {
        let (input, large) = (self.generate(workload, 1)?, self.generate(workload, 10)?);
        let plain =
            |input| Contender::new("plain Rust", &self.plain_rust, Some(workload.task), input);
        let mut field = Vec::from(both_builds(builds, &input));
        field.push(plain(&input));
        let tenfold =
            [Contender::new("solver, 10x input", &builds[0], None, &large), plain(&large)];
        check_agreement(&mut self.runner, &field)?;
        check_agreement(&mut self.runner, &tenfold)?;
        field.extend(tenfold.into_iter().take(1));
        self.show(&format!("{}: {}", workload.subject, workload.name), &mut field)?;

        let [ours, submission, plain, tenfold, empty, _] = &field[..] else { unreachable!() };
        show_goal(workload, ours, plain, empty)?;
        let (time, memory) =
            (tenfold.over(ours), tenfold.peak_bytes as f64 / ours.peak_bytes as f64);
        let growth = format!("10x input: {time:.1}x the time and {memory:.1}x the memory");
        show_check(time <= 12.0 && memory <= 10.0, format!("{growth} (goal: 12x, 10x)"))?;
        let ratio = submission.over(ours);
        show_check(ratio <= 1.1, format!("submit.rs: {ratio:.2}x the solver's time (goal: 1.1x)"))
    }

    fn library(&mut self, workload: Workload) -> Result<()> {
        let input = self.generate(workload, 1)?;
        for (piped, source) in [(false, "file"), (true, "pipe")] {
            let mut field: Vec<_> = std::iter::zip(LIBRARIES, &self.libraries)
                .map(|((label, _), program)| {
                    Contender::new(label, program, Some(workload.task), &input)
                })
                .collect();
            field.iter_mut().for_each(|contender| contender.job.piped = piped);
            check_agreement(&mut self.runner, &field)?;
            self.show(&format!("{LIBRARY}: {}, from a {source}", workload.name), &mut field)?;
            let [singly, list, rivals @ .., empty, _] = &field[..] else { unreachable!() };
            let fastest = rivals.iter().min_by(|a, b| a.over(list).total_cmp(&b.over(list)));
            for ours in [singly, list] {
                show_goal(workload, ours, fastest.context("no baseline")?, empty)?;
            }
        }
        Ok(())
    }

    /// For a solver that has no workloads.
    fn largest_fixture(&mut self, solver: &Solver, builds: &[PathBuf; 2]) -> Result<()> {
        let cases = cases::find(&solver.fixtures)?.into_iter().filter(|case| !case.invalid);
        let case = cases
            .max_by_key(cases::Case::input_bytes)
            .with_context(|| format!("{} has no fixture to time", solver.name))?;
        let mut field = Vec::from(both_builds(builds, &case.input));
        check_agreement(&mut self.runner, &field)?;
        self.show(&format!("{}: its largest fixture, {}", solver.name, case.name), &mut field)
    }

    fn generate(&self, workload: Workload, scale: usize) -> Result<PathBuf> {
        let path = self.runner.scratch(&format!("input-{scale}"));
        let mut file = BufWriter::new(File::create(&path)?);
        (workload.generate)(&mut file, &mut fastrand::Rng::with_seed(1), scale * workload.size)?;
        // So that the disk is quiet during the race.
        file.into_inner()?.sync_all()?;
        Ok(path)
    }

    /// Adds the two floors to `field`, races it and prints the table.
    fn show(&mut self, title: &str, field: &mut Vec<Contender>) -> Result<()> {
        let (input, piped) = (PathBuf::from(&field[0].job.input), field[0].job.piped);
        for (label, program) in [("empty Rust", self.empty.as_path()), ("cat", "cat".as_ref())] {
            let mut floor = Contender::new(label, program, None, &input);
            floor.job.piped = piped;
            field.push(floor);
        }
        say(format!("\n{title}"))?;
        say(indent(&race(&mut self.runner, field)?))
    }
}

fn both_builds([solver, submission]: &[PathBuf; 2], input: &Path) -> [Contender; 2] {
    [("solver", solver), ("submit.rs, -O", submission)]
        .map(|(label, program)| Contender::new(label, program, None, input))
}

fn show_goal(
    workload: Workload,
    ours: &Contender,
    rival: &Contender,
    empty: &Contender,
) -> Result<()> {
    let (met, speed) = match (workload.goal, ours.over(empty), rival.over(ours)) {
        (Goal::NearEmpty(goal), ratio, _) => {
            (ratio <= goal, format!("{ratio:.2}x the time of empty Rust (goal: {goal}x)"))
        }
        (Goal::Faster(goal), _, ratio) => {
            (ratio >= goal, format!("{ratio:.2}x as fast as {} (goal: {goal}x)", rival.label))
        }
    };
    let memory = format!("{} (goal: {} MiB)", mebibytes(ours.peak_bytes), workload.goal_mib);
    show_check(
        met && ours.peak_bytes <= workload.goal_mib << 20,
        format!("{}: {speed}, in {memory}", ours.label),
    )
}

fn show_check(met: bool, text: String) -> Result<()> {
    say(format!("    {} {text}", paint(if met { "met   " } else { "MISSED" }, met)))
}
