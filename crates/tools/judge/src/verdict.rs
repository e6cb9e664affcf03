//! Verdicts, the reports that hold them, and the exit status that they lead to.

use crate::View;
use crate::compare::NearMiss;
use crate::compiler::first_error;
use crate::runner::{Log, Outcome};
use crate::terminal::{indent, mebibytes, milliseconds, paint, section};
use std::collections::BTreeSet;
use std::fmt;

/// The exit status of a tool. The worst of several is their maximum.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Status {
    /// Everything passed.
    Passed = 0,
    /// A check failed.
    Failed = 1,
    /// Something could not be checked.
    Unchecked = 2,
}

impl Status {
    /// The status for the worst verdict among `reports`.
    pub fn of(reports: &[Report]) -> Self {
        worst_verdict(reports).status()
    }
}

/// The result of one case, or the reason why a program could not be run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// AC: the program exited with status 0, and its output is right.
    Accepted,
    /// WA: the program kept to the limits, and its output is wrong.
    WrongAnswer,
    /// RE: the program was killed by a signal, or exited with a status other than 0.
    RuntimeError,
    /// TLE: the program exceeded the limit on CPU time or on wall-clock time.
    TimeLimit,
    /// MLE: the program's peak memory exceeded the limit, or an allocation failed.
    MemoryLimit,
    /// OLE: the program's output exceeded the limit. Stderr does not count.
    OutputLimit,
    /// CE: Cargo did not build the solver, so there is nothing to check.
    NotBuilt,
    /// CE: an online judge would not build the file.
    CompileError,
    /// The file is over an online judge's limit on size.
    TooLong,
    /// The file mixes io-fast with the standard streams, so it may lose input or output.
    MixesStreams,
    /// The online judge lacks a crate that the file uses. `just judges` skips that judge, unless it
    /// is the problem's own.
    LeftOut,
    /// There is no case, or a case has no input, no answer, or answers that disagree.
    Incomplete,
    /// The result is unknown, as when the checker or the interactor failed.
    Unchecked,
}

impl Verdict {
    /// The usual abbreviation, such as `WA`.
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::RuntimeError => "RE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::NotBuilt | Verdict::CompileError => "CE",
            Verdict::TooLong => "too long",
            Verdict::MixesStreams => "refused",
            Verdict::LeftOut => "left out",
            Verdict::Incomplete | Verdict::Unchecked => "???",
        }
    }

    /// The exit status that this verdict leads to.
    pub fn status(self) -> Status {
        match self {
            Verdict::Accepted => Status::Passed,
            Verdict::NotBuilt | Verdict::MixesStreams | Verdict::LeftOut | Verdict::Unchecked => {
                Status::Unchecked
            }
            _ => Status::Failed,
        }
    }
}

/// A verdict, with its reason and the measurements of the run.
#[derive(Debug)]
pub struct Report {
    /// The name of the case. If no case was run, it is the name of the solver or of the file.
    pub name: String,
    /// The verdict, which alone decides the exit status.
    pub verdict: Verdict,
    /// The reason for a failure, or the checker's message.
    pub reason: String,
    /// For a WA, the kind of difference, if the difference is small.
    pub near_miss: Option<NearMiss>,
    /// Warnings that the online judge's verdict may differ. Every recipe shows them.
    pub notes: Vec<String>,
    /// The solver's measurements and stderr, if it ran.
    pub outcome: Option<Outcome>,
    /// As much of the solver's output as fits a screen.
    pub shown_output: String,
    /// The dialogue with the interactor, in an interactive problem.
    pub dialogue: Option<Log>,
    /// The size of the solver's output.
    pub output_bytes: u64,
}

impl Report {
    /// Part of the reason for a dialogue in which neither side went on.
    pub const BOTH_WAITED: &str = "both sides were waiting";

