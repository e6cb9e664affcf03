//! The solvers, as their manifests describe them.

mod judge_crates;
pub(crate) mod naming;

use crate::sites::{self, Site};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package};
use judge::terminal::{say, warn};
use judge::{FileKind, Problem, Report, Rules, Status, Suite, Verdict};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A package that solves one problem.
pub struct Solver {
    /// The name of the package and of its fixture folder.
    pub name: String,
    /// The `[package.metadata.judge]` table.
    pub problem: Problem,
    /// The manifest, as Cargo reads it.
    pub package: Package,
    /// The folder of the crate.
    pub folder: PathBuf,
    /// `fixtures/NAME`, which need not exist.
    pub fixtures: PathBuf,
    /// The online judge that the key `judge` names, or else the one that the link belongs to.
    pub(crate) site: Site,
}

impl Solver {
    /// The name of the solver's binary. If the package has several, it is the one with the
    /// package's name.
    pub fn binary_name(&self) -> &str {
        let binaries: Vec<_> = self.package.targets.iter().filter(|it| it.is_bin()).collect();
        if let [only] = binaries[..] { &only.name } else { &self.name }
    }

    /// The path of the solver's `submit.rs` or `short.rs`.
    pub fn file(&self, kind: FileKind) -> PathBuf {
        self.folder.join(kind.name())
    }

    fn load(root: &Path, package: &Package) -> Result<Self> {
        let (name, package) = (package.name.to_string(), package.clone());
        let folder = PathBuf::from(package.manifest_path.with_file_name(""));
        let problem = Problem::load(&folder)?;
        let named = problem.judge.as_deref().map(sites::named).transpose()?;
        let known = named.or(sites::of_link(&problem.link));
        let site = known.cloned().unwrap_or_else(|| Site::unknown(package.edition));
        let fixtures = root.join("fixtures").join(&name);
        Ok(Solver { name, problem, package, folder, fixtures, site })
    }
}

/// The Cargo workspace that the tools work on.
pub struct Workspace {
    /// The folder of the top `Cargo.toml`.
    pub root: PathBuf,
    /// The folder in which the user ran `just`. A path that names a solver is relative to it.
    pub called_from: PathBuf,
    /// Where Cargo puts what it builds.
    pub target: PathBuf,
    /// The tools' own folder, among Cargo's output so that `cargo clean` removes it.
    pub cache: PathBuf,
    /// When loading began. A file that changed after this time was saved during the run.
    pub loaded_at: SystemTime,
    /// All members of the workspace, including the libraries and the tools.
    pub packages: Vec<Package>,
    /// The members that are solvers, sorted by name.
    pub solvers: Vec<Solver>,
    /// The solvers whose table cannot be read, with the reason.
    pub unreadable: Vec<(Package, String)>,
}

