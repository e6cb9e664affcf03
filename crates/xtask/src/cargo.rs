//! Building with Cargo.

use crate::freshness;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};
use indicatif::ProgressBar;
use judge::compiler::succeed;
use judge::terminal::takes_colour;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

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

/// A solver as Cargo built it.
pub struct Binary {
    /// Where it is.
    pub path: PathBuf,
    /// How it was built.
    pub profile: Profile,
}

/// What came of a build, which goes on past a target that fails.
pub struct Build {
    /// All that was built, or was already there.
    pub artifacts: Vec<Artifact>,
    /// Warnings and errors.
    pub messages: String,
}

impl Build {
    /// Runs `cargo build` with `arguments` in the workspace at `root`. What it builds matches the
    /// text of the sources, whatever their dates.
    pub fn run(root: &Path, profile: Profile, arguments: &[&str]) -> Result<Self> {
        let profile = if profile == Profile::Release { "release" } else { "checked" };
        let mut cleaned = Vec::new();
        loop {
            let began = SystemTime::now();
            let build = Build::by_dates(root, profile, arguments)?;
            let mut doubtful = freshness::doubtful_packages(root, &build.artifacts, began)?;
            doubtful.retain(|package| !cleaned.contains(package));
            if doubtful.is_empty() {
                return Ok(build);
            }
            let mut clean = command(root);
            clean.args(["clean", "--quiet", "--profile", profile]);
            clean.args(arguments.iter().filter(|argument| argument.starts_with("--target-dir=")));
            succeed(clean.args(doubtful.iter().flat_map(|package| ["--package", package])))?;
            cleaned.extend(doubtful);
        }
    }

    fn by_dates(root: &Path, profile: &str, arguments: &[&str]) -> Result<Self> {
        let mut cargo = command(root);
        cargo.args(["build", "--quiet", "--keep-going", "--profile", profile]).args(arguments);
        cargo.arg("--message-format=json-render-diagnostics");
        if takes_colour(&std::io::stderr()) {
            cargo.arg("--color=always");
        }
        let waiting = ProgressBar::new_spinner().with_message("building");
        waiting.enable_steady_tick(Duration::from_millis(100));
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

/// Builds `solvers`, prints what the compiler says, and returns the binary of each.
pub fn build_solvers(
    workspace: &Workspace,
    solvers: &[&Solver],
    profile: Profile,
) -> Result<Vec<Result<Binary>>> {
    // Cargo unites the features of all that it builds together, and a submission stands alone.
    let (alone, together): (Vec<&Solver>, Vec<_>) =
        solvers.iter().partition(|solver| workspace.uses_features(solver));
    let mut all = Build { artifacts: Vec::new(), messages: String::new() };
    for group in alone.chunks(1).chain([&together[..]]).filter(|group| !group.is_empty()) {
        let targets =
            group.iter().flat_map(|solver| ["--package", &solver.name, "--bin", &solver.name]);
        let build = Build::run(&workspace.root, profile, &targets.collect::<Vec<_>>())?;
        all.artifacts.extend(build.shown().artifacts);
    }
    Ok(solvers
        .iter()
        .map(|solver| Ok(Binary { path: all.binary(&solver.name)?, profile }))
        .collect())
}

/// Builds one solver, and returns its binary.
pub fn build_solver(workspace: &Workspace, solver: &Solver, profile: Profile) -> Result<PathBuf> {
    Ok(build_solvers(workspace, &[solver], profile)?.remove(0)?.path)
}

/// The features that are on in each package of the build of `solver`, by the package's name.
/// Cargo is not asked, and this is `None`, if no member of that build has any features.
pub fn features(
    workspace: &Workspace,
    solver: &Solver,
) -> Result<Option<BTreeMap<String, BTreeSet<String>>>> {
    if !workspace.uses_features(solver) {
        return Ok(None);
    }
    let mut cargo = command(&workspace.root);
    cargo.args(["tree", "--edges=normal", "--prefix=none", "--color=never", "--format={f} {p}"]);
    let tree = cargo.args(["--package", &solver.name]).output().context("cannot run cargo")?;
    ensure!(tree.status.success(), "cargo tree failed: {}", String::from_utf8_lossy(&tree.stderr));
    let package = |line: &str| {
        let mut words = line.split(' ');
        let features = words.next()?.split(',').map(String::from).collect();
        Some((words.next()?.to_owned(), features))
    };
    Ok(Some(String::from_utf8_lossy(&tree.stdout).lines().filter_map(package).collect()))
}

/// `cargo test` with `arguments`, in which a package may be named in any way that a solver can.
pub fn test(workspace: &Workspace, mut arguments: Vec<String>) -> Result<Command> {
    let lock = std::fs::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
    for index in 1..arguments.len() {
        let given = &arguments[index];
        let is_for_cargo = given.contains(['*', '?', '[', '@', '#'])
            || workspace.packages.iter().any(|member| member.name == given)
            || lock.contains(&format!("name = {given:?}\n"));
        if ["-p", "--package"].contains(&arguments[index - 1].as_str()) && !is_for_cargo {
            arguments[index] = workspace.full_name(given)?.into();
        }
    }
    let mut cargo = command(&workspace.root);
    cargo.arg("test").args(arguments);
    Ok(cargo)
}

/// A `cargo` command that runs in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
}
