//! What is asked of the runner, and what it answers.

use crate::{Limits, View};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// A program to run. Paths are `OsString`s, which can be sent whatever bytes they hold.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Job {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    /// The folder to run in, if not the current one.
    pub folder: Option<OsString>,
    /// The file for standard input.
    pub input: OsString,
    /// The file for standard output.
    pub output: OsString,
    /// A file that it writes itself, which also counts as output.
    pub named_output: Option<OsString>,
    /// When to stop it.
    pub limits: Limits,
    /// What else it runs under.
    pub sandbox: Sandbox,
    /// When to stop it although it uses no CPU.
    pub wall_limit: Duration,
    /// Starts it without forking: a little quicker, but the peak memory is then too high.
    pub only_time: bool,
}

/// What some online judges do to a run, besides holding it to its problem's limits.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sandbox {
    /// A limit on the stack, where that may not take all the memory.
    pub stack_mib: Option<u32>,
    /// Whether memory that is reserved and never touched counts too.
    pub limits_address_space: bool,
    /// The variables that are set.
    pub environment: BTreeMap<String, String>,
}

impl Job {
    /// The usual cap on wall-clock time, as a multiple of the time limit.
    pub const WALL_FACTOR: u32 = 3;

    /// Runs a program with its arguments, from one file into another.
    pub fn new(command: &[OsString], input: &Path, output: &Path, limits: Limits) -> Self {
        Job {
            command: command.into(),
            folder: None,
            input: input.into(),
            output: output.into(),
            named_output: None,
            limits,
            sandbox: Sandbox::default(),
            wall_limit: Duration::from_millis(limits.time_limit_ms.into()) * Job::WALL_FACTOR,
            only_time: false,
        }
    }

    /// How far its stack may grow.
    pub fn stack_mib(&self) -> u32 {
        self.limits.memory_limit_mib.min(self.sandbox.stack_mib.unwrap_or(u32::MAX))
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum End {
    /// With this exit status.
    Exit(i32),
    /// By this signal.
    Signal(i32),
    /// Past the limit on CPU time.
    OverTime,
    /// Past the cap on wall-clock time.
    OverWallTime,
    /// Past the limit on resident memory.
    OverMemory,
    /// Past the limit on what it writes to stdout or to its named file.
    OverOutput,
}

impl End {
    /// How a Rust program ends when it panics.
    pub const PANIC: End = End::Exit(101);
    /// How a helper in C or C++ ends at undefined behaviour: by a trap on x86 or on ARM, or by a
    /// container's assertion.
    pub const TRAPS: [End; 3] =
        [End::Signal(libc::SIGILL), End::Signal(libc::SIGTRAP), End::Signal(libc::SIGABRT)];
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            End::Exit(status) => write!(f, "exit status {status}"),
            End::Signal(signal) => write!(f, "killed by signal {signal}"),
            End::OverTime | End::OverWallTime => f.write_str("over its time limit"),
            End::OverMemory => f.write_str("over its memory limit"),
            End::OverOutput => f.write_str("over its output limit"),
        }
    }
}

/// What a run came to.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Outcome {
    /// A limit that was passed outranks its exit status.
    pub end: End,
    /// User and system time, of all its threads.
    pub cpu_time: Duration,
    /// The time from its start to its end.
    pub wall_time: Duration,
    /// Peak resident memory.
    pub peak_bytes: u64,
    /// What it wrote to stderr.
    pub stderr: Log,
}

/// What was said on a stream.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Log {
    /// All of it, or else its start and its end, which together have a mebibyte.
    pub text: String,
    /// The size of all of it.
    pub bytes: u64,
    /// How many lines are missing from the middle of `text`.
    pub lost_lines: usize,
}

impl Log {
    /// As much of it as `view` shows.
    pub fn show(&self, view: View) -> String {
        view.of_remains(
            self.text.trim_ascii_end().trim_start_matches('\n').as_bytes(),
            self.lost_lines,
        )
    }
}

impl Outcome {
    /// If an integer overflow stopped it, the method that does that operation and wraps.
    pub fn wrapping_method(&self) -> Option<String> {
        let mut lines = self.stderr.text.lines();
        let operation = lines
            .find_map(|line| line.strip_prefix("attempt to ")?.strip_suffix(" with overflow"))?;
        let method = match operation {
            "shift left" => "shl",
            "shift right" => "shr",
            "calculate the remainder" => "rem",
            "exponentiate" => "pow",
            // Add, subtract, multiply, divide and negate.
            verb => verb.get(..3)?,
        };
        Some(format!("wrapping_{method}"))
    }
}

/// What the other side of an interactive run came to.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Dialogue {
    /// It is stopped together with the program.
    pub partner: Outcome,
    /// Whether the partner ended before it could learn that the program had.
    pub partner_ended_by_itself: bool,
    /// Whether each side was saying more than the other took in, when they were stopped.
    pub both_were_writing: bool,
    /// What the two said, with the speaker before each line.
    pub transcript: Log,
}
