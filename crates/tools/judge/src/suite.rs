//! Runs a program on all the cases of one solver.

use crate::cases::{Case, Fixtures};
use crate::compare::NearMiss;
use crate::runner::Runner;
use crate::{Report, Rules, Verdict};
use anyhow::Result;
use rayon::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Cases run in parallel only in batches of at least this many, so that a few heavy cases are timed
/// alone.
const SHORTEST_BATCH: usize = 32;
const MOST_BATCHES: usize = 4;
const MOST_REPEATS: usize = 12;
const TIME_FOR_REPEATS: Duration = Duration::from_millis(400);

/// How many of a solver's cases are run.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Every case is run, whatever the verdicts are.
    All,
    /// The run stops at the first failure. A case that only lacks a file does not stop it.
    UntilFailure,
}

/// A solver's cases, and the rules that they are judged by.
#[derive(Clone)]
pub struct Suite {
    /// The solver's name, which each report starts with.
    pub name: String,
    /// The rules for judging each case. A caller may adapt them to one online judge.
    pub rules: Rules,
    /// The cases, sorted by name.
    pub cases: Vec<Case>,
    /// The error message for data files that belong to no case, if there are any.
    complaint: Option<String>,
}

impl Suite {
    /// Finds the cases in `folder`.
    pub fn new(name: &str, rules: Rules, folder: &Path) -> Result<Self> {
        let mut fixtures = Fixtures::find(folder, rules.needs_answers())?;
        fixtures.drop_kattis_extras(rules.is_kattis());
        Ok(Suite {
            name: name.into(),
            rules,
            complaint: fixtures.complaint(),
            cases: fixtures.cases,
        })
    }

    /// Whether the folder holds no data at all.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty() && self.complaint.is_none()
    }

    /// A failing report if the folder has no case, or has data that belongs to no case. No program
    /// can pass such a suite.
    pub fn gap(&self) -> Option<Report> {
        let name = &self.name;
        if let Some(complaint) = &self.complaint {
            return Some(Report::without_run(name, Verdict::Unchecked, complaint));
        }
        let answer = if self.rules.needs_answers() { " and NAME.out" } else { "" };
        let reason = format!("no cases: add NAME.in{answer} to fixtures/{name}");
        self.cases.is_empty().then(|| Report::without_run(name, Verdict::Incomplete, reason))
    }

    /// Runs `program` on the cases. Returns a report for each case that was run, in order, followed
    /// by any [`gap`](Self::gap).
    pub fn judge(&self, program: &Path, extent: Extent) -> Result<Vec<Report>> {
        // A dialogue keeps two processors busy.
        let processors =
            rayon::current_num_threads() / (1 + usize::from(self.rules.is_interactive()));
        let batches = (self.cases.len() / SHORTEST_BATCH).min(processors).clamp(1, MOST_BATCHES);
        let has_failed = AtomicBool::new(false);
        let judge_batch = |cases: &[Case]| -> Result<_> {
            let mut runner = Runner::start()?;
            let mut reports = Vec::new();
            for case in cases {
                if extent == Extent::UntilFailure && has_failed.load(Relaxed) {
                    break;
                }
                let report = self.rules.judge(&mut runner, program, case)?;
                has_failed
                    .fetch_or(!report.passed() && report.verdict != Verdict::Incomplete, Relaxed);
                reports.push(Report { name: self.full_name(case), ..report });
            }
            Ok(reports)
        };
        let batches = self.cases.par_chunks(self.cases.len().div_ceil(batches).max(1));
        let reports: Vec<_> = batches.map(judge_batch).collect::<Result<_>>()?;
        Ok(reports.into_iter().flatten().chain(self.gap()).collect())
    }

    /// Repeats the quick cases among `reports` for a short time. If a case's output varies and is
    /// sometimes wrong, its report becomes a WA that says so.
    pub fn find_varying_output(&self, program: &Path, reports: &mut [Report]) -> Result<()> {
        let (mut runner, start) = (Runner::start()?, Instant::now());
        for _ in 0..MOST_REPEATS {
            // The reports are in the order of the cases, though some cases may have none.
            let mut cases = self.cases.iter();
            for first in &mut *reports {
                let case = cases.find(|case| self.full_name(case) == first.name);
                let Some((case, run)) = case.zip(first.outcome.as_ref()) else { continue };
                if start.elapsed() + run.wall_time > TIME_FOR_REPEATS {
                    continue;
                }
                let name = first.name.clone();
                let again = Report { name, ..self.rules.judge(&mut runner, program, case)? };
                match (first.verdict, again.verdict) {
                    (Verdict::Accepted, Verdict::WrongAnswer) => *first = again,
                    (Verdict::WrongAnswer, Verdict::Accepted) => {}
                    (Verdict::WrongAnswer, Verdict::WrongAnswer)
                        if first.shown_output != again.shown_output => {}
                    _ => continue,
                }
                first.near_miss = Some(NearMiss::Varies);
                return Ok(());
            }
        }
        Ok(())
    }

    /// The name of a report on `case`, such as `solver/sample`.
    pub fn full_name(&self, case: &Case) -> String {
        format!("{}/{}", self.name, case.name)
    }
}
