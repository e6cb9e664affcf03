//! `just bench tools`: how long the recipes hold a contestant up, today and in the last release.

use crate::programs::unpack_release;
use anyhow::{Context, Result, ensure};
use judge::Limits;
use judge::compiler::succeed;
use judge::runner::{End, Job, Runner};
use judge::terminal::{indent, milliseconds, say, table};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use xtask::workspace::Workspace;

const ROUNDS: usize = 7;
const LIBRARY_MODULES: usize = 150;

/// Times the same work in a copy of the workspace and in one of the last release.
pub fn run(workspace: &Workspace) -> Result<()> {
    let copies =
        ["today", "released"].map(|name| Checkout(workspace.cache.join("bench-tools").join(name)));
    copies.iter().try_for_each(Checkout::clear)?;
    let parts = ["Cargo.toml", "Cargo.lock", "README.md", "justfile", "crates"];
    succeed(
        Command::new("cp").current_dir(&workspace.root).arg("-Rp").args(parts).arg(&copies[0].0),
    )?;
    unpack_release(workspace, &copies[1].0)?;
    copies.iter().try_for_each(Checkout::add_solvers)?;

    let mut rows =
        vec![["", "today", "last release", "ratio", "times cargo build"].map(String::from).into()];
    let edits = [
        ("small", "", "a small solver"),
        ("small", "oops", "a compile error"),
        ("large", "", "a large library"),
    ];
    for (solver, fault, title) in edits {
        let mut rounds = Vec::new();
        for round in 0..ROUNDS {
            let [today, released] =
                copies.each_ref().map(|copy| copy.edit_and_judge(solver, fault, round));
            rounds.push([today?, released?]);
        }
        let row = |label: &str, time: fn(&Times) -> Duration| {
            let ratio = |base: &dyn Fn(&[Times; 2]) -> Duration| {
                format!(
                    "{:.2}",
                    median(rounds.iter().map(|it| time(&it[0]).div_duration_f64(base(it))))
                )
            };
            let typical =
                |copy: usize| milliseconds(median(rounds.iter().map(|it| time(&it[copy]))));
            vec![
                format!("{title}: {label}"),
                typical(0),
                typical(1),
                ratio(&|it| time(&it[1])),
                ratio(&|it| it[0].build),
            ]
        };
        rows.extend([row("first verdict", |it| it.first_verdict), row("whole run", |it| it.whole)]);
    }
    say(indent(&table(&rows)))?;

    let mut ratios = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        for (copy, ratios) in copies.iter().zip(&mut ratios) {
            ratios.push(copy.cost_of_a_pass(round)?);
        }
    }
    let [today, released] = ratios.map(|ratios| median(ratios.into_iter()));
    say(format!(
        "\nAfter an edit that passes, just fixtures takes {today:.2} times the CPU time of cargo build; the last release {released:.2}"
    ))
}

fn median<T: PartialOrd>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.swap_remove(values.len() / 2)
}

/// After an edit: `cargo build` alone, and `just fixtures`.
struct Times {
    build: Duration,
    first_verdict: Duration,
    whole: Duration,
}

/// A workspace to work in. Its build folder is kept for the next run.
struct Checkout(PathBuf);

impl Checkout {
    fn clear(&self) -> Result<()> {
        for folder in ["crates", "fixtures"] {
            let _ = fs::remove_dir_all(self.0.join(folder));
        }
        Ok(fs::create_dir_all(&self.0)?)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new("env");
        // What Cargo set for this program is not there in a user's shell.
        let names = std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
        for name in names.filter(|name| name.starts_with("CARGO") && name != "CARGO_HOME") {
            command.args(["-u", &name]);
        }
        command.args(words.split(' ')).current_dir(&self.0);
        command
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) -> Result<()> {
        judge::files::save(&[(self.0.join(path), text)])
    }

