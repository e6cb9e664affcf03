//! Judges one case. Every recipe and every test goes through [`Rules`].

mod dialogue;

use crate::cases::Case;
use crate::compare::Comparison;
use crate::excerpt::{View, own_frames, side_by_side};
use crate::runner::{Dialogue, End, Job, Outcome, Runner, Sandbox, stack_cap_mib};
use crate::validator::{CaseFiles, Validator};
use crate::{FileName, Limits, Problem, Protocol, Report, Verdict};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How the cases of one problem are run and checked.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The solver's limits. A checker and an interactor have limits of their own.
    pub limits: Limits,
    /// The cap on wall-clock time, as a multiple of the time limit.
    pub wall_factor: u32,
    /// The stack, the address space and the environment that the online judge gives a program.
    pub sandbox: Sandbox,
    /// How outputs are compared when no program decides.
    pub comparison: Comparison,
    /// Whether a run that panics is repeated, to show its backtrace.
    pub shows_backtraces: bool,
    /// Whether the key `overflow-checks = false` would let the program wrap.
    pub suggests_wrapping_key: bool,
    checker: Option<Validator>,
    interactor: Option<Validator>,
    protocol: Protocol,
    input_file: Option<FileName>,
    output_file: Option<FileName>,
    /// Whether the program is a helper, which runs in a scratch folder, and may use either the
    /// problem's named files or the standard streams.
    is_for_helper: bool,
}

type Finding = (Verdict, String);

/// A program, and the case that it is to be run on.
struct Setup<'a> {
    case: &'a Case,
    command: &'a [OsString],
    files: CaseFiles<'a>,
    answer: Option<Vec<u8>>,
}

impl Setup<'_> {
    /// The case's answer, which is empty if the case has none.
    fn answer(&self) -> &[u8] {
        self.answer.as_deref().unwrap_or_default()
    }
}

#[derive(PartialEq)]
enum Purpose {
    Verdict,
    Backtrace,
}

/// The result of running the program once.
struct Run {
    outcome: Outcome,
    dialogue: Option<Dialogue>,
    /// The program's output. It is `None` if the output is missing, or over the limit.
    printed: Option<Vec<u8>>,
    notes: Vec<String>,
}

const NO_ANSWER: &str = "there is no answer file, so the checker got an empty one";
/// What `io_fast::run` says when a solver has not read all of its input.
const UNREAD_WARNING: &str = "the input has more values than it declared";
const WRAPPING_KEY: &str = "\nto let this solver wrap anywhere, set overflow-checks = false under [package.metadata.judge]";
const MUCH_STDERR: u64 = 8 << 10;

impl Rules {
    /// Rules for a program on the standard streams, whose output is compared by lines.
    pub fn plain(limits: Limits) -> Self {
        Rules {
            limits,
            wall_factor: Job::WALL_FACTOR,
            sandbox: Sandbox::default(),
            comparison: Comparison::default(),
            shows_backtraces: false,
            suggests_wrapping_key: false,
            checker: None,
            interactor: None,
            protocol: Protocol::default(),
            input_file: None,
            output_file: None,
            is_for_helper: false,
        }
    }

    /// The rules of the solver in `crate_folder`. Its checker and its interactor are built
    /// below `cache`.
    pub fn new(problem: &Problem, crate_folder: &Path, cache: &Path) -> Result<Self> {
        let build = |role, file: &Option<PathBuf>| {
            file.as_ref()
                .map(|file| Validator::build(role, file, problem, crate_folder, cache))
                .transpose()
        };
        Ok(Rules {
            comparison: problem.comparison_over(Comparison::default()),
            suggests_wrapping_key: problem.overflow_checks,
            checker: build("checker", &problem.checker)?,
            interactor: build("interactor", &problem.interactor)?,
            protocol: problem.protocol,
            input_file: problem.input_file.clone(),
            output_file: problem.output_file.clone(),
            ..Rules::plain(problem.limits)
        })
    }

