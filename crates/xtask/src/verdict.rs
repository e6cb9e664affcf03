//! Judges one run.

use crate::cases::{Case, Expected};
use crate::compare::difference;
use crate::runner::{End, Job, Outcome, Runner};
use crate::terminal::{indent, mebibytes, milliseconds, paint};
use crate::workspace::Limits;
use anyhow::Result;
use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    /// There is no case, or it lacks its input or a single answer.
    Unjudged,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::RuntimeError => "RE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::Unjudged => "???",
        }
    }
}

/// A verdict with its measurements, and the reason if it is a failure.
pub struct Report {
    pub name: String,
    pub verdict: Verdict,
    outcome: Option<Outcome>,
    reason: String,
}

impl Report {
    pub fn unjudged(name: &str, reason: String) -> Self {
        Report { name: name.into(), verdict: Verdict::Unjudged, outcome: None, reason }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = paint(&format!("{:3}", self.verdict.code()), self.passed());
        let measured = |run: Outcome| (milliseconds(run.time), mebibytes(run.peak_bytes));
        let (time, memory) = self.outcome.map(measured).unwrap_or_default();
        write!(f, "{code} {time:>10} {memory:>9}  {}", self.name)?;
        if self.passed() { Ok(()) } else { write!(f, "\n{}", indent(&self.reason)) }
    }
}

/// Runs `program` on `case`, and judges what it did.
pub fn judge(runner: &mut Runner, program: &Path, case: &Case, limits: Limits) -> Result<Report> {
    let expected = match case.expected() {
        Ok(expected) => expected,
        Err(error) => return Ok(Report::unjudged(&case.name, format!("{error:#}"))),
    };
    let output = runner.scratch("stdout");
    let outcome = runner.run(&Job::new(program, &case.input, &output, limits))?;
    let (printed, stderr) = (|| std::fs::read(&output), runner.stderr()?);
    let wrong = |reason: &str| (Verdict::WrongAnswer, reason.to_owned());
    let over = |verdict, limit, unit| (verdict, format!("over the limit of {limit} {unit}"));
    let accepted = (Verdict::Accepted, String::new());
    let (verdict, mut reason) = match (outcome.end, expected) {
        (End::OverTime, _) => over(Verdict::TimeLimit, limits.time_limit_ms, "ms"),
        (End::OverMemory, _) => over(Verdict::MemoryLimit, limits.memory_limit_mib, "MiB"),
        (End::OverOutput, _) => over(Verdict::OutputLimit, limits.output_limit_mib, "MiB"),
        (End::Signal(libc::SIGABRT), _) if stderr.contains("memory allocation of") => {
            (Verdict::MemoryLimit, "it asked for more memory than the system has".into())
        }
        (End::Exit(0), Expected::Answer(answer)) => {
            difference(&answer, &printed()?).map_or(accepted, |reason| wrong(&reason))
        }
        (End::Exit(0), Expected::Refusal) => wrong("it should refuse this input, with status 2"),
        (End::Exit(2), Expected::Refusal) => match (printed()?.is_empty(), stderr.is_empty()) {
            (false, _) => wrong("a refusal should print nothing on stdout"),
            (_, true) => wrong("a refusal should give its reason on stderr"),
            _ => accepted,
        },
        (End::Exit(status), _) => (Verdict::RuntimeError, format!("exit status {status}")),
        (End::Signal(signal), _) => (Verdict::RuntimeError, format!("killed by signal {signal}")),
    };
    if !stderr.is_empty() {
        reason += &format!("\nstderr:\n{}", indent(&stderr));
    }
    Ok(Report { name: case.name.clone(), verdict, outcome: Some(outcome), reason })
}
