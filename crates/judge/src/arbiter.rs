//! A problem's checker or interactor: building it, calling it and reading its verdict.

use crate::compiler::succeed;
use crate::excerpt::last_lines;
use crate::files::{Stamp, fingerprint};
use crate::runner::{End, Job, Outcome};
use crate::{Limits, Protocol, Verdict};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

const LIMITS: Limits =
    Limits { time_limit_ms: 10_000, memory_limit_mib: 2048, output_limit_mib: 256 };

/// A checker or an interactor, ready to run.
#[derive(Clone, Debug)]
pub struct Arbiter {
    role: &'static str,
    command: Vec<OsString>,
    protocol: Protocol,
}

/// The files of one case.
pub struct Papers<'a> {
    pub input: &'a Path,
    /// The solver's output, or the interactor's result.
    pub output: &'a Path,
    /// An empty file if the case has no answer.
    pub answer: &'a Path,
    /// An empty folder.
    pub feedback: &'a Path,
}

impl Arbiter {
    /// Builds `source` into `cache`, unless that has been done. A Rust one may use `io_fast`,
    /// the root file of that library.
    pub fn build(
        role: &'static str,
        source: &Path,
        protocol: Protocol,
        io_fast: &Path,
        cache: &Path,
    ) -> Result<Self> {
        let command = || -> Result<_> {
            let file = source.metadata()?;
            ensure!(file.is_file(), "it is a folder: name the file in it");
            Ok(match source.extension().and_then(|extension| extension.to_str()) {
                Some("py") => vec!["python3".into(), "-B".into(), source.into()],
                Some("rs") => vec![cached(source, cache, |to| build_rust(source, io_fast, to))?],
                Some("cpp" | "cc" | "cxx") => {
                    vec![cached(source, cache, |to| build_cpp(source, to))?]
                }
                _ => {
                    let runs = file.permissions().mode() & 0o111 != 0;
                    ensure!(runs, "it is not Rust, C++ or Python, and not executable");
                    vec![source.into()]
                }
            })
        };
        let context = || format!("the {role} {} is not usable", source.display());
        Ok(Arbiter { role, command: command().with_context(context)?, protocol })
    }

    /// The job that runs it on `papers`.
    pub fn job(&self, papers: &Papers) -> Job {
        let nothing = Path::new("/dev/null");
        // The empty part gives the folder the final slash that Kattis promises.
        let feedback = papers.feedback.join("");
        let (stdin, arguments) = match self.protocol {
            Protocol::Testlib => (nothing, [papers.input, papers.output, papers.answer]),
            Protocol::Kattis => (papers.output, [papers.input, papers.answer, &feedback]),
        };
        let mut job = Job::new(self.command[0].as_ref(), stdin, nothing, LIMITS);
        job.command = self.command.iter().cloned().chain(arguments.map(Into::into)).collect();
        job.folder = Some(papers.feedback.into());
        job.wall_limit = Duration::from_millis(LIMITS.time_limit_ms.into());
        job
    }

    /// What its run says of the solver: AC, WA, or nothing if it failed itself.
    pub fn verdict(&self, outcome: &Outcome, papers: &Papers) -> (Verdict, String) {
        // Python exits with 1 on any error, which testlib would take for a rejection.
        let crashed = outcome.stderr.contains("Traceback (most recent call last)")
            || outcome.stderr.starts_with("  File \"")
            || outcome.stderr.contains("SyntaxError: ");
        let (verdict, summary) = match (self.protocol, outcome.end) {
            (Protocol::Testlib, End::Exit(0)) | (Protocol::Kattis, End::Exit(42)) => {
                (Verdict::Accepted, "accepts it".into())
            }
            (Protocol::Testlib, End::Exit(1 | 2 | 4 | 8)) | (Protocol::Kattis, End::Exit(43))
                if !crashed =>
            {
                (Verdict::WrongAnswer, "rejects it".into())
            }
            (Protocol::Testlib, End::Exit(7)) => {
                (Verdict::WrongAnswer, "gives partial points".into())
            }
            (Protocol::Testlib, End::Exit(42 | 43)) => {
                (Verdict::Unchecked, "exits as Kattis's do: set protocol = \"kattis\"".into())
            }
            (_, end) => (Verdict::Unchecked, format!("failed ({end})")),
        };
        let feedback = fs::read(papers.feedback.join("judgemessage.txt")).unwrap_or_default();
        let message = last_lines(&[feedback.trim_ascii(), outcome.stderr.as_bytes()].join(&b'\n'));
        match message.is_empty() {
            true if verdict == Verdict::Accepted => (verdict, message),
            true => (verdict, format!("the {} {summary}", self.role)),
            false => (verdict, format!("the {} {summary}: {message}", self.role)),
        }
    }
}

/// The program that `build` makes of `source`. It builds `program` in the folder that it
/// is given, with Make rules in `.d` files that name all that it read.
fn cached(source: &Path, cache: &Path, build: impl Fn(&Path) -> Result<()>) -> Result<OsString> {
    let program = cache.join(format!("{:x}", fingerprint([source.as_os_str().as_encoded_bytes()])));
    let stamp = program.with_extension("json");
    if !program.is_file() || Stamp::<()>::read(&stamp, "").is_none() {
        fs::create_dir_all(cache)?;
        let (folder, began) = (tempfile::tempdir_in(cache)?, SystemTime::now());
        build(folder.path())?;
        let rules =
            ["program.d", "io_fast.d"].map(|file| fs::read_to_string(folder.path().join(file)));
        let files = rules.iter().flatten().flat_map(|rule| prerequisites(rule)).collect();
        // The old stamp must never vouch for the new program.
        let _ = fs::remove_file(&stamp);
        fs::rename(folder.path().join("program"), &program)?;
        Stamp::write(&stamp, "", files, began, ())?;
    }
    Ok(program.into())
}

fn build_rust(source: &Path, io_fast: &Path, folder: &Path) -> Result<()> {
    let rustc = |name: &str, source: &Path| {
        let mut command = Command::new("rustc");
        command.args([
            "-O",
            "--edition=2021",
            "--emit=link,dep-info",
            "--out-dir=.",
            "--crate-name",
        ]);
        command.arg(name).arg(source).current_dir(folder);
        command
    };
    let mut program = rustc("program", source);
    if io_fast.exists() {
        succeed(rustc("io_fast", io_fast).arg("--crate-type=lib"))?;
        program.arg("--extern=io_fast=libio_fast.rlib");
    }
    succeed(&mut program).map(drop)
}

fn build_cpp(source: &Path, folder: &Path) -> Result<()> {
    let mut command = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
    command.args(["-O2", "-std=gnu++2a", "-MMD", "-MF", "program.d", "-o", "program", "-I"]);
    succeed(command.arg(source.with_file_name("")).arg(source).current_dir(folder)).map(drop)
}

/// The files after the colon in the first Make rule of `text`.
fn prerequisites(text: &str) -> Vec<PathBuf> {
    let text =
        text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": "));
    let files = rule.into_iter().flat_map(|(_, files)| files.split_ascii_whitespace());
    files.map(|file| file.replace('\0', " ").into()).collect()
}
