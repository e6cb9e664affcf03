//! The crates that a solver takes from its judge, built here so that `rustc` can find them.

use super::graph::Graph;
use crate::cargo::{Build, Profile};
use crate::sites::Site;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, Dependency};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The dependencies that the judge is known to offer, and those listed under `judge-crates`.
#[derive(Default)]
pub struct SuppliedCrates {
    /// The name in Rust code and the version that was built, by the name of the package.
    needed: BTreeMap<String, (String, Version)>,
    /// What `rustc` needs to use them.
    pub flags: Vec<String>,
    /// When each was built, which tells a later build at the same path from this one.
    pub(crate) built_at: String,
}

impl SuppliedCrates {
    /// Builds them with Cargo, if there are any: for `other_rustc`, or else for the usual compiler.
    pub fn build(
        workspace: &Workspace,
        solver: &Solver,
        other_rustc: Option<&Path>,
    ) -> Result<Self> {
        let mut crates = SuppliedCrates::default();
        let may_have_any =
            !solver.problem.judge_crates.is_empty() || !solver.site.crates.is_empty();
        let supplied =
            if may_have_any { Graph::of(workspace, solver)?.supplied } else { Vec::new() };
        if supplied.is_empty() {
            return Ok(crates);
        }
        let mut arguments = vec![format!("--package={}", solver.name)];
        if let Some(rustc) = other_rustc {
            // In a folder of their own, they replace nothing that the usual compiler built.
            let folder = workspace.cache.join("other-rust");
            arguments.push(format!("--target-dir={}", folder.display()));
            arguments.push(format!("--config=build.rustc={rustc:?}"));
        }
        let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
        let build = Build::run(workspace, Profile::Verdict, &arguments)?;
        for dependency in supplied {
            let name = &dependency.name;
            let built =
                build.artifacts.iter().find_map(|it| Some((it, version_for(dependency, it)?)));
            let (built, version) =
                built.with_context(|| format!("{name} did not build\n{}", build.messages))?;
            // The code and the metadata may be in two files.
            let flag = |file| format!("--extern={}={file}", built.target.name);
            crates.flags.extend(built.filenames.iter().map(flag));
            crates.built_at += &format!("{:?}", built.filenames[0].metadata()?.modified()?);
            crates.needed.insert(name.clone(), (built.target.name.clone(), version));
        }
        // Their own dependencies may each be in another folder.
        let files = build.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.flat_map(|file| file.parent()).collect();
        crates.flags.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        Ok(crates)
    }

    /// Why the judge `site` would not build `code` with these very crates, if that is known.
    pub fn mismatch(&self, solver: &Solver, code: &str, site: &Site) -> Option<String> {
        let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_used = |name: &&String| words.contains(self.needed[*name].0.as_str());
        let (offered, others): (Vec<_>, Vec<_>) =
            self.needed.keys().partition(|name| site.crates.contains_key(*name));
        let lacking = others.into_iter().filter(is_used).join(", ");
        if site.is_known() && !lacking.is_empty() {
            return Some(format!("{} lacks {lacking}", site.name));
        }
        // Those that are not used yet are named too, so that one command mends all.
        let is_wrong = |name: &&String| site.crates[*name] != self.needed[*name].1;
        let wrong = Vec::from_iter(offered.into_iter().filter(is_wrong));
        let compared =
            |name: &&String| format!("{name} {}, not {}", site.crates[*name], self.needed[*name].1);
        let versions = wrong.iter().map(compared).join("; ");
        let pins = wrong.iter().map(|name| format!("{name}@={}", site.crates[*name])).join(" ");
        let command = format!("cargo add -p {} {pins}", solver.name);
        wrong
            .iter()
            .any(is_used)
            .then(|| format!("{} has other versions ({versions}): {command}", site.name))
    }
}

/// The version of `artifact`, if it is the library that `dependency` asks for. An id ends in
/// `#NAME@VERSION`, or in `/NAME#VERSION` where the folder has that name.
fn version_for(dependency: &Dependency, artifact: &Artifact) -> Option<Version> {
    let mut parts = artifact.package_id.repr.rsplit(['@', '#', '/']);
    let version = parts.next()?.parse().ok()?;
    let is_it = parts.next()? == dependency.name && dependency.req.matches(&version);
    (is_it && !artifact.target.is_custom_build()).then_some(version)
}
