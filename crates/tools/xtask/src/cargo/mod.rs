//! Building with Cargo.

mod freshness;
mod progress;
mod sources;

use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Message};
use freshness::Call;
use judge::compiler::succeed;
use judge::terminal::takes_colour;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

/// How a solver is built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// Optimised, as a judge builds it.
    Release,
    /// Optimised, with overflow checks.
    Verdict,
    /// Optimised, with overflow checks, debug assertions and line numbers for backtraces.
    Checked,
}

impl Profile {
    /// Returns `Checked` if the recipe got `--debug`, and otherwise this profile.
    pub fn or_debug(self, debug: bool) -> Self {
        if debug { Profile::Checked } else { self }
    }

    /// The profile's name in the top `Cargo.toml`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A solver as Cargo built it.
pub struct Binary {
    /// The path of the binary, which the next build overwrites.
    pub path: PathBuf,
    /// The source files of the solver and its libraries.
    pub sources: Vec<PathBuf>,
}

/// The result of a Cargo build. The build continues after a target fails.
pub struct Build {
    /// Every artifact that was built or was already up to date.
    pub artifacts: Vec<Artifact>,
    /// Warnings and errors.
    pub messages: String,
    /// Whether every target was built.
    pub succeeded: bool,
}

impl Build {
    /// Runs `cargo build` with `arguments`, as [`Build::of_current_text`] does.
    pub fn run(workspace: &Workspace, profile: Profile, arguments: &[&str]) -> Result<Self> {
        let profile = &profile.name();
        let command = [&["build", "--keep-going", "--profile", profile], arguments].concat();
        Build::of_current_text(workspace, &command)
    }

    /// Runs a Cargo command that builds. The artifacts that it returns match the current sources,
    /// whatever their modification times are.
    pub fn of_current_text(workspace: &Workspace, arguments: &[&str]) -> Result<Self> {
        // `just` has built the running tools a moment ago, and without a record.
        let tools = workspace.members_of(env!("CARGO_PKG_NAME"));
        let is_local = |artifact: &&Artifact| {
            let id = &artifact.package_id;
            id.repr.starts_with("path+") && tools.iter().all(|tool| tool.id != *id)
        };
        let mut cleaned = BTreeSet::new();
        loop {
            let began = SystemTime::now();
            let build = Build::as_cargo_sees_fit(command(&workspace.root), arguments)?;
            let lists_sources = build.succeeded && arguments[0] == "build";
            let call = Call { began, lists_sources };
            let mut doubtful = Vec::new();
            for artifact in build.artifacts.iter().filter(is_local) {
                if !freshness::confirm_and_record(workspace, artifact, call)? {
                    doubtful.push(artifact);
                }
            }
            if doubtful.is_empty() {
                return Ok(build);
            }
            if let Some(kept) = doubtful.iter().find(|it| cleaned.contains(&it.package_id)) {
                let name = &kept.target.name;
                bail!(
                    "cannot make sure that {name} is built from its present text: run `cargo clean`"
                );
            }
            clean(&workspace.root, &doubtful, arguments)?;
            cleaned.extend(doubtful.iter().map(|artifact| artifact.package_id.clone()));
        }
    }

    /// Builds a `manifest` of the tools' own with `own_rustc`, or else with the `rustc` on the
    /// `PATH`. Only the compiler that built a library can use it.
    pub(crate) fn outside_workspace(
        workspace: &Workspace,
        manifest: &Path,
        own_rustc: Option<&Path>,
    ) -> Result<Self> {
        // A newer Cargo may pass flags that an older compiler lacks.
        let own_cargo = own_rustc.map(|it| it.with_file_name("cargo")).filter(|it| it.exists());
        let mut cargo = own_cargo.map_or_else(|| command(&workspace.root), Command::new);
        cargo.current_dir(&workspace.root).env("RUSTC", own_rustc.unwrap_or("rustc".as_ref()));
        let manifest = format!("--manifest-path={}", manifest.display());
        let target = format!("--target-dir={}/judge-crates/target", workspace.cache.display());
        Build::as_cargo_sees_fit(cargo, &["build", "--release", &manifest, &target])
    }

    fn as_cargo_sees_fit(mut cargo: Command, arguments: &[&str]) -> Result<Self> {
        if takes_colour(&std::io::stderr()) {
            cargo.arg("--color=always");
        }
        cargo.args(arguments).args(["--quiet", "--message-format=json-render-diagnostics"]);
        let built = progress::output_of(&mut cargo).context("cannot run cargo")?;
        let artifacts =
            Message::parse_stream(&built.stdout[..]).filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
                _ => None,
            });
        let messages = String::from_utf8_lossy(&built.stderr).into_owned();
        Ok(Build { artifacts: artifacts.collect(), messages, succeeded: built.status.success() })
    }

    /// Prints the messages.
    pub fn shown(self) -> Self {
        eprint!("{}", self.messages);
        self
    }

    /// The binary called `name`.
    pub fn binary(&self, name: &str) -> Result<PathBuf> {
        Ok(self.executable(name)?.1.into())
    }

    fn executable(&self, name: &str) -> Result<(&Artifact, &Path)> {
        let mut named = self.artifacts.iter().filter(|artifact| artifact.target.name == name);
        let found =
            named.find_map(|artifact| Some((artifact, artifact.executable.as_ref()?.as_ref())));
        found.with_context(|| format!("{name} did not build"))
    }
}

