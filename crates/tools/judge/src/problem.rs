//! The `[package.metadata.judge]` table of a solver's manifest.

use crate::compare::{Comparison, Unit};
use crate::terminal::without_controls;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const NEEDED_KEYS: &str = "title, link, time-limit-ms, memory-limit-mib, output-limit-mib";

/// The limits on one run of a program.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Limits {
    /// CPU time.
    pub time_limit_ms: u32,
    /// Peak resident memory. The stack may take all of it.
    pub memory_limit_mib: u32,
    /// The size of the output.
    pub output_limit_mib: u32,
}

impl Limits {
    /// The limits for references and benchmarks. Only a program that never ends should exceed them.
    pub const GENEROUS: Limits =
        Limits { time_limit_ms: 60_000, memory_limit_mib: 4096, output_limit_mib: 4096 };
}

/// How a checker or an interactor is called, and what its exit status means.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// As on Codeforces, Luogu and Library Checker.
    #[default]
    Testlib,
    /// As on Kattis and at ICPC contests.
    Kattis,
}

/// One of a solver's two single-file programs.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    /// `submit.rs`, which is generated from the solver and its libraries.
    #[default]
    Submit,
    /// `short.rs`, which its author may write as a program of its own.
    Short,
}

impl FileKind {
    /// The file's name in the solver's crate.
    pub fn name(self) -> &'static str {
        if self == FileKind::Submit { "submit.rs" } else { "short.rs" }
    }
}

/// A file name without a folder, so that joining it to a folder cannot lead outside that folder.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl FileName {
    /// The name as it was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for FileName {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let plain = without_controls(&name) == name && !name.contains(['/', '\\']);
        let named = !["", ".", ".."].contains(&name.as_str()) && name.len() < 256;
        ensure!(plain && named, "{name:?} is not a plain file name");
        Ok(FileName(name))
    }
}

/// The `[package.metadata.judge]` table, which makes a package a solver.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Problem {
    /// The problem's title, for the first line of `submit.rs`. It may be any text.
    pub title: String,
    /// The URL of the problem's statement. Its host selects the online judge.
    pub link: String,
    /// The name of the online judge, for a link whose host does not identify it.
    pub judge: Option<String>,
    /// The limits. Their keys stand directly in the table.
    #[serde(flatten)]
    pub limits: Limits,
    compare: Option<Unit>,
    ignore_case: Option<bool>,
    float_tolerance: Option<f64>,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
    /// The program that decides whether an output is right. The path is relative to the solver's
    /// crate.
    pub checker: Option<PathBuf>,
    /// The program that talks to the solver in an interactive problem. The path is relative to the
    /// solver's crate.
    pub interactor: Option<PathBuf>,
    /// Extra arguments for the checker or the interactor. They follow the file names.
    #[serde(default)]
    pub checker_args: Vec<String>,
    /// How the checker and the interactor are called.
    #[serde(default)]
    pub protocol: Protocol,
    /// The file that the solver reads in place of standard input.
    pub input_file: Option<FileName>,
    /// The file that the solver writes in place of standard output.
    pub output_file: Option<FileName>,
    /// Dependencies that the judge supplies, and so are not bundled.
    #[serde(default)]
    pub judge_crates: Vec<String>,
    /// A brute force for `just stress`, which reads stdin and writes stdout.
    pub reference: Option<PathBuf>,
    /// A program that prints one input when it is called with a seed and a size.
    pub generator: Option<PathBuf>,
    /// The file that is offered and copied.
    #[serde(default)]
    pub paste: FileKind,
    /// Whether `submit.rs` holds io-fast's vector instructions.
    #[serde(default)]
    pub tuned_io: bool,
    /// Whether an integer overflow in the solver or its libraries fails a case.
    #[serde(default = "enabled")]
    pub overflow_checks: bool,
    #[serde(flatten)]
    unknown: BTreeMap<String, serde::de::IgnoredAny>,
}

fn enabled() -> bool {
    true
}

