//! The crates that go into one solver's bundle.

use super::cfg::Features;
use crate::cargo;
use crate::workspace::{Solver, Workspace, is_solver};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Dependency, DependencyKind, Package, Target};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The solver's binary, or a library.
pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    /// The name of each library that it depends on, by the name that it knows it by.
    pub known: BTreeMap<String, String>,
    pub features: Features,
}

impl Crate<'_> {
    /// Its name in Rust code.
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    /// The root file of its plain twin. Having one makes it the I/O library.
    pub fn twin(&self) -> Option<PathBuf> {
        let path = self.package.metadata.get("bundle")?.get("twin")?.as_str()?;
        (!self.target.is_bin()).then(|| self.package.manifest_path.with_file_name(path).into())
    }

    /// Whether it is a solver's own algorithm, which people will want to read.
    pub fn is_algorithm(&self) -> bool {
        is_solver(self.package)
    }
}

pub struct Graph<'a> {
    pub solver: &'a Solver,
    pub main: Crate<'a>,
    /// Each before those that it uses, so that the file reads from the top. The I/O is last.
    pub libraries: Vec<Crate<'a>>,
    /// The dependencies that the judge supplies.
    pub supplied: Vec<&'a Dependency>,
    /// The features of each package in the solver's build, unless none of its own has any.
    features: Option<BTreeMap<String, Features>>,
}

impl<'a> Graph<'a> {
    pub fn of(workspace: &'a Workspace, solver: &'a Solver) -> Result<Self> {
        let package = &solver.package;
        let is_main = |target: &&Target| target.is_bin() && target.name == solver.name;
        let target =
            package.targets.iter().find(is_main).context("it has no binary of its own name")?;
        let features = cargo::features(workspace, solver)?;
        let main = Crate { package, target, known: BTreeMap::new(), features: Features::new() };
        let mut graph =
            Graph { solver, main, libraries: Vec::new(), supplied: Vec::new(), features };
        graph.main.features = graph.features_of(package);
        graph.main.known = graph.add_dependencies(workspace, package, 0)?;
        if library_of(package).is_some() {
            let name = graph.add_library(workspace, package, 0)?;
            graph.main.known.insert(name.clone(), name);
        }
        graph.libraries.reverse();
        graph.libraries.sort_by_key(|library| library.twin().is_some());
        Ok(graph)
    }

    pub fn all(&self) -> impl Iterator<Item = &Crate<'a>> {
        std::iter::once(&self.main).chain(&self.libraries)
    }

    fn features_of(&self, package: &Package) -> Features {
        let known = self.features.as_ref().and_then(|all| all.get(package.name.as_str()));
        known.cloned().unwrap_or_default()
    }

    /// Adds all that `package` depends on, and returns the names by which it knows them.
    fn add_dependencies(
        &mut self,
        workspace: &'a Workspace,
        package: &'a Package,
        depth: usize,
    ) -> Result<BTreeMap<String, String>> {
        let name = &package.name;
        ensure!(depth <= workspace.packages.len(), "{name} depends on itself");
        let needs_cargo = |target: &&Target| target.is_custom_build() || target.is_proc_macro();
        if let Some(target) = package.targets.iter().find(needs_cargo) {
            bail!("{name} has a {} target, which a judge cannot build", target.kind[0]);
        }
        let mut known = BTreeMap::new();
        for dependency in package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal) {
            let other = &dependency.name;
            if dependency.optional
                && self.features.as_ref().is_some_and(|built| !built.contains_key(other))
            {
                continue;
            }
            if self.solver.problem.judge_crates.contains(other) {
                ensure!(
                    dependency.rename.is_none(),
                    "{name} renames {other}, and a judge will not"
                );
                self.supplied.push(dependency);
                continue;
            }
            let member = workspace.member_for(dependency).with_context(|| {
                let advice = match dependency.path {
                    Some(_) => "move it into crates/".into(),
                    None => format!(
                        "if your judge offers it, add judge-crates = [{other:?}] under \
                         [package.metadata.judge]; otherwise copy it into crates/"
                    ),
                };
                format!("{name} depends on {other}, from outside the workspace: {advice}")
            })?;
            let library = self.add_library(workspace, member, depth)?;
            known.insert(dependency.rename.as_ref().unwrap_or(&library).replace('-', "_"), library);
        }
        Ok(known)
    }

    /// Adds the library of `package` once, after its dependencies, and returns its name.
    fn add_library(
        &mut self,
        workspace: &'a Workspace,
        package: &'a Package,
        depth: usize,
    ) -> Result<String> {
        let owner = &package.name;
        let target = library_of(package).with_context(|| format!("{owner} has no library"))?;
        let features = self.features_of(package);
        let mut library = Crate { package, target, known: BTreeMap::new(), features };
        let name = library.name();
        if let Some(other) = self.libraries.iter().find(|other| other.name() == name) {
            let other = &other.package.name;
            ensure!(other == owner, "{other} and {owner} both have a library called {name}");
        } else {
            library.known = self.add_dependencies(workspace, package, depth + 1)?;
            self.libraries.push(library);
        }
        Ok(name)
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    package
        .targets
        .iter()
        .find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
}