    /// A verdict on something that did not run.
    pub fn without_run(name: &str, verdict: Verdict, reason: impl fmt::Display) -> Self {
        Report {
            name: name.into(),
            verdict,
            reason: format!("{reason:#}"),
            near_miss: None,
            notes: Vec::new(),
            outcome: None,
            shown_output: String::new(),
            dialogue: None,
            output_bytes: 0,
        }
    }

    /// Whether the verdict is AC.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether the run failed, and an overflow check stopped it.
    pub fn has_overflowed(&self) -> bool {
        !self.passed() && self.outcome.as_ref().and_then(Outcome::wrapping_method).is_some()
    }

    /// The solver's stderr, in brief.
    pub fn stderr(&self) -> String {
        self.outcome.as_ref().map(|run| run.stderr.show(View::BRIEF)).unwrap_or_default()
    }
}

/// The most serious failure among `reports`, if there is one. Of equally serious ones, it is the
/// first.
pub fn worst(reports: &[Report]) -> Option<&Report> {
    let failures = reports.iter().rev().filter(|report| !report.passed());
    failures.max_by_key(|it| (it.verdict.status(), it.verdict != Verdict::Incomplete))
}

/// The verdict of the [`worst`] failure, or AC if there is none.
pub fn worst_verdict(reports: &[Report]) -> Verdict {
    worst(reports).map_or(Verdict::Accepted, |report| report.verdict)
}

/// One line that sums up `reports`, such as `3 cases passed` or `WA on x/sample`.
pub fn summary(reports: &[Report]) -> String {
    let Some(report @ Report { name, verdict, reason, near_miss, .. }) = worst(reports) else {
        return format!(
            "{} case{} passed",
            reports.len(),
            if reports.len() == 1 { "" } else { "s" }
        );
    };
    match verdict {
        Verdict::Incomplete | Verdict::Unchecked | Verdict::LeftOut => {
            format!("{name} was not checked: {}", reason.lines().next().unwrap_or_default())
        }
        Verdict::NotBuilt | Verdict::CompileError | Verdict::TooLong | Verdict::MixesStreams => {
            format!("{}, {}", verdict.code(), first_error(reason))
        }
        _ if *near_miss == Some(NearMiss::Varies) => {
            format!("WA on {name}, where the solver's output varies between runs")
        }
        _ if report.has_overflowed() => format!("an integer overflows on {name}"),
        _ => format!("{} on {name}", verdict.code()),
    }
}

/// The distinct notes among `reports`, for a recipe that does not show each report.
pub fn notes<'a>(reports: impl IntoIterator<Item = &'a Report>) -> BTreeSet<String> {
    reports
        .into_iter()
        .flat_map(|report| &report.notes)
        .map(|note| format!("note: {note}"))
        .collect()
}

/// A failure is shown with a short form of its dialogue and its stderr. `{:#}` shows both in full,
/// also for a pass.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = paint(&format!("{:3}", self.verdict.code()), self.passed());
        let measured = |run: &Outcome| (milliseconds(run.cpu_time), mebibytes(run.peak_bytes));
        let (time, memory) = self.outcome.as_ref().map(measured).unwrap_or_default();
        write!(f, "{code} {time:>10} {memory:>9}  {}", self.name)?;
        if self.verdict == Verdict::Unchecked {
            write!(f, "\n{}", indent(&format!("could not check: {}", self.reason)))?;
        } else if !self.reason.is_empty() {
            write!(f, "\n{}", indent(&self.reason))?;
        }
        for note in &self.notes {
            write!(f, "\n{}", indent(&format!("note: {note}")))?;
        }
        let view = if f.alternate() { View::WHOLE } else { View::BRIEF };
        let stderr = self.outcome.as_ref().map(|run| &run.stderr).filter(|log| log.bytes > 0);
        for (label, log) in [("dialogue", self.dialogue.as_ref()), ("stderr", stderr)] {
            if let Some(log) = log.filter(|_| f.alternate() || !self.passed()) {
                f.write_str(&section(label, &log.show(view)))?;
            }
        }
        Ok(())
    }
}