    /// The rules for running a reference or a generator with these `limits`, and without the
    /// interactor. The checker judges its output only if `is_checked` is true.
    pub fn for_helper(&self, limits: Limits, is_checked: bool) -> Self {
        let (checker, interactor) = (self.checker.clone().filter(|_| is_checked), None);
        Rules {
            limits,
            checker,
            interactor,
            is_for_helper: true,
            suggests_wrapping_key: false,
            ..self.clone()
        }
    }

    /// Whether an output is compared with an answer file, and no program decides.
    pub fn needs_answers(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }

    /// Whether an interactor talks to the program.
    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub(crate) fn is_kattis(&self) -> bool {
        self.protocol == Protocol::Kattis
    }

    /// Where the output of the last case that `runner` ran is.
    pub fn output_path(&self, runner: &Runner) -> PathBuf {
        let named = self.output_file.as_ref().map(|name| format!("work/{}", name.as_str()));
        runner.scratch(named.as_deref().unwrap_or("stdout"))
    }

    /// Runs `program` on `case`, and judges the run. An `Err` means that the machine failed, and
    /// not the program.
    pub fn judge(&self, runner: &mut Runner, program: &Path, case: &Case) -> Result<Report> {
        self.judge_command(runner, &[program.into()], case)
    }

    /// The same as [`judge`](Self::judge), for a program with arguments, such as an interpreter.
    pub fn judge_command(
        &self,
        runner: &mut Runner,
        command: &[OsString],
        case: &Case,
    ) -> Result<Report> {
        let answer = match case.answer() {
            Ok(answer) => answer,
            Err(error) => return Ok(Report::without_run(&case.name, Verdict::Incomplete, error)),
        };
        let output = self.output_path(runner);
        let [answer_file, feedback] = ["expected", "feedback"].map(|name| runner.scratch(name));
        let files = CaseFiles {
            input: &case.input,
            output: &output,
            answer: &answer_file,
            feedback: &feedback,
        };
        let setup = Setup { case, command, files, answer };

        let mut run = self.run(runner, &setup, Purpose::Verdict)?;
        let (verdict, reason) = self.decide(runner, &setup, &mut run)?;
        if ![Verdict::Accepted, Verdict::OutputLimit].contains(&verdict) {
            ensure_disk_space(runner, &run).context(FULL)?;
        }
        if self.shows_backtraces && run.outcome.end == End::PANIC {
            self.add_backtrace(runner, &setup, &mut run.outcome)?;
        }
        Ok(self.report(&setup, run, (verdict, reason)))
    }

    fn run(&self, runner: &mut Runner, setup: &Setup, purpose: Purpose) -> Result<Run> {
        let Setup { case, command, files, .. } = setup;
        let mut job = self.prepare(runner, command, files, setup.answer()).context(FULL)?;
        if purpose == Purpose::Backtrace {
            job.limits = Limits::GENEROUS;
            job.sandbox.environment.insert("RUST_BACKTRACE".into(), "1".into());
        }
        let partner = match &self.interactor {
            Some(interactor) if !case.invalid => Some(interactor.job(files)),
            _ => None,
        };
        let (outcome, dialogue) = runner.run_with(&job, partner.as_ref())?;
        let has_used_stdout = || fs::metadata(&job.output).is_ok_and(|file| file.len() > 0);
        if self.is_for_helper && job.named_output.is_some() && has_used_stdout() {
            fs::rename(&job.output, files.output)?;
        }
        let printed =
            if outcome.end == End::OverOutput { None } else { fs::read(files.output).ok() };
        let notes = Vec::from_iter(stack_note(&job, &outcome));
        Ok(Run { outcome, dialogue, printed, notes })
    }

