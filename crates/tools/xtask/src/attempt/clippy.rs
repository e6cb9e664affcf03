//! Runs clippy on a file to paste. Clippy resolves names under the judge's flags, finds dead code,
//! and knows in which Rust version each item of `std` became stable.

use super::compile;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use judge::View;
use std::iter::successors;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The crate name under which clippy compiles the file. A path to an item of the file starts with
/// it.
pub const CRATE: &str = "linted";
const MISSING: &str = "checking the file takes clippy: run `rustup component add clippy`";
const LINTS: [&str; 4] = [
    "clippy::disallowed_macros",
    "clippy::disallowed_methods",
    "clippy::incompatible_msrv",
    "dead_code",
];

/// What clippy should report: the uses of a function or a macro, or the calls that are newer than a
/// Rust version.
pub enum Question {
    Function(String, Topic),
    Macro(&'static str, Topic),
    Rust(String),
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub enum Topic {
    Print,
    PrintToStderr,
    Stdin,
    Stdout,
    Exit,
    Thread,
    Run,
    RunOnFiles,
    Read,
    Write,
    Flush,
    TooNew,
    Dead,
    Error,
}

pub struct Finding {
    pub topic: Topic,
    /// The finding's byte range in the file, followed by the range of each macro call that it was
    /// expanded from.
    pub places: Vec<Range<usize>>,
}

pub struct Clippy<'a> {
    /// Creates a command for a compiler, with the judge's flags.
    pub compiler: &'a (dyn Fn(&Path) -> Command + Sync),
    pub scratch: &'a Path,
    /// The file in which clippy's last output is cached.
    pub record: PathBuf,
    /// Identifies the build of the judge's crates. The cache depends on it, as on the text and the
    /// flags.
    pub crates: &'a str,
}

impl Clippy<'_> {
    /// What clippy finds on `questions` in a `text` that rustc builds. Any error is clippy's own.
    pub fn ask(&self, text: &str, questions: &[Question]) -> Result<Vec<Finding>> {
        self.run(text, questions, false)
    }

    /// The errors in a `text` that may not build.
    pub fn errors_in(&self, text: &str) -> Result<Vec<Finding>> {
        self.run(text, &[], true)
    }

    fn run(&self, text: &str, questions: &[Question], may_fail: bool) -> Result<Vec<Finding>> {
        let (source, settings) = (self.scratch.join(format!("{CRATE}.rs")), settings(questions));
        let mut clippy = (self.compiler)("clippy-driver".as_ref());
        clippy.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
        // Unlike `--deny`, this also reaches code under an `allow`.
        clippy.args(LINTS.iter().flat_map(|lint| ["--force-warn", lint]));
        // Cargo has set the tools' own version there.
        clippy.env("CLIPPY_CONF_DIR", self.scratch).env_remove("CARGO_PKG_RUST_VERSION");
        let lint = |clippy: &mut Command| {
            judge::files::save(&[
                (&*source, text),
                (&self.scratch.join("clippy.toml"), &settings),
            ])?;
            let output = clippy.arg("--out-dir").arg(self.scratch).arg(&source).output();
            let Output { status, stderr, .. } = output.context(MISSING)?;
            let is_in_text = |it: &Finding| it.topic == Topic::Error && !it.places.is_empty();
            if status.success() || may_fail && all_findings(&stderr).iter().any(is_in_text) {
                return Ok(stderr);
            }
            ensure!(!stderr.is_empty(), MISSING);
            bail!("clippy failed on a file that rustc builds: {}", reason_in(&stderr))
        };
        let messages = compile::kept(&self.record, clippy, &[text, &settings, self.crates], lint)?;
        Ok(all_findings(&messages))
    }
}

fn all_findings(messages: &[u8]) -> Vec<Finding> {
    let messages = String::from_utf8_lossy(messages);
    messages.lines().flat_map(serde_json::from_str).flat_map(findings).collect()
}

/// The errors among clippy's `messages`, and all lines that are no diagnostics, such as rustup's.
fn reason_in(messages: &[u8]) -> String {
    let reason = |line: &str| match serde_json::from_str::<Diagnostic>(line) {
        Ok(found) => (found.level == DiagnosticLevel::Error).then_some(found.message),
        Err(_) => Some(line.into()),
    };
    let reasons = String::from_utf8_lossy(messages).lines().filter_map(reason).join("\n");
    View::SCREEN.of(reasons.as_bytes())
}

/// The text of `clippy.toml`. Clippy repeats an entry's `reason` in each finding, so the reason
/// holds the topic.
fn settings(questions: &[Question]) -> String {
    let entry = |path: &str, topic| {
        format!("{{ path = {path:?}, reason = \"{topic:?}\", allow-invalid = true }}")
    };
    let (mut rust, mut functions, mut macros) = (String::new(), Vec::new(), Vec::new());
    for question in questions {
        match question {
            Question::Function(path, topic) => functions.push(entry(path, topic)),
            Question::Macro(path, topic) => macros.push(entry(path, topic)),
            Question::Rust(version) => rust = format!("msrv = {version:?}\n"),
        }
    }
    let [functions, macros] = [functions, macros].map(|list| list.iter().join(", "));
    format!("{rust}disallowed-methods = [{functions}]\ndisallowed-macros = [{macros}]\n")
}

fn findings(found: Diagnostic) -> Vec<Finding> {
    let reason = |note: &Diagnostic| serde_json::from_value(note.message.clone().into()).ok();
    let topic = match found.code.as_ref().map(|code| code.code.as_str()) {
        _ if found.level == DiagnosticLevel::Error => Some(Topic::Error),
        Some("clippy::incompatible_msrv") => Some(Topic::TooNew),
        Some("dead_code") => Some(Topic::Dead),
        _ => found.children.iter().find_map(reason),
    };
    let finding = |span| {
        let calls =
            successors(Some(span), |span: &&DiagnosticSpan| Some(&span.expansion.as_ref()?.span));
        let in_file = calls.filter(|span| span.file_name.ends_with(&format!("{CRATE}.rs")));
        let places = in_file.map(|span| span.byte_start as usize..span.byte_end as usize);
        Some(Finding { topic: topic?, places: places.collect() })
    };
    found.spans.iter().filter(|span| span.is_primary).filter_map(finding).collect()
}
