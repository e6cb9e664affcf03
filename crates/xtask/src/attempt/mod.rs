//! The one rule for "passed": a recipe ends with status 0, and offers a file, only if that very
//! text passed all that there was to run.
//!
//! ```text
//! note the sources -> build -> judge every case -> all passed?
//!     yes: bundle those same sources, judge the file as its judge would, and offer it
//!     no:  mark the old file stale, and start no compiler
//! ```
//!
//! Each recipe begins an [`Attempt`], runs what is its own to run, and ends as that says.
//! `on_site` builds and runs a file as an online judge does, `compile` keeps that build, and
//! `missing_calls` finds what that judge's `std` lacks.

mod compile;
mod missing_calls;
pub mod on_site;

use crate::cargo::{self, Binary, Profile};
use crate::generated::{self, FileKind, NewFile, Paste};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, anyhow, bail, ensure};
use judge::files::Stamp;
use judge::runner::Runner;
use judge::terminal::{first_line, paint, say, without_controls};
use judge::{Extent, Status, Verdict};
use on_site::Submission;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// One text of one solver, on its way to being offered.
pub struct Attempt<'a> {
    workspace: &'a Workspace,
    pub solver: &'a Solver,
    /// The file that is judged and offered.
    pub kind: FileKind,
    /// A copy of Cargo's binary, which no later build can replace.
    program: Option<PathBuf>,
    sources: Stamp,
    /// Whether the recipe asked for the file, which then stays even if it fails.
    has_made_file: bool,
    /// What may keep the file from building, though the solver did.
    doubts: Vec<String>,
    notes: Vec<String>,
    _scratch: Rc<Runner>,
}

/// What a recipe has run, and what that came to.
pub enum Tested {
    /// The solver's binary, on all that the recipe has for it. The file is still to be judged.
    Solver(Status),
    /// The file to paste, on every case, as its own judge would.
    File(Status),
    /// Less than either, for this reason.
    Part(Status, &'static str),
}

/// How a recipe ends for one solver.
pub struct Ending {
    /// What the recipe exits with.
    pub status: Status,
    /// What led to it, beyond what the recipe has shown.
    pub remarks: Vec<String>,
    /// The file to paste, or why there is none.
    file: Result<String, String>,
}

impl Ending {
    fn without_file(status: Status, reason: impl Into<String>) -> Self {
        Ending { status, remarks: Vec::new(), file: Err(reason.into()) }
    }

    /// The remarks, and then the file to paste, or why there is none.
    pub fn lines(&self) -> Vec<String> {
        let last = match &self.file {
            Ok(file) => Some(format!("The file to paste is {file}")),
            Err(reason) if reason.is_empty() => None,
            Err(reason) => {
                Some(paint(&without_controls(&format!("No file to paste: {reason}")), false))
            }
        };
        self.remarks.iter().cloned().chain(last).collect()
    }

    /// Prints its lines, and gives its status.
    pub fn show(&self) -> Result<Status> {
        self.lines().iter().try_for_each(say).map(|()| self.status)
    }
}

/// Builds `solvers`, and notes the text that each was built from.
pub fn begin<'a>(
    workspace: &'a Workspace,
    solvers: &[&'a Solver],
    profile: Profile,
) -> Result<Vec<Attempt<'a>>> {
    let binaries = cargo::build_solvers(workspace, solvers, profile)?;
    let scratch = Rc::new(Runner::start()?);
    let begin_one = |(&solver, binary): (&&'a Solver, Result<Binary>)| {
        generated::remove_generated_short(workspace, solver)?;
        let members = workspace.members_of(&solver.name);
        let mut sources = Stamp::default();
        sources.add(members.iter().map(|it| it.manifest_path.clone().into()), workspace.loaded_at);
        let program = binary.is_ok().then(|| scratch.scratch(&solver.name));
        if let (Ok(binary), Some(program)) = (binary, &program) {
            std::fs::copy(&binary.path, program)?;
            // A build script writes its files during the build.
            let own =
                binary.sources.into_iter().filter(|path| !path.starts_with(&workspace.target));
            sources.add(own, workspace.loaded_at);
        }
        let _scratch = scratch.clone();
        Ok(Attempt {
            workspace,
            solver,
            kind: generated::wanted_kind(solver, false)?,
            program,
            sources,
            has_made_file: false,
            doubts: Vec::new(),
            notes: Vec::new(),
            _scratch,
        })
    };
    solvers.iter().zip(binaries).map(begin_one).collect()
}

