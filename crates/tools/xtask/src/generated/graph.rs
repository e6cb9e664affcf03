//! The crates that go into one solver's bundle, as Cargo describes them.

use super::state;
use crate::cargo::{self, Resolved};
use crate::sites::series;
use crate::workspace::{Solver, Workspace, io_features, is_io_library};
use anyhow::{Context, Result, bail, ensure};
use bundler::{Bundle, Crate};
use cargo_metadata::{Dependency, DependencyKind, Edition, Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The solver's binary, or a library.
pub struct Member<'a> {
    pub package: &'a Package,
    pub edition: Edition,
    /// The description of the crate for the bundler.
    pub input: Crate,
}

pub struct Graph<'a> {
    workspace: &'a Workspace,
    solver: &'a Solver,
    /// The solver, and then each library before those that it uses. The I/O library is last.
    pub members: Vec<Member<'a>>,
    /// The dependencies that the judge supplies.
    pub supplied: Vec<&'a Dependency>,
    /// What Cargo says of the solver's build. It is asked only if features are involved, or a
    /// crate that is neither a member nor the judge's.
    resolved: Option<BTreeMap<String, Resolved>>,
}

impl<'a> Graph<'a> {
    pub fn of(workspace: &'a Workspace, solver: &'a Solver) -> Result<Self> {
        let package = &solver.package;
        let is_main = |target: &&Target| target.is_bin() && target.name == solver.binary_name();
        let target =
            package.targets.iter().find(is_main).context("it has no binary of its own name")?;
        if let Some(script) = package.targets.iter().find(|target| target.is_custom_build()) {
            let path = workspace.relative(script.src_path.as_ref());
            bail!("{path}:1: a judge cannot run a build script");
        }
        let mut dependencies = workspace.members_of(&solver.name).into_iter().flat_map(needed_by);
        let is_simple = !workspace.uses_features(solver)
            && dependencies
                .all(|it| workspace.member_for(it).is_some() || solver.takes_from_judge(&it.name));
        let resolved = (!is_simple).then(|| cargo::resolve(workspace, solver)).transpose()?;
        let mut graph =
            Graph { workspace, solver, members: Vec::new(), supplied: Vec::new(), resolved };
        let mut main = graph.describe(package, target, 0)?;
        if let Some(library) = library_of(package) {
            let own = graph.add_library(package, library, 0)?;
            main.input.dependencies.insert(crate_name(&library.name), own);
        }
        graph.members.push(main);
        graph.members.reverse();
        graph.members.sort_by_key(|member| member.input.is_io);
        Ok(graph)
    }

    /// Bundles the solver into the text of `submit.rs`, and adds each file that it reads to
    /// `files`.
    pub fn bundle(&self, files: &mut Vec<PathBuf>) -> Result<Bundle> {
        let mut read_file = |path: &Path| {
            files.push(self.workspace.root.join(path));
            std::fs::read_to_string(self.workspace.root.join(path))
        };
        let Solver { problem, site, .. } = self.solver;
        let most_bytes = site.safe_source_bytes().saturating_sub(state::heading(problem, "").len());
        let crates = Vec::from_iter(self.members.iter().map(|it| it.input.clone()));
        let mut bundle = bundler::bundle(&crates[0], &crates[1..], most_bytes, &mut read_file)?;
        let heading = state::heading(problem, &bundle.program.text);
        bundle.program = bundle.program.between(&heading, "");
        Ok(bundle)
    }

    /// If a library in `bundle` has a dependency that cannot be bundled, the reason for the first
    /// such dependency.
    pub fn missing_dependency(&self, bundle: &Bundle) -> Option<&String> {
        let kept = self.members.iter().filter(|it| bundle.kept_libraries.contains(&it.input.name));
        kept.flat_map(|it| it.input.dependencies.values()).find_map(|it| match it {
            bundler::Dependency::Unavailable(reason) => Some(reason),
            bundler::Dependency::Bundled(_) => None,
        })
    }

    /// The lints that the manifest of `package` allows, or that of the workspace.
    fn allowed_lints(&self, package: &Package) -> Result<BTreeSet<String>> {
        let mut lints = BTreeSet::new();
        for path in [package.manifest_path.clone().into(), self.workspace.root.join("Cargo.toml")] {
            let manifest: serde_json::Value =
                toml_edit::de::from_str(&std::fs::read_to_string(path)?)?;
            let tables =
                [&manifest, &manifest["workspace"]].map(|it| it["lints"]["rust"].as_object());
            let allowed = tables.into_iter().flatten().flatten().filter(|(name, setting)| {
                let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
                is_name && (*setting == "allow" || setting["level"] == "allow")
            });
            lints.extend(allowed.map(|(name, _)| crate_name(name)));
        }
        Ok(lints)
    }

