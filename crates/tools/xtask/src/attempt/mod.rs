//! Decides whether a solver has passed. A recipe exits with status 0, and offers a file to paste,
//! only if that exact file passed every check.
//!
//! ```text
//! record the sources -> build, with overflow checks -> judge every case -> all passed?
//!     yes: bundle those sources, judge the file as its judge would, and offer it
//!     no:  mark the old file stale, and start no compiler
//! ```
//!
//! A recipe creates an [`Attempt`] for each solver, runs its own checks, and passes their result to
//! [`Attempt::finish`].
//!
//! | Module | Its job |
//! |---|---|
//! | `program` | Runs the solver as Cargo builds it. |
//! | `on_site` | Builds and runs the file to paste as an online judge does. |
//! | `compile` | Caches those builds. |
//! | `clippy` | Runs clippy on the file, for `missing_calls` and `streams`. |

mod clippy;
mod compile;
mod missing_calls;
pub mod on_site;
mod program;
mod streams;

use crate::cargo::{self, Binary, Profile};
use crate::generated::{self, FileKind, NewFile, Paste};
use crate::workspace::{Solver, Workspace};
use anyhow::{Result, anyhow, bail, ensure};
use judge::files::Stamp;
use judge::runner::Runner;
use judge::terminal::{first_line, paint, say, without_controls};
use judge::{Report, Status, Verdict};
use on_site::Submission;
pub use program::Program;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// One version of one solver's sources, from its build to the decision whether its file is offered.
pub struct Attempt<'a> {
    workspace: &'a Workspace,
    pub solver: &'a Solver,
    /// The file that is judged and offered.
    pub kind: FileKind,
    program: Option<Program<'a>>,
    sources: Stamp,
    /// Whether the recipe wrote the file before judging, as `just copy` does. Such a file is not
    /// marked stale if it fails.
    has_made_file: bool,
    new_file: Option<NewFile<'a>>,
}

/// The checks that a recipe has run, with their result.
pub enum Tested {
    /// The solver's binary was run on all the recipe's inputs. The file to paste has not been
    /// judged yet.
    Solver(Status),
    /// The file to paste was run on every case, as its own judge would run it. This is the worst
    /// verdict.
    File(Verdict),
    /// Only some of the checks were run, so no file is offered. The text says why.
    Part(Status, &'static str),
}

/// The final result of a recipe for one solver.
pub struct Ending {
    /// The recipe's exit status.
    pub status: Status,
    /// Details of the result that the recipe has not printed yet.
    pub remarks: Vec<String>,
    /// The file to paste, or why there is none.
    file: Result<String, String>,
    /// What was not checked about that file.
    pub gap: Option<String>,
}

impl Ending {
    fn without_file(status: Status, reason: impl Into<String>) -> Self {
        Ending { status, remarks: Vec::new(), file: Err(reason.into()), gap: None }
    }

    /// The remarks, and then the file to paste, or why there is none.
    pub fn lines(&self) -> Vec<String> {
        let last = match &self.file {
            Ok(file) => {
                Some(on_site::with_gaps(format!("The file to paste is {file}"), self.gap.clone()))
            }
            Err(reason) if reason.is_empty() => None,
            Err(reason) => {
                Some(paint(&without_controls(&format!("No file to paste: {reason}")), false))
            }
        };
        self.remarks.iter().cloned().chain(last).collect()
    }

    /// Prints the [`lines`](Self::lines), and returns the status.
    pub fn show(&self) -> Result<Status> {
        self.lines().iter().try_for_each(say).map(|()| self.status)
    }
}

/// Builds `solvers`, and records the sources that each was built from.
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
        let mut program = None;
        if let Ok(Binary { path, sources: files }) = binary {
            program = Some(Program::new(workspace, solver, profile, &path, scratch.clone())?);
            // A build script writes its files during the build.
            let own = files.into_iter().filter(|path| !path.starts_with(&workspace.target));
            sources.add(own, workspace.loaded_at);
        }
        let (kind, has_made_file) = (generated::wanted_kind(solver, false)?, false);
        Ok(Attempt { workspace, solver, kind, program, sources, has_made_file, new_file: None })
    };
    solvers.iter().zip(binaries).map(begin_one).collect()
}

