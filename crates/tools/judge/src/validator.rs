//! Runs a problem's *validator*, which is its checker or its interactor, and reads the verdict from
//! it.

use crate::excerpt::View;
use crate::helper::{self, Checks};
use crate::runner::{End, Job, Outcome, Runner};
use crate::{Limits, Problem, Protocol, Verdict};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

const LIMITS: Limits =
    Limits { time_limit_ms: 10_000, memory_limit_mib: 2048, output_limit_mib: 256 };
/// The words with which testlib starts stderr when it does not accept, each with its exit status.
const STATUS_WORDS: [(&str, i32); 4] =
    [("wrong answer", 1), ("wrong output format", 2), ("FAIL", 3), ("unexpected eof", 8)];

/// A checker or an interactor, ready to run.
#[derive(Clone, Debug)]
pub struct Validator {
    role: &'static str,
    command: Vec<OsString>,
    protocol: Protocol,
    extra_arguments: Vec<String>,
}

/// The files of one case.
pub struct CaseFiles<'a> {
    pub input: &'a Path,
    /// The solver's output, or the interactor's result.
    pub output: &'a Path,
    /// The answer file. It is empty if the case has no answer.
    pub answer: &'a Path,
    /// An empty folder, in which a Kattis validator writes its feedback.
    pub feedback: &'a Path,
}

impl Validator {
    /// Builds `file`, which has this `role` for the `problem` of the solver in `crate_folder`.
    pub fn build(
        role: &'static str,
        file: &Path,
        problem: &Problem,
        crate_folder: &Path,
        cache: &Path,
    ) -> Result<Self> {
        let command =
            helper::command(crate_folder, file, Checks::Off, cache).with_context(|| {
                format!("the {role} {} is not usable", crate_folder.join(file).display())
            })?;
        Ok(Validator {
            role,
            command,
            protocol: problem.protocol,
            extra_arguments: problem.checker_args.clone(),
        })
    }

    /// The job that runs the validator on `files`.
    pub fn job(&self, files: &CaseFiles) -> Job {
        let nothing = Path::new("/dev/null");
        // The empty part gives the folder the final slash that Kattis promises.
        let feedback = files.feedback.join("");
        let (stdin, arguments) = match self.protocol {
            Protocol::Testlib => (nothing, [files.input, files.output, files.answer]),
            Protocol::Kattis => (files.output, [files.input, files.answer, &feedback]),
        };
        let mut job = Job::new(&self.command, stdin, nothing, LIMITS);
        job.command.extend(arguments.map(Into::into));
        job.command.extend(self.extra_arguments.iter().map(Into::into));
        job.folder = Some(files.feedback.into());
        job.wall_limit = Duration::from_millis(LIMITS.time_limit_ms.into());
        job
    }

    /// Runs the validator as a checker, and returns its verdict.
    pub fn check(&self, runner: &mut Runner, files: &CaseFiles) -> Result<(Verdict, String)> {
        let stdout = runner.scratch("checker-stdout");
        let outcome = runner.run(&Job { output: stdout.clone().into(), ..self.job(files) })?;
        let (verdict, message) = self.verdict(&outcome, files);
        let stdout = fs::read(stdout)?;
        if verdict == Verdict::Accepted
            && self.protocol == Protocol::Testlib
            && let Some((verdict, summary)) = read_stdout(&String::from_utf8_lossy(&stdout))
        {
            return Ok((
                verdict,
                format!("the checker {summary}: {}", View::BRIEF.of(stdout.trim_ascii())),
            ));
        }
        Ok((verdict, message))
    }