impl Problem {
    /// Each key that may be left out, with an example of its value.
    pub const OPTIONAL_KEYS: [(&str, &str); 18] = [
        ("judge", r#""DOMjudge""#),
        ("compare", r#""tokens""#),
        ("ignore-case", "true"),
        ("float-tolerance", "1e-6"),
        ("absolute-tolerance", "1e-6"),
        ("relative-tolerance", "1e-6"),
        ("checker", r#""checker.rs""#),
        ("interactor", r#""interactor.rs""#),
        ("checker-args", r#"["float_tolerance", "1e-6"]"#),
        ("protocol", r#""kattis""#),
        ("input-file", r#""input.txt""#),
        ("output-file", r#""output.txt""#),
        ("judge-crates", r#"["itertools"]"#),
        ("reference", r#""brute.py""#),
        ("generator", r#""generate.py""#),
        ("overflow-checks", "false"),
        ("tuned-io", "true"),
        ("paste", r#""short""#),
    ];

    /// Reads the table from the manifest in `crate_folder`.
    pub fn load(crate_folder: &Path) -> Result<Self> {
        let path = crate_folder.join("Cargo.toml");
        let read = || Problem::parse(&std::fs::read_to_string(&path)?);
        read().with_context(|| format!("{} has a bad [package.metadata.judge]", path.display()))
    }

    /// Reads the table from the text of a manifest.
    pub fn parse(manifest: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Manifest {
            package: Package,
        }
        #[derive(Deserialize)]
        struct Package {
            metadata: Metadata,
        }
        #[derive(Deserialize)]
        struct Metadata {
            judge: Problem,
        }
        let problem = toml_edit::de::from_str::<Manifest>(manifest)?.package.metadata.judge;
        problem.validate()?;
        Ok(problem)
    }

    /// Each tolerance that is set, with its key.
    fn tolerances(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let all = [
            ("float-tolerance", self.float_tolerance),
            ("absolute-tolerance", self.absolute_tolerance),
            ("relative-tolerance", self.relative_tolerance),
        ];
        all.into_iter().filter_map(|(key, tolerance)| Some((key, tolerance?)))
    }

    fn validate(&self) -> Result<()> {
        for (key, tolerance) in self.tolerances() {
            ensure!((0.0..f64::INFINITY).contains(&tolerance), "{key} must be 0 or more");
            ensure!(self.compare != Some(Unit::Lines), "{key} compares tokens, not lines");
            // A few statements do allow an absolute error of 1 or 2.
            let absurd = if key == "absolute-tolerance" { 100.0 } else { 1.0 };
            ensure!(
                tolerance < absurd,
                "{key} = {tolerance:e} would let wrong numbers pass: is a minus sign missing?"
            );
        }
        for typed in self.unknown.keys() {
            let is_close =
                |key: &&str| strsim::damerau_levenshtein(key, &typed.to_lowercase()) <= 2;
            if let Some(key) = Self::OPTIONAL_KEYS.map(|(key, _)| key).into_iter().find(is_close) {
                bail!("there is no key {typed:?}: write {key}");
            }
        }
        if self.interactor.is_some() {
            let has_files = self.input_file.is_some() || self.output_file.is_some();
            ensure!(!has_files, "an interactor talks on the standard streams, not in named files");
            ensure!(
                self.checker.is_none() || self.protocol == Protocol::Testlib,
                "in the kattis protocol the interactor decides alone: remove the checker"
            );
        }
        Ok(())
    }

    /// Whether the manifest has a key that changes how outputs are compared.
    pub fn names_comparison(&self) -> bool {
        self.compare.is_some() || self.ignore_case.is_some() || self.tolerances().next().is_some()
    }

    /// The judge's `usual` comparison, changed by this problem's keys.
    pub fn comparison_over(&self, usual: Comparison) -> Comparison {
        let has_tolerance = self.tolerances().next().is_some();
        Comparison {
            unit: if has_tolerance { Unit::Tokens } else { self.compare.unwrap_or(usual.unit) },
            ignore_case: self.ignore_case.unwrap_or(usual.ignore_case),
            tolerance: self.float_tolerance,
            absolute_tolerance: self.absolute_tolerance,
            relative_tolerance: self.relative_tolerance,
            ..usual
        }
    }

    /// One line for each key that has no effect.
    pub fn warnings(&self) -> Vec<String> {
        let keys = format!("{NEEDED_KEYS}, {}", Self::OPTIONAL_KEYS.map(|(key, _)| key).join(", "));
        let mut warnings = Vec::new();
        for key in self.unknown.keys() {
            warnings.push(format!(
                "unknown key {key:?} under [package.metadata.judge]; the keys are {keys}"
            ));
        }
        match self.checker.as_ref().or(self.interactor.as_ref()) {
            Some(path) if self.names_comparison() => warnings.push(format!(
                "{path:?} decides, so compare, ignore-case and the tolerances do nothing"
            )),
            None if !self.checker_args.is_empty() => {
                warnings.push("checker-args does nothing without a checker or an interactor".into())
            }
            _ => {}
        }
        warnings
    }
}
