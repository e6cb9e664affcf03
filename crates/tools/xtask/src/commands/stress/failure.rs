//! An input that the solver fails on, as a new fixture.

use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use judge::cases::Case;
use judge::terminal::{indent, say};
use judge::{Report, View, files, fits_screen};
use std::fs;
use std::path::PathBuf;

/// What the name of each saved case starts with.
pub const SAVED_PREFIX: &str = "stress-";

/// An input that fails, which is already saved.
pub struct Failure {
    pub size: usize,
    pub input: Vec<u8>,
    /// The reference's answer. It is empty if there was none.
    answer: Vec<u8>,
    pub report: Report,
    /// The path of the saved files, without the extension.
    pub stem: PathBuf,
    /// Whether this run created the files, and so may remove them.
    is_new: bool,
}

impl Failure {
    /// Saves `case`, which was made for this `size`, among the fixtures of `solver`.
    pub fn save(solver: &Solver, case: &Case, size: usize, report: Report) -> Result<Self> {
        let answer = case.answers.first().map(fs::read).transpose()?.unwrap_or_default();
        let input = fs::read(&case.input)?;
        // Named by its content, so that it replaces no other case.
        let hash = files::fingerprint([&input, &answer]) >> 24;
        let stem = solver.fixtures.join(format!("{SAVED_PREFIX}{hash:010x}"));
        let [input_file, answer_file] = ["in", "out"].map(|suffix| stem.with_extension(suffix));
        let is_new = !input_file.exists();
        if case.answers.is_empty() {
            files::save(&[(input_file, &input)])?;
        } else {
            files::save(&[(answer_file, &answer), (input_file, &input)])?;
        }
        Ok(Failure { size, input, answer, report, stem, is_new })
    }

    /// Removes the saved files, if this run created them.
    pub fn discard(self) {
        if self.is_new {
            for suffix in ["in", "out"] {
                let _ = fs::remove_file(self.stem.with_extension(suffix));
            }
        }
    }

    pub fn show(&mut self, workspace: &Workspace) -> Result<()> {
        let file = |suffix| workspace.relative(&self.stem.with_extension(suffix)).to_string();
        self.report.name = format!("saved as {}", file("in"));
        say(&self.report)?;
        for (label, bytes, file) in
            [("input", &self.input, file("in")), ("answer", &self.answer, file("out"))]
        {
            if !bytes.is_empty() {
                say(format!("{label}:\n{}", indent(&View::SCREEN.of(bytes))))?;
            }
            if !fits_screen(bytes) {
                say(format!("To see the whole {label}: cat {file}"))?;
            }
        }
        Ok(())
    }
}