impl Workspace {
    /// Loads the workspace that `folder` is in.
    pub fn load(folder: &Path) -> Result<Self> {
        let loaded_at = SystemTime::now();
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let root = PathBuf::from(metadata.workspace_root);
        let mut solvers = Vec::new();
        let mut unreadable = Vec::new();
        for package in metadata.packages.iter().filter(|package| is_solver(package)).cloned() {
            match ensure_own_binaries(&package, &metadata.packages)
                .and_then(|()| Solver::load(&root, &package))
            {
                Ok(solver) => solvers.push(solver),
                Err(error) => unreadable.push((package, format!("{error:#}").trim_end().into())),
            }
        }
        solvers.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Workspace {
            root,
            loaded_at,
            called_from: folder.into(),
            cache: metadata.target_directory.join("tools").into(),
            target: metadata.target_directory.into(),
            packages: metadata.packages,
            solvers,
            unreadable,
        })
    }

    /// The solver that `name` stands for. It prints a warning for each key in the manifest that has
    /// no effect.
    pub fn select_one(&self, name: &str) -> Result<&Solver> {
        Ok(self.select(Some(name))?[0])
    }

    /// The solver that `name` stands for, or else the one that was edited last.
    pub fn select_or_latest(&self, name: Option<&str>) -> Result<&Solver> {
        self.select_one(name.map_or_else(|| self.latest(), Ok)?)
    }

    /// The solver that `name` stands for, or else all solvers whose manifest can be read. It prints
    /// a warning for each key that has no effect.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&Solver>> {
        let has_solvers = self.packages.iter().any(is_solver);
        ensure!(has_solvers, "no package has a [package.metadata.judge] table");
        let name = name.map(|name| self.full_name(name)).transpose()?;
        if let Some((_, reason)) =
            self.unreadable.iter().find(|(it, _)| Some(it.name.as_str()) == name)
        {
            bail!("{reason}");
        }
        let is_wanted = |solver: &&Solver| name.is_none_or(|name| solver.name == name);
        let solvers: Vec<_> = self.solvers.iter().filter(is_wanted).collect();
        for solver in &solvers {
            for text in solver.problem.warnings() {
                warn(format!("{}: {text}", solver.name));
            }
        }
        Ok(solvers)
    }

    /// In a run on all solvers, a report on each solver whose manifest cannot be read.
    pub fn left_out(&self, name: Option<&str>) -> Vec<Report> {
        let unreadable = if name.is_none() { &self.unreadable[..] } else { &[] };
        unreadable
            .iter()
            .map(|(package, reason)| Report::without_run(&package.name, Verdict::Unchecked, reason))
            .collect()
    }

    /// Prints the reports of [`left_out`](Self::left_out), and returns their status.
    pub fn report_left_out(&self, name: Option<&str>) -> Result<Status> {
        let reports = self.left_out(name);
        reports.iter().try_for_each(say)?;
        Ok(Status::of(&reports))
    }

    /// The cases of `solver`, and how they are judged. This builds its checker and its interactor.
    pub fn suite(&self, solver: &Solver) -> Result<Suite> {
        let rules = Rules::new(&solver.problem, &solver.folder, &self.cache)?;
        Suite::new(&solver.name, rules, &solver.fixtures)
    }

    /// The member that `dependency` refers to, if it is one.
    pub fn member_for(&self, dependency: &Dependency) -> Option<&Package> {
        let path = dependency.path.as_deref();
        self.packages.iter().find(|member| member.manifest_path.parent() == path)
    }

    /// The member called `name`, if there is one, and all the members that it is built from.
    pub fn members_of(&self, name: &str) -> Vec<&Package> {
        let mut members: Vec<_> = self.packages.iter().filter(|it| it.name == name).collect();
        for index in 0.. {
            let Some(&member) = members.get(index) else { break };
            let dependencies =
                member.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
            for library in dependencies.filter_map(|dependency| self.member_for(dependency)) {
                if members.iter().all(|known| known.id != library.id) {
                    members.push(library);
                }
            }
        }
        members
    }

    /// Whether `solver`, or a member that it depends on, declares Cargo features. Those of io-fast
    /// do not count, since they change no answer.
    pub fn uses_features(&self, solver: &Solver) -> bool {
        let members = self.members_of(&solver.name);
        members.iter().any(|member| !member.features.is_empty() && !is_io_library(member))
    }

    /// The path at which `solver` may have a file in `crates/reference`, relative to the workspace
    /// root. The file has the solver's name, or that name in kebab case.
    pub fn reference_path(&self, solver: &str) -> String {
        let [exact, kebab] = [solver, &kebab_case(solver)]
            .map(|name| format!("crates/reference/src/bin/{name}-reference.rs"));
        if self.root.join(&exact).exists() { exact } else { kebab }
    }

    /// Whether `Cargo.lock` has a package that Cargo could confuse with `name`.
    pub fn is_locked(&self, name: &str) -> bool {
        let lock = std::fs::read_to_string(self.root.join("Cargo.lock")).unwrap_or_default();
        let mut names = lock.lines().filter_map(|line| line.strip_prefix("name = "));
        names.any(|locked| kebab_case(locked.trim_matches('"')) == kebab_case(name))
    }

    /// `path` as a user at the root would type it.
    pub fn relative<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }
}

/// Fails if another package has a binary of the same name. Cargo puts all binaries in one folder,
/// where the two would overwrite each other.
fn ensure_own_binaries(package: &Package, all: &[Package]) -> Result<()> {
    // Some file systems ignore letter case.
    let binaries = |package: &Package| {
        Vec::from_iter(
            package.targets.iter().filter(|it| it.is_bin()).map(|it| it.name.to_lowercase()),
        )
    };
    let own = binaries(package);
    for other in all.iter().filter(|other| other.id != package.id) {
        if let Some(name) = binaries(other).iter().find(|name| own.contains(name)) {
            bail!(
                "{} and {} both have a binary called {name}: rename one under [[bin]] in its Cargo.toml",
                package.name,
                other.name
            );
        }
    }
    Ok(())
}

/// Whether `package` is io-fast, which is recognised by its table `[package.metadata.bundle]`.
pub(crate) fn is_io_library(package: &Package) -> bool {
    package.metadata["bundle"].get("tuned-features").is_some()
}

/// The Cargo features that `io_fast` gets in a bundle. `is_tuned` is the solver's key `tuned-io`.
pub fn io_features(io_fast: &Package, is_tuned: bool) -> Result<BTreeSet<String>> {
    let key = if is_tuned { "tuned-features" } else { "features" };
    serde_json::from_value(io_fast.metadata["bundle"][key].clone()).with_context(|| {
        format!("{} must list its {key} under [package.metadata.bundle]", io_fast.name)
    })
}

fn is_solver(package: &Package) -> bool {
    package.metadata.get("judge").is_some()
}

/// Converts `name` to lower case, with dashes between its words. Cargo warns of a binary that is
/// named otherwise.
pub fn kebab_case(name: &str) -> String {
    let words: Vec<_> = name.split(['_', '-']).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}