    /// Describes `target`, after adding all that it depends on.
    fn describe(
        &mut self,
        package: &'a Package,
        target: &Target,
        depth: usize,
    ) -> Result<Member<'a>> {
        ensure!(depth <= self.workspace.packages.len(), "{} depends on itself", package.name);
        let root = &self.workspace.root;
        let from_root = |path: &Path| PathBuf::from(path.strip_prefix(root).unwrap_or(path));
        let mut input = Crate {
            name: crate_name(&target.name),
            root: from_root(target.src_path.as_ref()),
            is_edition_2015: target.edition == Edition::E2015,
            features: self
                .resolved(&package.name)
                .map(|it| it.features.clone())
                .unwrap_or_default(),
            allowed_lints: self.allowed_lints(package)?,
            ..Crate::default()
        };
        if is_io_library(package) && !target.is_bin() {
            input.features = io_features(package, self.solver.problem.tuned_io)?;
            input.is_io = true;
        }
        for dependency in needed_by(package) {
            let resolved = self.resolved(&dependency.name);
            if dependency.optional && resolved.is_none() {
                continue;
            }
            let member = self.workspace.member_for(dependency);
            let library = member.and_then(|member| Some((member, library_of(member)?)));
            let name = library.map(|(_, library)| &library.name).or(resolved.map(|it| &it.library));
            let name = crate_name(dependency.rename.as_ref().or(name).unwrap_or(&dependency.name));
            let is_supplied = self.solver.problem.judge_crates.contains(&dependency.name)
                || member.is_none() && self.solver.site.crates.contains_key(&dependency.name);
            let found = match library {
                _ if is_supplied && dependency.rename.is_none() => {
                    match self.supply(package, dependency) {
                        Some(conflict) => bundler::Dependency::Unavailable(conflict),
                        None => continue,
                    }
                }
                Some((member, library)) if !is_supplied => {
                    self.add_library(member, library, depth)?
                }
                _ => bundler::Dependency::Unavailable(why_not(package, dependency, is_supplied)),
            };
            input.dependencies.insert(name, found);
        }
        Ok(Member { package, edition: target.edition, input })
    }

    /// Records that the judge supplies `dependency`. The file gets one version of it: the solver's,
    /// or else the first that a library asked for. Returns an error message if `package` needs an
    /// incompatible version.
    fn supply(&mut self, package: &Package, dependency: &'a Dependency) -> Option<String> {
        let known = Vec::from_iter(needed_by(&self.solver.package).chain(self.supplied.clone()));
        let chosen = known.into_iter().find(|it| it.name == dependency.name).unwrap_or(dependency);
        if self.supplied.iter().all(|it| it.name != chosen.name) {
            self.supplied.push(chosen);
        }
        let differs = series(&chosen.req).zip(series(&dependency.req)).is_some_and(|(a, b)| a != b);
        let Dependency { name, req, .. } = dependency;
        differs.then(|| {
            format!(
                "{} needs {name} {req}, and the file gets {}: give them one version",
                package.name, chosen.req
            )
        })
    }

    fn resolved(&self, package: &str) -> Option<&Resolved> {
        self.resolved.as_ref()?.get(package)
    }

    /// Adds `library` once, after its dependencies, unless it cannot be bundled.
    fn add_library(
        &mut self,
        package: &'a Package,
        library: &Target,
        depth: usize,
    ) -> Result<bundler::Dependency> {
        let (owner, name) = (&package.name, crate_name(&library.name));
        let unavailable = |reason| Ok(bundler::Dependency::Unavailable(reason));
        let needs_cargo = |target: &&Target| target.is_custom_build() || target.is_proc_macro();
        if let Some(target) = package.targets.iter().find(needs_cargo) {
            let kind = &target.kind[0];
            return unavailable(format!("{owner} has a {kind} target, which a judge cannot build"));
        }
        match self.members.iter().find(|other| other.input.name == name).map(|it| &it.package.name)
        {
            Some(other) if other != owner => {
                return unavailable(format!(
                    "{other} and {owner} both have a library called {name}"
                ));
            }
            Some(_) => {}
            None => {
                let member = self.describe(package, library, depth + 1)?;
                self.members.push(member);
            }
        }
        Ok(bundler::Dependency::Bundled(name))
    }
}

/// Why `package` cannot have `dependency` in a bundle, and what to do.
fn why_not(package: &Package, dependency: &Dependency, is_supplied: bool) -> String {
    let (name, other) = (&package.name, &dependency.name);
    if is_supplied {
        return format!("{name} renames {other}, and a judge will not");
    }
    let advice = match dependency.path {
        Some(_) => "make it a member, which is in crates/, has no [workspace] table of its own, \
                    and is not under `exclude` in the top Cargo.toml"
            .into(),
        None => format!(
            "if your judge offers it, add judge-crates = [{other:?}] under \
             [package.metadata.judge]; otherwise copy it into crates/"
        ),
    };
    format!("{name} depends on {other}, from outside the workspace: {advice}")
}

fn needed_by(package: &Package) -> impl Iterator<Item = &Dependency> {
    package.dependencies.iter().filter(|dependency| dependency.kind == DependencyKind::Normal)
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|it| it.is_lib() || it.is_rlib() || it.is_proc_macro())
}

fn crate_name(name: &str) -> String {
    name.replace('-', "_")
}
