//! Building with Cargo.

use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};
use indicatif::ProgressBar;
use judge::terminal::takes_colour;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// How a solver is built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// As a judge builds it.
    Release,
    /// The same, with overflow checks and debug assertions.
    Checked,
}

impl Profile {
    /// The one that a recipe's `--debug` flag asks for.
    pub fn for_flag(debug: bool) -> Self {
        if debug { Profile::Checked } else { Profile::Release }
    }
}

/// What came of a build, which goes on past a target that fails.
pub struct Build {
    /// All that was built, or was already there.
    pub artifacts: Vec<Artifact>,
    /// Warnings and errors.
    pub messages: String,
}

impl Build {
    /// Runs `cargo build` with `arguments` in the workspace at `root`.
    pub fn run(root: &Path, profile: Profile, arguments: &[&str]) -> Result<Self> {
        let profile = if profile == Profile::Release { "release" } else { "checked" };
        let mut cargo = command(root);
        cargo.args(["build", "--quiet", "--keep-going", "--profile", profile]).args(arguments);
        cargo.arg("--message-format=json-render-diagnostics");
        if takes_colour(&std::io::stderr()) {
            cargo.arg("--color=always");
        }
        let waiting = ProgressBar::new_spinner().with_message("building");
        waiting.enable_steady_tick(std::time::Duration::from_millis(100));
        let built = cargo.output().context("cannot run cargo")?;
        waiting.finish_and_clear();
        let artifacts =
            Message::parse_stream(&built.stdout[..]).filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
                _ => None,
            });
        let messages = String::from_utf8_lossy(&built.stderr).into_owned();
        Ok(Build { artifacts: artifacts.collect(), messages })
    }

    /// Prints the messages.
    pub fn shown(self) -> Self {
        eprint!("{}", self.messages);
        self
    }

    /// The binary called `name`.
    pub fn binary(&self, name: &str) -> Result<PathBuf> {
        let mut named = self.artifacts.iter().filter(|artifact| artifact.target.name == name);
        let path = named.find_map(|artifact| artifact.executable.clone());
        Ok(path.with_context(|| format!("{name} did not build"))?.into())
    }
}

/// Builds `solvers`, and prints what the compiler says.
pub fn build_solvers(
    workspace: &Workspace,
    solvers: &[&Solver],
    profile: Profile,
) -> Result<Build> {
    let targets =
        solvers.iter().flat_map(|solver| ["--package", &solver.name, "--bin", &solver.name]);
    Ok(Build::run(&workspace.root, profile, &targets.collect::<Vec<_>>())?.shown())
}

/// Builds one solver, and returns its binary.
pub fn build_solver(workspace: &Workspace, solver: &Solver, profile: Profile) -> Result<PathBuf> {
    build_solvers(workspace, &[solver], profile)?.binary(&solver.name)
}

/// A `cargo` command that runs in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
}
