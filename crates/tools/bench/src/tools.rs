//! `just bench tools`: how long `just fixtures` takes after an edit that passes.

use crate::programs::unpack;
use anyhow::{Context, Result, ensure};
use judge::compiler::succeed;
use judge::terminal::{indent, say, table};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use xtask::workspace::Workspace;

const ROUNDS: usize = 21;
const MAIN: &str = "crates/sum/src/main.rs";

/// Times a newly scaffolded solver with the tools of the last commit. If a commit is given as
/// `against`, its tools are timed in the same rounds.
pub fn run(workspace: &Workspace, against: Option<&str>) -> Result<()> {
    let commits = Vec::from_iter(["HEAD"].into_iter().chain(against));
    let folder = |index| Checkout(workspace.cache.join(format!("bench-tools-{index}")));
    let checkouts = Vec::from_iter((0..commits.len()).map(folder));
    for (checkout, commit) in checkouts.iter().zip(&commits) {
        checkout.prepare(workspace, commit)?;
    }
    let mut rounds: Vec<Vec<[Times; 2]>> = Vec::new();
    for _ in 0..ROUNDS {
        let both = |it: &Checkout| {
            Ok([it.time("cargo build --release -p sum")?, it.time("just fixtures sum")?])
        };
        rounds.push(checkouts.iter().map(both).collect::<Result<_>>()?);
    }
    let heads =
        ["", "first verdict, s", "times HEAD's", "whole run, s", "CPU, times cargo build's"];
    let mut rows = vec![heads.map(String::from).into()];
    for (index, commit) in commits.iter().enumerate() {
        let figure = |of: fn(&Times, &Times, &Times) -> f64| {
            let values = rounds.iter().map(|it| of(&it[index][1], &it[index][0], &it[0][1]));
            format!("{:.2}", median(values.collect()))
        };
        rows.push(vec![
            commit.to_string(),
            figure(|judged, _, _| judged.first_line),
            figure(|judged, _, at_head| judged.first_line / at_head.first_line),
            figure(|judged, _, _| judged.whole),
            figure(|judged, built, _| judged.cpu / built.cpu),
        ]);
    }
    say(indent(&table(&rows)))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// What one command took, in seconds.
struct Times {
    first_line: f64,
    whole: f64,
    cpu: f64,
}

/// A workspace to work in. Its build folder is kept for the next run.
struct Checkout(PathBuf);

impl Checkout {
    /// The solver has a Codeforces link, so that clippy is asked about its file too.
    fn prepare(&self, workspace: &Workspace, commit: &str) -> Result<()> {
        unpack(workspace, commit, &self.0)?;
        succeed(&mut self.shell("just new sum"))?;
        self.edit("crates/sum/Cargo.toml", "example.com", "codeforces.com")
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        // What Cargo set for this program is not there in a user's shell.
        let names = std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
        for name in names.filter(|name| name.starts_with("CARGO") && name != "CARGO_HOME") {
            shell.env_remove(name);
        }
        shell.args(["-c", script]).current_dir(&self.0);
        shell
    }

    fn edit(&self, path: &str, old: &str, new: &str) -> Result<()> {
        let path = self.0.join(path);
        Ok(fs::write(&path, fs::read_to_string(&path)?.replace(old, new))?)
    }

    /// Changes the solver's code, and then runs `command`.
    fn time(&self, command: &str) -> Result<Times> {
        let change = format!("std::hint::black_box({}_u32); Ok(())", fastrand::u32(..));
        self.edit(MAIN, "Ok(())", &change)?;
        let start = Instant::now();
        // The last line of `times` has the CPU time of the shell's children, as in "0m1.5s 0m0.2s".
        let mut shell = self.shell(&format!("{command} && times"));
        let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        let first_line = lines.next().map_or(0.0, |_| start.elapsed().as_secs_f64());
        let last = lines.last().transpose()?.unwrap_or_default();
        ensure!(child.wait()?.success(), "{command} failed in {:?}", self.0);
        let whole = start.elapsed().as_secs_f64();
        let parts = last.split(['m', 's', ' ']).flat_map(str::parse::<f64>);
        let cpu = parts.zip([60.0, 1.0, 60.0, 1.0]).map(|(count, unit)| count * unit).sum();
        self.edit(MAIN, &change, "Ok(())").map(|()| Times { first_line, whole, cpu })
    }
}
