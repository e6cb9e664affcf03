//! The solvers, as their manifests describe them.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package};
use judge::terminal::warn;
use judge::{Problem, Rules};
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
    /// Cargo's build folder.
    pub target: PathBuf,
    /// Every member.
    pub packages: Vec<Package>,
    /// The members that are solvers, by name.
    pub solvers: Vec<Solver>,
}

impl Workspace {
    /// Loads the workspace that `folder` is in.
    pub fn load(folder: &Path) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let (root, target) =
            (PathBuf::from(metadata.workspace_root), metadata.target_directory.into());
        let mut solvers = Vec::new();
        for package in metadata.packages.iter().filter(|package| is_solver(package)) {
            let folder = PathBuf::from(package.manifest_path.with_file_name(""));
            let (name, problem) = (package.name.to_string(), Problem::load(&folder)?);
            let fixtures = root.join("fixtures").join(&name);
            solvers.push(Solver { name, problem, package: package.clone(), folder, fixtures });
        }
        solvers.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Workspace { root, target, packages: metadata.packages, solvers })
    }

    /// The solver called `name`, with a warning for each idle key in its manifest.
    pub fn select_one(&self, name: &str) -> Result<&Solver> {
        Ok(self.select(Some(name))?[0])
    }

    /// The solver called `name`, or all of them, likewise. The error lists the real names.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&Solver>> {
        ensure!(!self.solvers.is_empty(), "no package has a [package.metadata.judge] table");
        let is_wanted = |solver: &&Solver| name.is_none_or(|name| solver.name == name);
        let solvers: Vec<_> = self.solvers.iter().filter(is_wanted).collect();
        solvers.first().with_context(|| {
            let names: Vec<_> = self.solvers.iter().map(|solver| solver.name.as_str()).collect();
            let name = name.unwrap_or_default();
            format!("there is no solver {name:?}; the solvers are {}", names.join(", "))
        })?;
        for solver in &solvers {
            solver
                .problem
                .warnings()
                .iter()
                .for_each(|text| warn(format!("{}: {text}", solver.name)));
        }
        Ok(solvers)
    }

    /// How `solver` is judged. This builds its checker and its interactor.
    pub fn rules(&self, solver: &Solver) -> Result<Rules> {
        Rules::new(&solver.problem, &solver.folder, &self.target)
    }

    /// The member that `dependency` refers to, if it is one.
    pub fn member_for(&self, dependency: &Dependency) -> Option<&Package> {
        let path = dependency.path.as_deref();
        self.packages.iter().find(|member| member.manifest_path.parent() == path)
    }

    /// Whether `solver`, or a member that it depends on, declares Cargo features.
    pub fn uses_features(&self, solver: &Solver) -> bool {
        let mut members = vec![&solver.package];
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
        members.iter().any(|member| !member.features.is_empty())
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
