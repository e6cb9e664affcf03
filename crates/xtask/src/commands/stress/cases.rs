//! Where the inputs and the answers of a search come from.

use super::SAVED_PREFIX;
use super::helpers::Helper;
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use judge::cases::Case;
use judge::runner::{End, Runner};
use judge::terminal::indent;
use judge::{Report, Rules, Suite, Verdict, View};
use std::fs;
use std::time::Duration;

/// Fixtures are tried from the smallest up, so after this many slow ones the rest would be too.
const MOST_SLOW_FIXTURES: usize = 2;
/// The exit status of a reference that has no answer for an input, such as one that is too large.
const DECLINES: End = End::Exit(2);

pub struct CaseMaker<'a> {
    pub generator: Helper,
    pub reference: Option<Helper>,
    pub rules: &'a Rules,
    /// How long each helper may work on one input.
    pub patience: Duration,
    pub runner: Runner,
}

/// What came of asking for one case.
pub enum Made {
    Case(Case),
    /// Its input was not as short as it had to be.
    TooLong,
    /// A helper was too slow, or the reference declined. This says which.
    Unanswered(String),
}

impl CaseMaker<'_> {
    /// A wrong reference would save wrong answers as fixtures, so it has to pass each one that
    /// it can finish.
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

    /// An input of under `shorter_than` bytes and its answer, in the scratch folder.
    pub fn make(&mut self, seed: u32, size: usize, shorter_than: u64) -> Result<Made> {
        let [input, answer] = ["input", "answer"].map(|name| self.runner.scratch(name));
        let name = format!("seed {seed} and size {size}");
        let mut case = Case { name, input, answers: Vec::new(), invalid: false };
        fs::write(&case.input, "")?;
        let rules =
            Rules::plain(self.rules.limits).for_helper(self.generator.limits(self.patience), false);
        let arguments = [seed.to_string(), size.to_string()];
        let report = self.generator.run(&rules, &mut self.runner, &arguments, &case)?;
        if is_slow(&report) {
            return Ok(Made::Unanswered(format!("{} is too slow at size {size}", self.generator)));
        } else if end_of(&report) != Some(End::Exit(0)) {
            return Err(failure(&self.generator, &report, ""));
        }
        fs::rename(rules.output_path(&self.runner), &case.input)?;
        if case.input_bytes() == 0 {
            bail!("{} printed nothing for {}", self.generator, case.name);
        } else if case.input_bytes() >= shorter_than {
            return Ok(Made::TooLong);
        }
        let Some(reference) = &mut self.reference else { return Ok(Made::Case(case)) };
        let rules = self.rules.for_helper(reference.limits(self.patience), false);
        let report = reference.run(&rules, &mut self.runner, &[], &case)?;
        if is_slow(&report) {
            return Ok(Made::Unanswered(format!("{reference} is too slow at size {size}")));
        } else if end_of(&report) == Some(DECLINES) {
            let reason = format!("{reference} declined size {size}\n{}", indent(&report.stderr()));
            return Ok(Made::Unanswered(reason.trim_end().into()));
        } else if end_of(&report) != Some(End::Exit(0)) {
            return Err(failure(reference, &report, &input_of(&case)?));
        }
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

fn input_of(case: &Case) -> Result<String> {
    Ok(format!("\ninput:\n{}", indent(&View::SCREEN.of(&fs::read(&case.input)?))))
}

fn failure(helper: &Helper, report: &Report, input: &str) -> anyhow::Error {
    anyhow!("{helper} failed for {}\n{report}{input}", report.name)
}
