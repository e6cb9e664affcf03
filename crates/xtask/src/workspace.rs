//! The solvers, as their manifests describe them.

use anyhow::{Result, bail, ensure};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package};
use judge::terminal::{say, warn};
use judge::{Problem, Report, Rules, Status, Verdict};
use std::path::{Path, PathBuf};

/// A package that solves one problem.
#[derive(Debug)]
pub struct Solver {
    /// The name of the package, of its binary and of its fixture folder.
    pub name: String,
    /// What it solves.
    pub problem: Problem,
    /// Its manifest, as Cargo reads it.
    pub package: Package,
    /// The folder of its crate.
    pub folder: PathBuf,
    /// Its fixture folder.
    pub fixtures: PathBuf,
}

/// The Cargo workspace that the tools work on.
pub struct Workspace {
    /// The folder of the top `Cargo.toml`.
    pub root: PathBuf,
    /// Where the user stands, which paths that name a solver start from.
    pub called_from: PathBuf,
    /// The tools' own folder, among Cargo's output so that `cargo clean` removes it.
    pub cache: PathBuf,
    /// The folders that hold builds and cases, and so no source.
    data_folders: Vec<PathBuf>,
    /// Every member.
    pub packages: Vec<Package>,
    /// The members that are solvers, by name.
    pub solvers: Vec<Solver>,
    /// The solvers whose table cannot be read, with the reason.
    pub unreadable: Vec<(Package, String)>,
}

impl Workspace {
    /// Loads the workspace that `folder` is in.
    pub fn load(folder: &Path) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let root = PathBuf::from(metadata.workspace_root);
        let mut solvers = Vec::new();
        let mut unreadable = Vec::new();
        for package in metadata.packages.iter().filter(|package| is_solver(package)).cloned() {
            let name = package.name.to_string();
            let folder = PathBuf::from(package.manifest_path.with_file_name(""));
            let fixtures = root.join("fixtures").join(&name);
            match Problem::load(&folder) {
                Ok(problem) => solvers.push(Solver { name, problem, package, folder, fixtures }),
                Err(error) => unreadable.push((package, format!("{error:#}").trim_end().into())),
            }
        }
        solvers.sort_by(|a, b| a.name.cmp(&b.name));
        let target = PathBuf::from(metadata.target_directory);
        let mut data_folders = vec![target.clone(), root.join("target"), root.join("fixtures")];
        data_folders.extend(metadata.build_directory.map(PathBuf::from));
        Ok(Workspace {
            root,
            called_from: folder.into(),
            cache: target.join("tools"),
            data_folders,
            packages: metadata.packages,
            solvers,
            unreadable,
        })
    }

    /// The solver that `name` stands for, with a warning for each idle key in its manifest.
    pub fn select_one(&self, name: &str) -> Result<&Solver> {
        Ok(self.select(Some(name))?[0])
    }

    /// The solver that `name` stands for, or all that can be read, likewise.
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

    /// A report on each solver that [`select`](Self::select) leaves out of a run on all of them.
    pub fn left_out(&self, name: Option<&str>) -> Vec<Report> {
        let unreadable = self.unreadable.iter().filter(|_| name.is_none());
        unreadable
            .map(|(package, reason)| Report::without_run(&package.name, Verdict::Unchecked, reason))
            .collect()
    }

    /// Prints those reports, and gives the status that they call for.
    pub fn report_left_out(&self, name: Option<&str>) -> Result<Status> {
        let reports = self.left_out(name);
        reports.iter().try_for_each(say)?;
        Ok(if reports.is_empty() { Status::Passed } else { Status::Unchecked })
    }

    /// How `solver` is judged. This builds its checker and its interactor.
    pub fn rules(&self, solver: &Solver) -> Result<Rules> {
        Rules::new(&solver.problem, &solver.folder, &self.cache)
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

    /// Whether `solver`, or a member that it depends on, declares Cargo features.
    pub fn uses_features(&self, solver: &Solver) -> bool {
        self.members_of(&solver.name).iter().any(|member| !member.features.is_empty())
    }

    /// Whether `path` is neither hidden, nor an editor's backup, nor a folder of builds or cases.
    pub fn may_hold_source(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.')
            && !name.ends_with('~')
            && self.data_folders.iter().all(|it| it != path)
    }

    /// Whether `Cargo.lock` has a package that Cargo could confuse with `name`.
    pub fn is_locked(&self, name: &str) -> bool {
        let plain = |text: &str| text.replace('_', "-").to_lowercase();
        let lock = std::fs::read_to_string(self.root.join("Cargo.lock")).unwrap_or_default();
        plain(&lock).lines().any(|line| line == format!("name = {:?}", plain(name)))
    }

    /// `path` as a user at the root would type it.
    pub fn relative<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }
}

/// Whether `package` has a `[package.metadata.judge]` table.
pub fn is_solver(package: &Package) -> bool {
    package.metadata.get("judge").is_some()
}

/// The source of the reference of the solver called `name`, from the workspace's root.
pub fn reference_path(name: &str) -> String {
    format!("crates/reference/src/bin/{name}-reference.rs")
}