/// Makes Cargo forget the packages of `artifacts`, which it built with `arguments`.
fn clean(root: &Path, artifacts: &[&Artifact], arguments: &[&str]) -> Result<()> {
    let mut clean = command(root);
    clean.arg("clean").args(artifacts.iter().flat_map(|it| ["--package", &it.package_id.repr]));
    for (index, &argument) in arguments.iter().enumerate() {
        let says_where = |flag: &str| ["--profile", "--target-dir", "--config"].contains(&flag);
        if says_where(argument) {
            clean.args(arguments[index..].iter().take(2));
        } else if ["-r", "--release"].contains(&argument)
            || argument.split_once('=').is_some_and(|(flag, _)| says_where(flag))
        {
            clean.arg(argument);
        }
    }
    succeed(&mut clean)?;
    // Cargo 1.95 cleans for a `build.target` only if it is named, and only the paths name it.
    let known = Command::new("rustc").args(["--print", "target-list"]).output()?.stdout;
    let known = String::from_utf8_lossy(&known);
    let mut files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let target =
        files.find_map(|file| file.iter().rfind(|part| known.lines().any(|it| it == *part)));
    target.map_or(Ok(()), |target| succeed(clean.args(["--target", target])).map(drop))
}

/// Builds `solvers`, prints what the compiler says, and returns the binary of each.
pub fn build_solvers(
    workspace: &Workspace,
    solvers: &[&Solver],
    profile: Profile,
) -> Result<Vec<Result<Binary>>> {
    // Cargo unites the features of all that it builds together, and gives them one profile.
    let is_alone = |it: &&Solver| workspace.uses_features(it) || !it.problem.overflow_checks;
    let (alone, together): (Vec<&Solver>, Vec<_>) = solvers.iter().copied().partition(is_alone);
    let mut binaries = BTreeMap::new();
    for group in alone.chunks(1).chain([&together[..]]).filter(|group| !group.is_empty()) {
        let mut build = build_together(workspace, group, profile)?.shown();
        let is_built = |solver: &&Solver| build.binary(solver.binary_name()).is_ok();
        let built: Vec<_> = group.iter().copied().filter(is_built).collect();
        if !build.succeeded && !built.is_empty() {
            // After a failure, Cargo does not list the sources of the others.
            build = build_together(workspace, &built, profile)?;
        }
        let binary = |solver: &Solver| {
            let (artifact, path) = build.executable(solver.binary_name())?;
            Ok(Binary {
                path: path.into(),
                sources: sources::of(&workspace.root, artifact, path, true),
            })
        };
        for solver in group {
            let binary = binary(solver);
            if binary.is_err()
                && let Some(advice) = solver.advice_on_crates()
            {
                eprintln!("note: {advice}");
            }
            binaries.insert(&solver.name, binary);
        }
    }
    Ok(solvers.iter().flat_map(|solver| binaries.remove(&solver.name)).collect())
}

/// Builds `solvers` in one call of Cargo, and prints nothing. Either all have overflow checks, or
/// none.
pub(crate) fn build_together(
    workspace: &Workspace,
    solvers: &[&Solver],
    profile: Profile,
) -> Result<Build> {
    let targets = solvers.iter().flat_map(|it| ["--package", &it.name, "--bin", it.binary_name()]);
    let mut arguments = Vec::from_iter(targets);
    let without_checks = format!("--config=profile.{}.overflow-checks=false", profile.name());
    if solvers.iter().any(|solver| !solver.problem.overflow_checks) {
        arguments.push(&without_checks);
    }
    Build::run(workspace, profile, &arguments)
}

/// Builds one solver, and returns its binary.
pub fn build_solver(workspace: &Workspace, solver: &Solver, profile: Profile) -> Result<PathBuf> {
    Ok(build_solvers(workspace, &[solver], profile)?.remove(0)?.path)
}

/// A package, as it is in the build of one solver.
pub struct Resolved {
    /// The name of the package's library in Rust code, if it has a library.
    pub library: String,
    /// The features that are on.
    pub features: BTreeSet<String>,
}

/// Each package in the build of `solver`, by its name.
pub fn resolve(workspace: &Workspace, solver: &Solver) -> Result<BTreeMap<String, Resolved>> {
    let mut cargo = command(&workspace.root);
    cargo.args(["tree", "--edges=normal", "--prefix=none", "--color=never"]);
    cargo.arg("--format={f} {lib} {p}");
    let tree = cargo.args(["--package", &solver.name]).output().context("cannot run cargo")?;
    ensure!(tree.status.success(), "cargo tree failed: {}", String::from_utf8_lossy(&tree.stderr));
    let package = |line: &str| {
        let mut words = line.split(' ');
        let features = words.next()?.split_terminator(',').map(String::from).collect();
        let library = words.next()?.to_owned();
        Some((words.next()?.to_owned(), Resolved { library, features }))
    };
    Ok(String::from_utf8_lossy(&tree.stdout).lines().filter_map(package).collect())
}

/// Adds the new members to the workspace's `Cargo.lock`.
pub(crate) fn update_lock(root: &Path) -> Result<()> {
    let update = || {
        let mut cargo = command(root);
        cargo.args(["update", "--workspace"]);
        cargo
    };
    offline_if_possible(update).context("cannot update Cargo.lock")
}

/// Writes the lock file of a `manifest` of the tools' own, with versions that suit its Rust.
pub(crate) fn lock_outside_workspace(workspace: &Workspace, manifest: &Path) -> Result<()> {
    offline_if_possible(|| {
        let mut cargo = command(&workspace.root);
        cargo.args(["generate-lockfile", "--manifest-path"]).arg(manifest);
        cargo.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        cargo
    })
}

/// Runs the command that `cargo` creates offline. Only if that fails does it use the network.
fn offline_if_possible(cargo: impl Fn() -> Command) -> Result<()> {
    succeed(cargo().arg("--offline")).or_else(|_| succeed(&mut cargo())).map(drop)
}

/// A `cargo` command that runs in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
}