impl Attempt<'_> {
    /// It fails if the solver did not build.
    pub fn program(&self) -> Result<&Path> {
        self.program.as_deref().ok_or_else(|| anyhow!("{} did not build", self.solver.name))
    }

    /// Writes the file before anything is judged, for a recipe that asks for it. If there
    /// can be none, this is how the recipe ends.
    pub fn make_file(&mut self) -> Result<(), Ending> {
        let made = self.admit().and_then(|()| self.refresh());
        self.has_made_file = made.is_ok();
        made.map_err(|error| self.give_up(&error))
    }

    /// Applies the rule to what has been `tested`.
    pub fn finish(&mut self, tested: Tested) -> Ending {
        match self.decide(tested).and_then(|ending| self.ensure_unchanged().map(|()| ending)) {
            Ok(ending) => ending,
            Err(error) => self.give_up(&error),
        }
    }

    fn decide(&mut self, tested: Tested) -> Result<Ending> {
        if !self.has_made_file {
            self.admit()?;
        }
        let mut ending = match tested {
            Tested::Solver(Status::Passed) => self.judge_file()?,
            Tested::File(Status::Passed) => self.offer()?,
            Tested::Part(Status::Passed, reason) => Ending::without_file(Status::Passed, reason),
            // The recipe has said why.
            Tested::Solver(status) | Tested::File(status) | Tested::Part(status, _) => {
                Ending::without_file(status, "")
            }
        };
        if ending.status == Status::Passed || self.has_made_file {
            ending.remarks.extend(self.notes.iter().map(|note| format!("note: {note}")));
        }
        if ending.file.is_err() && !self.has_made_file || self.kind == FileKind::Short {
            if ending.status == Status::Failed && !self.has_made_file {
                generated::mark_stale(self.solver, "the solver does not pass")?;
            } else if !generated::is_current(self.workspace, self.solver) {
                generated::mark_stale(self.solver, "the solver has changed")?;
            }
        }
        Ok(ending)
    }

    /// Fails for a text that no verdict on its cases could make right.
    fn admit(&mut self) -> Result<()> {
        self.program()?;
        self.ensure_unchanged()?;
        let found = generated::stream_use(self.workspace, self.solver, self.sources.files())?;
        ensure!(found.faults.is_empty(), found.faults.join("\n"));
        self.notes = found.notes;
        Ok(())
    }

    fn ensure_unchanged(&self) -> Result<()> {
        if let Some(file) = self.sources.changed().next() {
            bail!("{} was saved during this run: run it again", self.workspace.relative(file));
        }
        Ok(())
    }

    fn give_up(&self, error: &anyhow::Error) -> Ending {
        let mut ending = Ending::without_file(Status::Unchecked, first_line(error));
        let whole = format!("{error:#}");
        ending.remarks.extend(whole.contains('\n').then_some(whole));
        if let Err(error) = generated::mark_stale(self.solver, &first_line(error)) {
            ending.remarks.push(format!("{error:#}"));
        }
        ending
    }

    fn refresh(&mut self) -> Result<()> {
        if generated::is_authored(self.solver, self.kind)? {
            return Ok(());
        }
        let file = NewFile::make(self.workspace, self.solver)?;
        self.sources.add(file.sources.iter().cloned(), self.workspace.loaded_at);
        self.ensure_unchanged()?;
        file.save()?;
        self.doubts = file.doubts;
        Ok(())
    }

    /// Offers the file if it passes as the problem's judge would run it.
    fn judge_file(&mut self) -> Result<Ending> {
        if !self.has_made_file {
            self.refresh()?;
        }
        let Ok(file) = Paste::to_offer(self.workspace, self.solver, self.kind) else {
            return self.offer();
        };
        let (submission, site) =
            (Submission::new(self.workspace, self.solver)?, self.solver.site()?);
        let files = [(&submission, &file)];
        let reports =
            on_site::check(&files, &site, "rustc".as_ref(), Extent::UntilFailure)?.remove(0);
        match judge::worst(&reports).map(|report| report.verdict) {
            None => self.offer(),
            Some(Verdict::Incomplete) if submission.suite.is_empty() => {
                Ok(Ending::without_file(Status::Passed, "it has no case to be judged on"))
            }
            Some(_) => {
                let result = on_site::result_line(self.solver, &file, &site, &reports);
                let remarks = [on_site::remarks(&reports), self.doubts.clone()].concat();
                Ok(Ending { remarks, ..Ending::without_file(Status::of(&reports), result) })
            }
        }
    }

    /// Call it only once the file has passed.
    fn offer(&self) -> Result<Ending> {
        Ok(match Paste::to_offer(self.workspace, self.solver, self.kind) {
            Ok(file) => {
                let file = Ok(file.describe(&self.solver.site()?)?);
                Ending { status: Status::Passed, remarks: Vec::new(), file }
            }
            // Whoever keeps a `submit.rs` of their own has asked for no file.
            Err(error)
                if self.kind == FileKind::Submit
                    && generated::is_authored(self.solver, self.kind)? =>
            {
                Ending::without_file(Status::Passed, first_line(&error))
            }
            Err(error) => Ending::without_file(Status::Unchecked, first_line(&error)),
        })
    }
}
