//! The solvers, as their manifests describe them, and how to build them.

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, MetadataCommand, Package};
use serde::{Deserialize, Serialize};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What a judge allows one run.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Limits {
    /// Wall-clock time.
    pub time_limit_ms: u32,
    /// Peak resident memory.
    pub memory_limit_mib: u32,
    /// The size of standard output.
    pub output_limit_mib: u32,
}

impl Limits {
    /// For references and benchmarks, which only a runaway should exceed.
    pub const GENEROUS: Limits =
        Limits { time_limit_ms: 60_000, memory_limit_mib: 4096, output_limit_mib: 4096 };
}

/// The `[package.metadata.judge]` table, which makes a package a solver.
#[derive(Debug, Deserialize)]
pub struct Problem {
    /// The problem's name.
    pub title: String,
    /// Where its statement is.
    pub link: String,
    /// Its judge's limits.
    #[serde(flatten)]
    pub limits: Limits,
}

/// A package that solves one problem.
#[derive(Debug)]
pub struct Solver {
    /// The name of the package, of its binary and of its fixture folder.
    pub name: String,
    /// What it solves.
    pub problem: Problem,
    /// Its fixture folder.
    pub fixtures: PathBuf,
    /// Its `submit.rs`.
    pub submission: PathBuf,
}

/// How a solver is built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// As a judge builds it.
    Release,
    /// The same, with overflow checks and debug assertions.
    Checked,
}

/// The Cargo workspace that the tools work on.
pub struct Workspace {
    /// The folder of the top `Cargo.toml`.
    pub root: PathBuf,
    /// Every member.
    pub packages: Vec<Package>,
    solvers: Vec<Solver>,
}

impl Workspace {
    /// Loads the workspace that `folder` is in.
    pub fn load(folder: &Path) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let root = PathBuf::from(metadata.workspace_root);
        let mut solvers = Vec::new();
        for package in &metadata.packages {
            let Some(table) = package.metadata.get("judge") else { continue };
            let problem = Problem::deserialize(table).with_context(|| {
                format!("{} has a bad [package.metadata.judge]", package.manifest_path)
            })?;
            let name = package.name.to_string();
            let fixtures = root.join("fixtures").join(&name);
            let submission = package.manifest_path.with_file_name("submit.rs").into();
            solvers.push(Solver { name, problem, fixtures, submission });
        }
        solvers.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Workspace { root, packages: metadata.packages, solvers })
    }

    /// The solver called `name`. The error lists the real names.
    pub fn solver(&self, name: &str) -> Result<&Solver> {
        self.solvers.iter().find(|solver| solver.name == name).with_context(|| {
            let names: Vec<_> = self.solvers.iter().map(|solver| solver.name.as_str()).collect();
            format!("there is no solver {name:?}; the solvers are {}", names.join(", "))
        })
    }

    /// The solver called `name`, or all of them.
    pub fn solvers(&self, name: Option<&str>) -> Result<Vec<&Solver>> {
        ensure!(!self.solvers.is_empty(), "no package has a [package.metadata.judge] table");
        match name {
            Some(name) => Ok(vec![self.solver(name)?]),
            None => Ok(self.solvers.iter().collect()),
        }
    }

    /// Builds `solvers`, and returns their binaries in the same order.
    pub fn build(&self, solvers: &[&Solver], profile: Profile) -> Result<Vec<PathBuf>> {
        let names: Vec<_> = solvers.iter().map(|solver| solver.name.as_str()).collect();
        self.build_targets(&names, "--bin", &names, profile)
    }

    /// Builds the `names` of one `kind`, `--bin` or `--example`, and returns their binaries.
    pub fn build_targets(
        &self,
        packages: &[&str],
        kind: &str,
        names: &[&str],
        profile: Profile,
    ) -> Result<Vec<PathBuf>> {
        let profile = if profile == Profile::Release { "release" } else { "checked" };
        let mut cargo = self.cargo();
        cargo.args(["build", "--message-format=json-render-diagnostics", "--profile", profile]);
        cargo.args(packages.iter().flat_map(|package| ["--package", package]));
        cargo.args(names.iter().flat_map(|name| [kind, name]));
        let waiting = indicatif::ProgressBar::new_spinner().with_message("building");
        waiting.enable_steady_tick(std::time::Duration::from_millis(100));
        if std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            cargo.arg("--color=always");
        }
        let built = cargo.arg("--quiet").output().context("cannot run cargo")?;
        waiting.finish_and_clear();
        eprint!("{}", String::from_utf8_lossy(&built.stderr));
        ensure!(built.status.success(), "{} did not build", names.join(", "));
        let binaries: Vec<_> = Message::parse_stream(&built.stdout[..])
            .filter_map(|message| match message.ok()? {
                Message::CompilerArtifact(built) => Some((built.target.name, built.executable?)),
                _ => None,
            })
            .collect();
        let find = |name: &&str| binaries.iter().find(|(built, _)| built == name);
        names
            .iter()
            .map(|name| Ok(find(name).context("cargo built nothing")?.1.clone().into()))
            .collect()
    }

    /// A `cargo` command that runs in the workspace.
    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.root).stdin(Stdio::null());
        cargo
    }

    /// `path` as a user at the root would type it.
    pub fn relative<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }
}

/// Runs a build tool, and returns what it printed on stderr. That is the error if it fails.
pub fn succeed(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let output = command.output().with_context(|| format!("cannot run {program:?}"))?;
    let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
    if !output.status.success() {
        bail!(messages);
    }
    Ok(messages)
}
