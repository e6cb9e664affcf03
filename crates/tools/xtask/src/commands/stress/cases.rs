//! Makes the cases of a stress run, by running the generator and the reference.

use super::failure::SAVED_PREFIX;
use super::helpers::{Helper, Patience};
use super::sizes::SMALL;
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use judge::cases::Case;
use judge::files::fingerprint;
use judge::runner::{End, Runner};
use judge::terminal::indent;
use judge::{Report, Rules, Suite, Verdict, View};
use std::collections::HashMap;
use std::fs;

/// Fixtures are tried from the smallest up, so after this many slow ones the rest would be too.
const MOST_SLOW_FIXTURES: usize = 2;
/// The exit status of a reference that has no answer for an input, such as one that is too large.
const DECLINES: End = End::Exit(2);

pub struct CaseMaker<'a> {
    pub generator: Helper,
    pub reference: Option<Helper>,
    pub rules: &'a Rules,
    pub patience: Patience,
    pub runner: Runner,
    /// Whether each input so far got an answer, by its fingerprint.
    pub seen: HashMap<u64, bool>,
    /// Why the reference is no longer asked, if it is not.
    pub refusal: Option<String>,
}

/// The result of asking the generator and the reference for one case.
pub enum Made {
    /// A new input, with its answer if there is a reference.
    Case(Case),
    /// A new input that the reference cannot answer, for this reason.
    Unanswered { case: Case, reason: String, was_slow: bool },
    /// The generator was too slow. The text is the message for that.
    NoInput(String),
    /// The input has come before, or is not as short as it had to be.
    Skipped { is_answered: bool },
}

impl Made {
    /// Whether the generator and the reference could both handle this size.
    pub fn is_answered(&self) -> bool {
        matches!(self, Made::Case(_) | Made::Skipped { is_answered: true })
    }
}

impl CaseMaker<'_> {
    /// Fails unless the reference passes every fixture that it can finish. A wrong reference would
    /// save wrong answers as fixtures.
    pub fn check_reference(&mut self, suite: &Suite) -> Result<()> {
        let is_checkable = !self.rules.is_interactive();
        let Some(reference) = self.reference.as_mut().filter(|_| is_checkable) else {
            return Ok(());
        };
        let cases = suite.cases.iter().filter(|case| !case.invalid);
        let (mut left_out, mut slow_count) = (0, 0);
        for case in cases.sorted_by_cached_key(|case| case.input_bytes()) {
            if slow_count == MOST_SLOW_FIXTURES {
                left_out += 1;
                continue;
            }
            let rules = self.rules.for_helper(reference.limits(self.patience), true);
            let report = reference.run(&rules, &mut self.runner, &[], case)?;
            let leaves_it_to_checker = end_of(&report) == Some(End::Exit(0))
                && report.output_bytes == 0
                && !rules.needs_answers();
            slow_count += usize::from(is_slow(&report));
            match report.verdict {
                Verdict::Accepted | Verdict::Incomplete => {}
                _ if leaves_it_to_checker => {}
                Verdict::Unchecked => bail!("{report}"),
                _ if is_slow(&report) || end_of(&report) == Some(DECLINES) => left_out += 1,
                _ => {
                    let (name, mut advice) = (&case.name, "correct it".to_owned());
                    if name.starts_with(SAVED_PREFIX) {
                        advice += &format!(
                            ", or delete fixtures/{}/{name}.in and .out if that answer is wrong",
                            suite.name
                        );
                    }
                    bail!(
                        "{reference} fails the fixture {name}: {advice}\n{report}{}",
                        input_of(case)?
                    );
                }
            }
        }
        if left_out > 0 {
            eprintln!(
                "note: {reference} cannot finish {left_out} of the fixtures, so it was not checked there"
            );
        }
        Ok(())
    }

    /// Generates an input and its answer in the scratch folder. An input of `shorter_than` bytes or
    /// more is skipped.
    pub fn make(&mut self, seed: u32, size: usize, shorter_than: u64) -> Result<Made> {
        let input = self.runner.scratch("input");
        let name = format!("seed {seed} and size {size}");
        let case = Case { name, input, answers: Vec::new(), invalid: false };
        fs::write(&case.input, "")?;
        let rules =
            Rules::plain(self.rules.limits).for_helper(self.generator.limits(self.patience), false);
        let arguments = [seed.to_string(), size.to_string()];
        let report = self.generator.run(&rules, &mut self.runner, &arguments, &case)?;
        if is_slow(&report) {
            return Ok(Made::NoInput(format!("{} is too slow at size {size}", self.generator)));
        } else if end_of(&report) != Some(End::Exit(0)) {
            return Err(failure(&self.generator, &report, ""));
        }
        fs::rename(rules.output_path(&self.runner), &case.input)?;
        if case.input_bytes() == 0 {
            bail!("{} printed nothing for {}", self.generator, case.name);
        } else if case.input_bytes() >= shorter_than {
            return Ok(Made::Skipped { is_answered: true });
        }
        let key = fingerprint([fs::read(&case.input)?]);
        if let Some(&is_answered) = self.seen.get(&key) {
            return Ok(Made::Skipped { is_answered });
        }
        let made = self.answer(case, size)?;
        self.seen.insert(key, made.is_answered());
        Ok(made)
    }

    /// Asks the reference, if there is one, for the answer to a `case` of this `size`.
    fn answer(&mut self, mut case: Case, size: usize) -> Result<Made> {
        let Some(reference) = &mut self.reference else { return Ok(Made::Case(case)) };
        if let Some(reason) = self.refusal.clone() {
            return Ok(Made::Unanswered { case, reason, was_slow: true });
        }
        let rules = self.rules.for_helper(reference.limits(self.patience), false);
        let report = reference.run(&rules, &mut self.runner, &[], &case)?;
        let was_slow = is_slow(&report);
        let reason = match end_of(&report) {
            Some(End::Exit(0)) => None,
            _ if was_slow => Some(format!("is too slow at size {size}")),
            Some(DECLINES) => Some(format!("declined size {size}\n{}", indent(&report.stderr()))),
            // Past the small sizes, a brute force often outgrows its bit masks or its arrays.
            Some(end) if End::TRAPS.contains(&end) && size > *SMALL.end() => {
                Some(format!("stopped at size {size}, {}", report.reason))
            }
            _ => return Err(failure(reference, &report, &input_of(&case)?)),
        };
        if let Some(reason) = reason {
            let reason = format!("{reference} {}", reason.trim_end());
            return Ok(Made::Unanswered { case, reason, was_slow });
        }
        let answer = self.runner.scratch("answer");
        // With a checker, a reference may print nothing.
        if report.output_bytes > 0 || self.rules.needs_answers() {
            fs::write(&answer, fs::read(rules.output_path(&self.runner)).unwrap_or_default())?;
            case.answers.push(answer);
        }
        Ok(Made::Case(case))
    }
}

fn end_of(report: &Report) -> Option<End> {
    Some(report.outcome.as_ref()?.end)
}

fn is_slow(report: &Report) -> bool {
    [Verdict::TimeLimit, Verdict::MemoryLimit].contains(&report.verdict)
}

pub fn input_of(case: &Case) -> Result<String> {
    Ok(format!("\ninput:\n{}", indent(&View::SCREEN.of(&fs::read(&case.input)?))))
}

fn failure(helper: &Helper, report: &Report, input: &str) -> anyhow::Error {
    anyhow!("{helper} failed for {}\n{report}{input}", report.name)
}