impl<'a> Attempt<'a> {
    /// The solver's binary. It is an error if the solver did not build.
    pub fn program(&self) -> Result<&Program<'a>> {
        self.program.as_ref().ok_or_else(|| anyhow!("{} did not build", self.solver.name))
    }

    /// Writes `submit.rs` before anything is judged, as `just copy` and `just bundle` do. If the
    /// file cannot be made, the error is the recipe's final result.
    pub fn make_file(&mut self) -> Result<(), Ending> {
        let made = self.refresh();
        self.has_made_file = made.is_ok();
        made.map_err(|error| self.give_up(&error))
    }

    /// Decides the final result from what has been `tested`, and judges the file to paste if that
    /// is still to do.
    pub fn finish(&mut self, tested: Tested) -> Ending {
        match self.decide(tested).and_then(|ending| self.ensure_unchanged().map(|()| ending)) {
            Ok(ending) => ending,
            Err(error) => self.give_up(&error),
        }
    }

    fn decide(&mut self, tested: Tested) -> Result<Ending> {
        self.program()?;
        self.ensure_unchanged()?;
        let ending = match tested {
            Tested::Solver(Status::Passed) => self.judge_and_offer()?,
            Tested::File(verdict) => self.after_file(verdict, "")?,
            Tested::Part(Status::Passed, reason) => Ending::without_file(Status::Passed, reason),
            // The recipe has said why.
            Tested::Solver(status) | Tested::Part(status, _) => Ending::without_file(status, ""),
        };
        if ending.file.is_err() && !self.has_made_file || self.kind == FileKind::Short {
            if ending.status == Status::Failed && !self.has_made_file {
                generated::mark_stale(self.solver, "the solver does not pass")?;
            } else if self.new_file.is_none() && !generated::is_current(self.workspace, self.solver)
            {
                generated::mark_stale(self.solver, "the solver has changed")?;
            }
        }
        Ok(ending)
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
        // Cargo may have failed for a reason outside the solver, such as another solver's manifest.
        let is_untouched =
            self.program.is_none() && generated::is_current(self.workspace, self.solver);
        if !is_untouched
            && !self.has_newer_file()
            && let Err(error) = generated::mark_stale(self.solver, &first_line(error))
        {
            ending.remarks.push(format!("{error:#}"));
        }
        ending
    }

    /// Whether the solver was edited during this run, and another run has already generated the
    /// file for the new sources.
    fn has_newer_file(&self) -> bool {
        let is_current = |now: Workspace| {
            let solver = now.solvers.iter().find(|solver| solver.name == self.solver.name);
            solver.is_some_and(|solver| generated::is_current(&now, solver))
        };
        self.ensure_unchanged().is_err()
            && Workspace::load(&self.workspace.root).is_ok_and(is_current)
    }

    fn refresh(&mut self) -> Result<()> {
        self.program()?;
        if generated::is_authored(self.solver, self.kind)? {
            return Ok(());
        }
        let file = NewFile::make(self.workspace, self.solver)?;
        self.sources.add(file.sources.iter().cloned(), self.workspace.loaded_at);
        self.ensure_unchanged()?;
        file.save()?;
        self.new_file = Some(file);
        Ok(())
    }

    /// The file that this attempt has generated, or else the author's own.
    pub fn file(&self) -> Result<Paste> {
        let authored = || Paste::read(self.workspace, self.solver, self.kind);
        self.new_file.as_ref().map(NewFile::to_paste).map_or_else(authored, Ok)
    }

    /// Builds `short.rs` in `folder` as its judge would, if that is the file to paste.
    pub fn build_short(&self, folder: &Path) -> Result<Option<PathBuf>> {
        if self.kind != FileKind::Short {
            return Ok(None);
        }
        Submission::new(self.workspace, self.solver, self.file()?)?.program(folder).map(Some)
    }

    /// Judges the file as the problem's own judge would.
    pub fn judge_file(&self) -> Result<Vec<Report>> {
        let submission = Submission::new(self.workspace, self.solver, self.file()?)?;
        let mut reports = submission.on_own_site()?;
        reports.splice(..0, self.overflow(&submission, &reports)?);
        Ok(reports)
    }

    /// Runs the solver's overflow-checked build, and returns the first overflow. This is for a
    /// recipe that has judged only `submit.rs`, and only if the verdict in `reports` was AC, WA or
    /// RE.
    pub fn overflow(&self, submission: &Submission, reports: &[Report]) -> Result<Option<Report>> {
        let worst = judge::worst(reports).map(|report| report.verdict);
        let has_ended = matches!(worst, None | Some(Verdict::WrongAnswer | Verdict::RuntimeError));
        let is_checked = self.solver.problem.overflow_checks && self.kind != FileKind::Short;
        if !has_ended || !self.has_made_file || !is_checked {
            return Ok(None);
        }
        self.program()?.first_overflow(&submission.suite, worst.is_some())
    }

    fn judge_and_offer(&mut self) -> Result<Ending> {
        if !self.has_made_file {
            self.refresh()?;
        }
        if self.ensure_is_not_own_submit().is_err() {
            return self.after_file(Verdict::Accepted, "");
        }
        let reports = self.judge_file()?;
        let (verdict, mut remarks) =
            (judge::worst_verdict(&reports), on_site::remarks(self.solver, &reports));
        if verdict == Verdict::Incomplete && self.workspace.suite(self.solver)?.is_empty() {
            return Ok(Ending::without_file(Status::Passed, "it has no case to be judged on"));
        } else if let (Verdict::CompileError, Some(new_file)) = (verdict, &self.new_file) {
            remarks.extend(new_file.doubts.clone());
        }
        let result = on_site::result_line(self.solver, &self.file()?.path, &reports);
        Ok(Ending { remarks, ..self.after_file(verdict, &result)? })
    }

    /// Offers the file if its worst `verdict` is AC. Otherwise `result` says why not.
    fn after_file(&self, verdict: Verdict, result: &str) -> Result<Ending> {
        if verdict == Verdict::MixesStreams {
            generated::mark_stale(self.solver, "it mixes io-fast with the standard streams")?;
        }
        if verdict != Verdict::Accepted {
            return Ok(Ending::without_file(verdict.status(), result));
        }
        // Whoever keeps a `submit.rs` of their own has asked for no file, so that is no failure.
        let file = match self.ensure_is_not_own_submit() {
            Ok(()) => Ok(self.file()?.describe(&self.solver.site)),
            Err(error) => Err(error.to_string()),
        };
        let gap = file.as_ref().ok().and_then(|_| on_site::gap(self.solver));
        Ok(Ending { status: Status::Passed, remarks: Vec::new(), file, gap })
    }

    /// Fails if the user wrote `submit.rs` by hand. Such a file may be a different program from the
    /// solver.
    pub fn ensure_is_not_own_submit(&self) -> Result<()> {
        let path = self.solver.file(self.kind);
        ensure!(
            self.kind == FileKind::Short || self.new_file.is_some(),
            "{} is your own, and is not refreshed: move it away to have one generated",
            self.workspace.relative(&path)
        );
        Ok(())
    }
}