    fn edit(&self, path: &str, old: &str, new: &str) -> Result<()> {
        self.write(path, fs::read_to_string(self.0.join(path))?.replace(old, new))
    }

    /// `small` is the scaffold, and `large` also calls one function of a library of 750 kB.
    fn add_solvers(&self) -> Result<()> {
        let method = |index| {
            format!(
                "    pub fn step{index}(&self, n: u64) -> u64 {{\n        self.0.iter().map(|x| x * {index} + n).sum()\n    }}\n"
            )
        };
        let methods: String = (0..50).map(method).collect();
        let module = |index| {
            format!(
                "pub mod m{index} {{\npub struct Node(pub Vec<u64>);\nimpl Node {{\n{methods}}}\n}}\n"
            )
        };
        self.write("crates/algo/src/lib.rs", (0..LIBRARY_MODULES).map(module).collect::<String>())?;
        self.write("crates/algo/Cargo.toml", "[package]\nname = 'algo'\nedition = '2021'")?;
        for name in ["small", "large"] {
            succeed(&mut self.command(&format!("just new {name}")))?;
        }
        self.edit(
            "crates/large/Cargo.toml",
            "[dependencies]",
            "[dependencies]\nalgo = { path = '../algo' }",
        )?;
        self.edit(
            "crates/large/src/main.rs",
            "Ok(())",
            "algo::m0::Node(vec![]).step0(0);\nOk(())",
        )?;
        succeed(&mut self.command("just fixtures small"))?;
        succeed(&mut self.command("just fixtures large")).map(drop)
    }

    /// The CPU time of `just fixtures` over that of `cargo build`, each after an edit that passes.
    fn cost_of_a_pass(&self, round: usize) -> Result<f64> {
        let main = "crates/small/src/main.rs";
        let (sound, mut runner) = (fs::read_to_string(self.0.join(main))?, Runner::start()?);
        let mut cpu_time = |words: &str| {
            let edit = format!("std::hint::black_box(\"{words} {round}\");\nOk(())");
            self.write(main, sound.replace("Ok(())", &edit))?;
            let command = self.command(words);
            let words = [command.get_program()].into_iter().chain(command.get_args());
            let words = Vec::from_iter(words.map(Into::into));
            let job = Job::of_command(
                &words,
                "/dev/null".as_ref(),
                &runner.scratch("output"),
                Limits::GENEROUS,
            );
            let outcome = runner.run(&Job { folder: Some(self.0.clone().into()), ..job })?;
            ensure!(outcome.end == End::Exit(0), "{words:?}: {}", outcome.last_stderr());
            Ok(outcome.cpu_time)
        };
        let build = cpu_time("cargo build --release -p small")?;
        let ratio = cpu_time("just fixtures small")?.div_duration_f64(build);
        self.write(main, sound).map(|()| ratio)
    }

    fn edit_and_judge(&self, solver: &str, fault: &str, round: usize) -> Result<Times> {
        let main = format!("crates/{solver}/src/main.rs");
        let sound = fs::read_to_string(self.0.join(&main))?;
        let edit = |mark| {
            self.write(
                &main,
                sound.replace("Ok(())", &format!("{fault}; // {mark} {round}\nOk(())")),
            )
        };
        edit("build")?;
        let start = Instant::now();
        self.command(&format!("cargo build --release -p {solver}")).output()?;
        let build = start.elapsed();

        edit("judge")?;
        let start = Instant::now();
        let mut command = self.command(&format!("just fixtures {solver}"));
        let mut tool = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut lines = BufReader::new(tool.stdout.take().context("no pipe")?).lines();
        let verdict = lines.next().context("there was no verdict")??;
        let first_verdict = start.elapsed();
        lines.for_each(drop);
        tool.wait()?;
        let whole = start.elapsed();
        ensure!(verdict.starts_with(if fault.is_empty() { "AC" } else { "CE" }), "{verdict}");
        self.write(&main, sound)?;
        Ok(Times { build, first_verdict, whole })
    }
}