    fn decide(&self, runner: &mut Runner, setup: &Setup, run: &mut Run) -> Result<Finding> {
        let (Setup { case, files, .. }, printed) = (setup, run.printed.as_deref());
        let Run { outcome, notes, .. } = run;
        if let (Some(dialogue), Some(interactor)) = (&run.dialogue, &self.interactor) {
            let finding = self.after_dialogue(runner, interactor, files, outcome, dialogue)?;
            return Ok(self.with_unread_result(finding, setup.answer(), printed));
        }
        if case.invalid {
            return Ok(self.after_refusal(outcome, printed));
        }
        if outcome.end != End::Exit(0) {
            return Ok(self.failure(outcome));
        }
        if setup.answer.is_none() && self.needs_answers() {
            let advice = format!("add {0}.out or {0}.ans", case.name);
            return Ok((Verdict::Incomplete, format!("there is no answer: {advice}")));
        }
        if setup.answer.is_none() {
            notes.push(NO_ANSWER.into());
        }
        self.after_output(runner, files, setup.answer(), printed)
    }

    /// Runs the case again to get a backtrace. Resolving a backtrace takes time and memory, which
    /// must not count towards the verdict.
    fn add_backtrace(
        &self,
        runner: &mut Runner,
        setup: &Setup,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let again = self.run(runner, setup, Purpose::Backtrace)?.outcome;
        if again.end == outcome.end {
            outcome.stderr.text = own_frames(&again.stderr.text);
        }
        Ok(())
    }

    fn report(&self, setup: &Setup, run: Run, (verdict, reason): Finding) -> Report {
        let Run { outcome, dialogue, printed, mut notes } = run;
        if verdict == Verdict::Accepted && outcome.stderr.bytes > MUCH_STDERR {
            let size = outcome.stderr.bytes >> 10;
            notes.push(format!("it wrote {size} KiB to stderr, which takes time on the judge too"));
        }
        let is_untidy = setup.case.name.starts_with("untidy/");
        if verdict == Verdict::Accepted
            && !is_untidy
            && outcome.stderr.text.contains(UNREAD_WARNING)
        {
            notes.push(
                "it left values unread, so on another input it may read the wrong ones".into(),
            );
        }
        let printed = printed.unwrap_or_default();
        let was_compared =
            verdict == Verdict::WrongAnswer && self.needs_answers() && !setup.case.invalid;
        Report {
            name: setup.case.name.clone(),
            verdict,
            reason,
            near_miss: if was_compared {
                self.comparison.near_miss(setup.answer(), &printed)
            } else {
                None
            },
            notes,
            shown_output: View::SCREEN.of(&printed),
            dialogue: dialogue.map(|talk| talk.transcript),
            output_bytes: printed.len() as u64,
            outcome: Some(outcome),
        }
    }

    /// Prepares the scratch folder and the job, and removes the files of the previous case.
    fn prepare(
        &self,
        runner: &Runner,
        command: &[OsString],
        files: &CaseFiles,
        answer: &[u8],
    ) -> Result<Job> {
        let mut job = Job::new(command, files.input, &runner.scratch("stdout"), self.limits);
        job.wall_limit = Duration::from_millis(self.limits.time_limit_ms.into()) * self.wall_factor;
        job.sandbox = self.sandbox.clone();
        if !self.needs_answers() {
            empty_folder(files.feedback)?;
            fs::write(files.answer, answer)?;
            fs::write(&job.output, "")?;
        }
        if self.is_for_helper || self.input_file.is_some() || self.output_file.is_some() {
            let folder = runner.scratch("work");
            empty_folder(&folder)?;
            if let Some(name) = &self.input_file {
                fs::copy(files.input, folder.join(name.as_str()))?;
                if !self.is_for_helper {
                    job.input = "/dev/null".into();
                }
            }
            if self.output_file.is_some() {
                job.named_output = Some(files.output.into());
            }
            job.folder = Some(folder.into());
        }
        Ok(job)
    }