    /// The verdict that the validator's run gives the solver: AC, WA, or `Unchecked` if the
    /// validator failed.
    pub fn verdict(&self, outcome: &Outcome, files: &CaseFiles) -> (Verdict, String) {
        // Python exits with 1 on any error, which testlib would take for a rejection.
        let crashed = outcome.stderr.text.contains("Traceback (most recent call last)")
            || outcome.stderr.text.starts_with("  File \"")
            || self.command[0] == "python3" && outcome.stderr.text.starts_with("SyntaxError: ");
        let reading = match (outcome.end, self.protocol) {
            (End::Exit(status), _) if crashed && ![0, 42].contains(&status) => None,
            (End::Exit(status), Protocol::Testlib) => read_testlib(status, &outcome.stderr.text),
            (End::Exit(status), Protocol::Kattis) => read_kattis(status, files.feedback),
            _ => None,
        };
        let (verdict, summary) =
            reading.unwrap_or((Verdict::Unchecked, format!("failed ({})", outcome.end)));
        let feedback = fs::read(files.feedback.join("judgemessage.txt")).unwrap_or_default();
        let said = [feedback.trim_ascii(), outcome.stderr.text.as_bytes()].join(&b'\n');
        let message = View::BRIEF.of_remains(said.trim_ascii(), outcome.stderr.lost_lines);
        match message.as_str() {
            "" if verdict == Verdict::Accepted => (verdict, message),
            "" => (verdict, format!("the {} {summary}", self.role)),
            _ => (verdict, format!("the {} {summary}: {message}", self.role)),
        }
    }
}

/// The verdict and a summary, or `None` if the program failed.
fn read_testlib(status: i32, stderr: &str) -> Option<(Verdict, String)> {
    let number_after = |prefix: &str| {
        stderr.lines().find_map(|line| {
            line.strip_prefix(prefix)?.split([' ', ')']).next()?.parse::<f64>().ok()
        })
    };
    // For a judge that goes by stderr, a checker may always exit with 0.
    let said = STATUS_WORDS.iter().find(|(word, _)| starts_with_word(stderr, word));
    let status = match said {
        Some(&(_, meant)) if status == 0 => meant,
        _ => status,
    };
    // `_pc(N)` exits with N itself, so only its message tells it from any other ending.
    let percent = number_after("partially correct (");
    // Full marks from `quitp` are 1 on some judges and 100 on others.
    let points = if status == 0 || status == 7 { number_after("points ") } else { None };
    Some(match (percent, points, status) {
        (Some(score @ ..100.0), ..) | (None, Some(score @ ..1.0), _) => {
            (Verdict::WrongAnswer, format!("gives a partial score of {score}"))
        }
        (Some(score), ..) | (None, Some(score), _) => unsupported_score(score),
        (.., 7) => (Verdict::Unchecked, "gives points, and scores are not supported".into()),
        (.., 0) => (Verdict::Accepted, "accepts it".into()),
        (.., 1 | 2 | 4 | 8) => (Verdict::WrongAnswer, "rejects it".into()),
        (.., 42 | 43) => {
            (Verdict::Unchecked, "exits as Kattis's do: set protocol = \"kattis\"".into())
        }
        _ => return None,
    })
}

fn starts_with_word(text: &str, word: &str) -> bool {
    let Some((start, rest)) = text.trim_start().split_at_checked(word.len()) else { return false };
    start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)
}

/// Some checkers always exit with 0, and print their verdict. The Polish Olympiad's print `WRONG`
/// or `OK`, a comment, and perhaps a percentage. CMS's print only a score.
fn read_stdout(stdout: &str) -> Option<(Verdict, String)> {
    let lines: Vec<_> = stdout.trim().lines().map(str::trim).collect();
    let number = |line: &str| line.parse().ok().filter(|score: &f64| score.is_finite());
    if lines.iter().any(|line| line.split([' ', ':']).next() == Some("WRONG")) {
        return Some((Verdict::WrongAnswer, "rejects it".into()));
    }
    match lines[..] {
        ["OK", _, percent, ..] => number(percent).filter(|&it| it != 100.0).map(unsupported_score),
        [score, ..] => number(score).map(unsupported_score),
        [] => None,
    }
}

fn read_kattis(status: i32, feedback: &Path) -> Option<(Verdict, String)> {
    let score = ["score.txt", "score_multiplier.txt"]
        .iter()
        .find_map(|name| fs::read(feedback.join(name)).ok());
    Some(match (status, score) {
        (42, _) if feedback.join("nextpass.in").exists() => (
            Verdict::Unchecked,
            "wrote nextpass.in, and multi-pass problems are not supported".into(),
        ),
        (42, Some(score)) => unsupported_score(View::SCREEN.of(score.trim_ascii())),
        (42, None) => (Verdict::Accepted, "accepts it".into()),
        (43, _) => (Verdict::WrongAnswer, "rejects it".into()),
        _ => return None,
    })
}

fn unsupported_score(score: impl std::fmt::Display) -> (Verdict, String) {
    (Verdict::Unchecked, format!("gives a score of {score}, and scores are not supported"))
}
