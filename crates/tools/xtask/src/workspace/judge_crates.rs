//! How a solver's dependencies differ from the crates that its judge has.

use super::Solver;
use cargo_metadata::{Dependency, DependencyKind};
use itertools::Itertools;

impl Solver {
    /// Whether the solver's judge is known to have the crate `name`, or the key `judge-crates`
    /// lists it.
    pub(crate) fn takes_from_judge(&self, name: &str) -> bool {
        self.site.crates.contains_key(name) || self.problem.judge_crates.iter().any(|it| it == name)
    }

    /// The judge's versions of this solver's dependencies, if it has any of them. They may explain
    /// why the solver or its file does not build. If the solver asks for an incompatible version or
    /// for other features, the command that mends that follows.
    pub(crate) fn advice_on_crates(&self) -> Option<String> {
        let site = &self.site;
        let is_from_judge = |it: &&Dependency| {
            let is_as_published = it.path.is_none() && it.rename.is_none();
            it.kind == DependencyKind::Normal
                && is_as_published
                && site.crates.contains_key(&it.name)
        };
        let from_judge = self.package.dependencies.iter().filter(is_from_judge).collect_vec();
        let describe = |it: &&Dependency| {
            let features = site.features_of(&it.name).iter().map(|name| format!(" with {name}"));
            format!("{} {}{}", it.name, site.crates[&it.name], features.format(""))
        };
        let versions = format!("{} has {}", site.name, from_judge.iter().map(describe).join(", "));
        let differing = from_judge.iter().copied().filter(|it| self.differs(it)).collect_vec();
        if differing.is_empty() {
            return (!from_judge.is_empty()).then_some(versions);
        }
        Some(format!("{versions}. To build with the same, run:\n    {}", self.mending(&differing)))
    }

    fn differs(&self, dependency: &Dependency) -> bool {
        let Dependency { name, req, features, .. } = dependency;
        !self.site.has_compatible(name, req)
            || self.site.features_of(name).iter().any(|feature| !features.contains(feature))
            || self.has_own_features(dependency)
    }

    /// Whether `dependency` turns on a feature that the judge does not, or the default ones off.
    fn has_own_features(&self, dependency: &Dependency) -> bool {
        let theirs = self.site.features_of(&dependency.name);
        !dependency.uses_default_features
            || dependency.features.iter().any(|it| !theirs.contains(it))
    }

    /// The command that gives `dependencies` the judge's versions and features. It pins no version,
    /// since all solvers share one `Cargo.lock`.
    fn mending(&self, dependencies: &[&Dependency]) -> String {
        let mut command = format!("cargo add -p {}", self.name);
        for Dependency { name, .. } in dependencies {
            let wanted = format!("{name}@{}", self.site.crates[name]);
            command += &format!(" {wanted}");
            // Among several crates, a feature must name its crate exactly as the command does.
            let owner = if dependencies.len() > 1 { format!("{wanted}/") } else { String::new() };
            for feature in self.site.features_of(name) {
                command += &format!(" --features {owner}{feature}");
            }
        }
        // `cargo add` keeps the old features, and fails if the judge's version lacks one of them.
        let to_remove = dependencies.iter().filter(|it| self.has_own_features(it));
        let names = to_remove.map(|it| &it.name).join(" ");
        if names.is_empty() {
            return command;
        }
        format!("cargo remove -p {} {names} && {command}", self.name)
    }
}