    /// The verdict on a run that did not end with status 0.
    fn failure(&self, outcome: &Outcome) -> Finding {
        let Limits { time_limit_ms, memory_limit_mib, output_limit_mib } = self.limits;
        let over = |verdict, limit, unit| (verdict, format!("over the limit of {limit} {unit}"));
        match outcome.end {
            End::OverTime => over(Verdict::TimeLimit, time_limit_ms, "ms"),
            End::OverWallTime => {
                let cap = time_limit_ms.saturating_mul(self.wall_factor);
                over(Verdict::TimeLimit, cap, "ms of wall-clock time")
            }
            End::OverMemory => over(Verdict::MemoryLimit, memory_limit_mib, "MiB"),
            End::OverOutput => over(Verdict::OutputLimit, output_limit_mib, "MiB"),
            End::Signal(libc::SIGABRT) if outcome.stderr.text.contains("memory allocation of") => {
                (Verdict::MemoryLimit, "it asked for more memory than it could have".into())
            }
            end => {
                let key = if self.suggests_wrapping_key { WRAPPING_KEY } else { "" };
                let advice = outcome.wrapping_method().map(|method| {
                    format!(
                        "an integer overflows: mend that, or use {method} to wrap on purpose{key}"
                    )
                });
                (Verdict::RuntimeError, advice.unwrap_or(end.to_string()))
            }
        }
    }

    fn after_refusal(&self, outcome: &Outcome, printed: Option<&[u8]>) -> Finding {
        let fault = match outcome.end {
            End::Exit(0) => "it should refuse this input, with status 2",
            End::Exit(2) if printed.is_some_and(|bytes| !bytes.is_empty()) => {
                "a refusal should print nothing on stdout"
            }
            End::Exit(2) if outcome.stderr.text.trim().is_empty() => {
                "a refusal should give its reason on stderr"
            }
            End::Exit(2) => return (Verdict::Accepted, String::new()),
            _ => return self.failure(outcome),
        };
        (Verdict::WrongAnswer, fault.into())
    }

    fn after_output(
        &self,
        runner: &mut Runner,
        files: &CaseFiles,
        answer: &[u8],
        printed: Option<&[u8]>,
    ) -> Result<Finding> {
        let Some(printed) = printed else {
            let name = self.output_file.as_ref().context("the solver's output is gone")?;
            return Ok((Verdict::WrongAnswer, format!("it did not write {:?}", name.as_str())));
        };
        let (verdict, mut reason) = match &self.checker {
            Some(checker) => checker.check(runner, files)?,
            None => match self.comparison.difference(answer, printed) {
                Some(difference) => (Verdict::WrongAnswer, difference),
                None => (Verdict::Accepted, String::new()),
            },
        };
        if verdict == Verdict::WrongAnswer
            && let Some(both) = side_by_side(answer, printed)
        {
            reason += &format!("\n{both}");
        }
        Ok((verdict, reason))
    }
}

/// A note for a stack overflow, if this machine allows a smaller stack than the judge does.
fn stack_note(job: &Job, outcome: &Outcome) -> Option<String> {
    let overflowed = outcome.end == End::Signal(libc::SIGSEGV)
        || outcome.stderr.text.contains("overflowed its stack");
    let allowed = job.stack_mib();
    let cap = if overflowed { stack_cap_mib(allowed)? } else { return None };
    Some(format!("this machine caps the stack at {cap} MiB, and the judge allows {allowed} MiB"))
}

const FULL: &str = "could not check: cannot write in the temporary folder";

/// Fails if the disk is full or file sizes are limited. A program that cannot write its output
/// should get no verdict.
fn ensure_disk_space(runner: &Runner, run: &Run) -> Result<()> {
    ensure!(run.outcome.end != End::Signal(libc::SIGXFSZ), "the size of files is limited");
    let (probe, printed) = (runner.scratch("probe"), run.printed.as_ref().map_or(0, Vec::len));
    fs::File::create(&probe)?.write_all_at(&[b'.'; 1 << 14], printed as u64)?;
    Ok(fs::remove_file(probe)?)
}

fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir(folder)?)
}
