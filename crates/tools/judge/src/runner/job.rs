//! The input of the runner, a [`Job`], and its result, an [`Outcome`].

use crate::{Limits, View};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// A program to run. Paths are `OsString`s, so that a path that is not UTF-8 can be sent to the
/// launcher.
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
    /// An output file that the program writes by name. It counts towards the output limit.
    pub named_output: Option<OsString>,
    /// The limits on CPU time, memory and output, at which the program is stopped.
    pub limits: Limits,
    /// The stack, the address space and the environment that the program gets.
    pub sandbox: Sandbox,
    /// The wall-clock time after which the program is stopped, even if it uses no CPU.
    pub wall_limit: Duration,
    /// Whether to start the program without forking. That is a little quicker, but the peak memory
    /// is then reported too high.
    pub only_time: bool,
}

/// The conditions of a run on some online judges, besides the problem's limits.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sandbox {
    /// The limit on the stack, if it is lower than the memory limit.
    pub stack_mib: Option<u32>,
    /// Whether memory that is reserved and never touched counts too.
    pub limits_address_space: bool,
    /// The environment variables that the judge sets.
    pub environment: BTreeMap<String, String>,
}

impl Job {
    /// The usual cap on wall-clock time, as a multiple of the time limit.
    pub const WALL_FACTOR: u32 = 3;

    /// Creates a job that runs `command` with stdin from `input` and stdout to `output`.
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

    /// The limit on the program's stack.
    pub fn stack_mib(&self) -> u32 {
        self.limits.memory_limit_mib.min(self.sandbox.stack_mib.unwrap_or(u32::MAX))
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum End {
    /// The program exited with this status.
    Exit(i32),
    /// The program was killed by this signal.
    Signal(i32),
    /// The program exceeded the limit on CPU time.
    OverTime,
    /// The program exceeded the limit on wall-clock time.
    OverWallTime,
    /// The program exceeded the limit on resident memory.
    OverMemory,
    /// The program exceeded the limit on output, on stdout or in its named file.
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

/// The result and the measurements of one run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Outcome {
    /// How the run ended. An exceeded limit is reported in place of the exit status.
    pub end: End,
    /// The user and system time of all the program's threads.
    pub cpu_time: Duration,
    /// The wall-clock time of the run.
    pub wall_time: Duration,
    /// Peak resident memory.
    pub peak_bytes: u64,
    /// What the program wrote to stderr.
    pub stderr: Log,
}

/// The text that a program wrote to a stream.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Log {
    /// The whole text. If that is over 1 MiB, only its start and its end are kept.
    pub text: String,
    /// The size of the whole text.
    pub bytes: u64,
    /// How many lines are missing from the middle of `text`.
    pub lost_lines: usize,
}

impl Log {
    /// The part of the text that `view` shows.
    pub fn show(&self, view: View) -> String {
        view.of_remains(
            self.text.trim_ascii_end().trim_start_matches('\n').as_bytes(),
            self.lost_lines,
        )
    }
}

impl Outcome {
    /// If an integer overflow stopped the program, the name of the wrapping method for that
    /// operation, such as `wrapping_add`.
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

/// The interactor's side of an interactive run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Dialogue {
    /// The interactor's outcome. The interactor is stopped when the solver is.
    pub partner: Outcome,
    /// Whether the interactor ended before it could notice that the solver had ended.
    pub partner_ended_by_itself: bool,
    /// Whether both programs were blocked on a write when they were stopped.
    pub both_were_writing: bool,
    /// What both programs wrote, with the speaker's name before each line.
    pub transcript: Log,
}
