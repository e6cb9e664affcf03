//! What a case came to.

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
    /// The worst that any of `reports` calls for.
    pub fn of(reports: &[Report]) -> Self {
        worst_verdict(reports).status()
    }
}

/// A judge's word on one case, or on a program that did not get that far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// AC: it ended with status 0, and its output is right.
    Accepted,
    /// WA: it kept to its limits, and its output is wrong.
    WrongAnswer,
    /// RE: it ended by a signal, or with another status than 0.
    RuntimeError,
    /// TLE, by CPU time or by the wall clock.
    TimeLimit,
    /// MLE, by its peak or by an allocation that failed.
    MemoryLimit,
    /// OLE, which stderr does not count towards.
    OutputLimit,
    /// CE: Cargo did not build the solver, so there is nothing to check.
    NotBuilt,
    /// CE: an online judge would not build the file.
    CompileError,
    /// The file is over an online judge's limit on size.
    TooLong,
    /// The file mixes io-fast with the standard streams, so it may lose input or output.
    MixesStreams,
    /// There is no way to try an online judge here, which fails nothing while others are tried.
    LeftOut,
    /// There is no case, or it lacks its input or a single answer.
    Incomplete,
    /// The checker or the interactor failed, or gave no plain verdict.
    Unchecked,
}

impl Verdict {
    /// Its usual abbreviation.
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

    /// The exit status that it calls for.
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

/// A verdict, with what led to it.
#[derive(Debug)]
pub struct Report {
    /// A case, or else the solver or the file that did not get that far.
    pub name: String,
    /// It alone decides the exit status.
    pub verdict: Verdict,
    /// Why it failed, or what the checker said.
    pub reason: String,
    /// What a WA missed by, if that was little.
    pub near_miss: Option<NearMiss>,
    /// Why the verdict may be another on the judge. Every recipe shows these.
    pub notes: Vec<String>,
    /// The solver's measurements and stderr, if it ran.
    pub outcome: Option<Outcome>,
    /// As much of its output as fits a screen.
    pub shown_output: String,
    /// What it and its interactor said, if it has one.
    pub dialogue: Option<Log>,
    /// The size of its output.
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

/// The failure among `reports` that says the most, if there is one. Of equals it is the first.
pub fn worst(reports: &[Report]) -> Option<&Report> {
    let failures = reports.iter().rev().filter(|report| !report.passed());
    failures.max_by_key(|it| (it.verdict.status(), it.verdict != Verdict::Incomplete))
}

/// The verdict of that failure, or else AC.
pub fn worst_verdict(reports: &[Report]) -> Verdict {
    worst(reports).map_or(Verdict::Accepted, |report| report.verdict)
}

/// What `reports` came to, in one line.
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

/// A failure ends in its dialogue and its stderr, in brief. `{:#}` shows them whole, for a pass
/// too.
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
