//! The last step of an attempt: the generated files are judged as the problem's judge would.

use super::on_site::{self, Submission};
use super::{Attempt, Ending};
use crate::generated::{self, FileKind, Paste};
use anyhow::Result;
use judge::files::Stamp;
use judge::terminal::warn;
use judge::{Extent, Report, Status, Verdict};
use std::time::SystemTime;

impl Attempt<'_> {
    /// Offers the file to paste if it passes now, or if these very texts have passed before.
    pub(super) fn judge_files(&mut self) -> Result<Ending> {
        let (workspace, solver) = (self.workspace, self.solver);
        if !generated::has_any(solver)? && self.candidate().is_err() {
            return self.offer();
        }
        let submission = Submission::new(workspace, solver)?;
        let data = Vec::from_iter(submission.suite.files().chain(solver.arbiters()));
        let record = workspace.cache.join(format!("passed/{}.json", solver.name));
        let recipe = format!("{} {data:?}", generated::recipe(workspace, solver)?);
        if submission.suite.gap().is_none() && Stamp::holds(&record, &recipe) {
            return self.offer();
        }
        if !self.has_made_files {
            self.refresh()?;
        }
        let mut made_from = self.sources.with_recipe(&recipe);
        made_from.add(data, workspace.loaded_at);
        made_from.add(FileKind::ALL.map(|kind| solver.file(kind)), SystemTime::now());

        let site = solver.site()?;
        let candidate = self.candidate().ok();
        let offered = candidate.as_ref().map(|file| file.for_site(&site));
        let is_offered = |file: &Paste| offered.is_some_and(|offered| offered.kind == file.kind);
        let generated = Paste::all_generated(workspace, solver);
        let files = Vec::from_iter(
            offered.into_iter().chain(generated.iter().filter(|it| !is_offered(it))),
        );
        let entries = Vec::from_iter(files.iter().map(|&file| (&submission, file)));
        let results = on_site::check(&entries, &site, "rustc".as_ref(), Extent::UntilFailure)?;
        for (file, reports) in files.iter().zip(results) {
            let result = on_site::result_line(solver, file, &site, &reports);
            match judge::worst(&reports).map(|report| report.verdict) {
                None => {}
                Some(Verdict::Incomplete) if submission.suite.is_empty() => {
                    return Ok(Ending::without_file(
                        Status::Passed,
                        "it has no case to be judged on",
                    ));
                }
                Some(_) if is_offered(file) => return Ok(self.failure(result, &reports)),
                // Another judge may take a longer file.
                Some(Verdict::TooLong) => {}
                Some(_) => {
                    warn(format!("{result}, so it is stale"));
                    file.mark_stale(solver, &judge::summary(&reports))?;
                    return self.offer();
                }
            }
        }
        made_from.save(&record)?;
        self.offer()
    }

    fn failure(&self, result: String, reports: &[Report]) -> Ending {
        let remarks = on_site::remarks(reports).into_iter().chain(self.doubt.clone()).collect();
        Ending { remarks, ..Ending::without_file(Status::of(reports), result) }
    }
}
