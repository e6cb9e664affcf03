//! The one way in which the tools run and measure a program.
//!
//! A small second process, the warden, starts each program. A child's peak memory
//! counts the pages of whoever forked it, and the warden has few. The warden also
//! outlives this process, however that dies, for long enough to clean up.

mod system;
pub mod warden;

use crate::workspace::Limits;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// The file in the scratch folder that takes the last program's stderr.
const STDERR: &str = "stderr";

/// A program to run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Job {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    /// The file for standard input.
    pub input: OsString,
    /// Whether the input comes through a pipe from `cat`.
    pub piped: bool,
    /// The file for standard output.
    pub output: OsString,
    /// When to stop it.
    pub limits: Limits,
    /// Starts it without forking: a little quicker, but the peak memory is then too high.
    pub only_time: bool,
}

impl Job {
    /// Runs `program` with no arguments, from one file into another.
    pub fn new(program: &Path, input: &Path, output: &Path, limits: Limits) -> Self {
        let (command, input, output) = (vec![program.into()], input.into(), output.into());
        Job { command, input, piped: false, output, limits, only_time: false }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum End {
    /// With this exit status.
    Exit(i32),
    /// By this signal.
    Signal(i32),
    /// Past the time limit.
    OverTime,
    /// Past the memory limit.
    OverMemory,
    /// Past the output limit.
    OverOutput,
}

/// What a run came to.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Outcome {
    /// How it ended.
    pub end: End,
    /// Wall-clock time.
    pub time: Duration,
    /// Peak resident memory.
    pub peak_bytes: u64,
}

/// Runs jobs one at a time, and owns a folder for their files.
pub struct Runner {
    warden: Child,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
}

impl Runner {
    /// Starts the warden, which is this same binary.
    pub fn start() -> Result<Self> {
        let scratch = TempDir::with_prefix("xtask-")?;
        let mut warden = Command::new(std::env::current_exe()?)
            .arg("warden")
            .arg(scratch.path())
            // Cargo's library path slows every start, and a backtrace buries the panic.
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("RUST_BACKTRACE")
            // Out of reach of Ctrl-C.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(warden.stdout.take().context("no pipe from the warden")?);
        Ok(Runner { warden, replies, scratch })
    }

    /// A path in a folder that is removed at the end, on Ctrl-C too.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs `job` to its end, or to a limit. No process that it started is left.
    pub fn run(&mut self, job: &Job) -> Result<Outcome> {
        let requests = self.warden.stdin.as_mut().context("no pipe to the warden")?;
        requests.write_all((serde_json::to_string(job)? + "\n").as_bytes())?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let reply: Result<Outcome, String> =
            serde_json::from_str(&reply).context("the warden stopped")?;
        reply.map_err(anyhow::Error::msg)
    }

    /// Runs a job that has to succeed.
    pub fn run_to_success(&mut self, job: &Job) -> Result<Outcome> {
        let outcome = self.run(job)?;
        let (command, end) = (&job.command, outcome.end);
        anyhow::ensure!(end == End::Exit(0), "{command:?} ended in {end:?}\n{}", self.stderr()?);
        Ok(outcome)
    }

    /// The last lines that the last job wrote on stderr, each cut short.
    pub fn stderr(&self) -> Result<String> {
        let bytes = std::fs::read(self.scratch(STDERR))?;
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.trim().lines().collect();
        let last = lines[lines.len().saturating_sub(10)..].iter();
        Ok(last.map(|line| console::truncate_str(line, 300, "...")).collect::<Vec<_>>().join("\n"))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the warden's input first, which tells it to leave.
        let _ = self.warden.wait();
    }
}
