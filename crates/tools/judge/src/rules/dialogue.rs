//! The verdict on an interactive case.

use super::{Finding, Rules};
use crate::compare::{Comparison, Unit};
use crate::runner::{Dialogue, End, Outcome, Runner};
use crate::validator::{CaseFiles, Validator};
use crate::{Report, Verdict};
use anyhow::Result;

const READ_HINT: &str = "both sides were blocked in writing: read each reply before the next query";
const UNREAD_RESULT: &str = "the interactor wrote a result, and there is no checker to read it";

impl Rules {
    pub(super) fn after_dialogue(
        &self,
        runner: &mut Runner,
        interactor: &Validator,
        files: &CaseFiles,
        solver: &Outcome,
        dialogue: &Dialogue,
    ) -> Result<Finding> {
        let said = interactor.verdict(&dialogue.partner, files);
        // When one side goes, the other usually fails too, which says nothing of that other.
        let (verdict, mut reason) = match (said.0, &self.checker) {
            (Verdict::WrongAnswer | Verdict::Unchecked, _) if dialogue.partner_ended_by_itself => {
                said
            }
            (Verdict::WrongAnswer, _) if solver.end != End::Exit(0) => {
                let (verdict, reason) = self.failure(solver);
                (verdict, format!("{reason}\nafter that, {}", said.1))
            }
            _ if solver.end != End::Exit(0) => self.failure(solver),
            (Verdict::Accepted, Some(checker)) => checker.check(runner, files)?,
            _ => said,
        };
        if solver.end == End::OverWallTime && !dialogue.partner_ended_by_itself {
            reason += &format!(
                "\n{}",
                if dialogue.both_were_writing { READ_HINT } else { Report::BOTH_WAITED }
            );
        }
        Ok((verdict, reason))
    }

    /// An interactor may leave the decision to a checker of its `result`. If there is none, only
    /// a result that equals the answer is known to be right.
    pub(super) fn with_unread_result(
        &self,
        finding: Finding,
        answer: &[u8],
        result: Option<&[u8]>,
    ) -> Finding {
        let result = result.unwrap_or_default();
        if finding.0 != Verdict::Accepted || self.checker.is_some() || result.is_empty() {
            return finding;
        }
        if answer.trim_ascii().is_empty() {
            let advice = "add a checker, or an answer file with the right result";
            return (Verdict::Unchecked, format!("{UNREAD_RESULT}: {advice}"));
        }
        match (Comparison { unit: Unit::Tokens, ..Comparison::default() })
            .difference(answer, result)
        {
            Some(difference) => (
                Verdict::Unchecked,
                format!("{UNREAD_RESULT}\nit differs from the answer at {difference}"),
            ),
            None => finding,
        }
    }
}
