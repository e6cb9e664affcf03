//! The crates that a solver takes from its judge, built here so that `rustc` can find them.

use super::graph::Graph;
use crate::cargo::{Build, Profile};
use crate::sites::Site;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result};
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Artifact, Dependency};
use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

/// The dependencies that a solver lists under `judge-crates`.
#[derive(Default)]
pub struct SuppliedCrates {
    /// The name in Rust code and the version that will do, by the name of the package.
    needed: BTreeMap<String, (String, VersionReq)>,
    flags: Vec<String>,
    /// When each was built, which tells a later build at the same path from this one.
    pub(crate) built_at: Vec<SystemTime>,
}

impl SuppliedCrates {
    /// Builds them with Cargo, if there are any.
    pub fn build(workspace: &Workspace, solver: &Solver) -> Result<Self> {
        let mut crates = SuppliedCrates::default();
        if solver.problem.judge_crates.is_empty() {
            return Ok(crates);
        }
        let build = Build::run(workspace, Profile::Release, &["--package", &solver.name])?;
        for dependency in Graph::of(workspace, solver)?.supplied {
            let name = &dependency.name;
            let built = build.artifacts.iter().find(|artifact| is_library_of(artifact, dependency));
            let built =
                built.with_context(|| format!("{name} did not build\n{}", build.messages))?;
            // The code and the metadata may be in two files.
            let flag = |file| format!("--extern={}={file}", built.target.name);
            crates.flags.extend(built.filenames.iter().map(flag));
            crates.built_at.push(built.filenames[0].metadata()?.modified()?);
            crates.needed.insert(name.clone(), (built.target.name.clone(), dependency.req.clone()));
        }
        // Their own dependencies may each be in another folder.
        let files = build.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.flat_map(|file| file.parent()).collect();
        crates.flags.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        Ok(crates)
    }

    /// What `rustc` needs to use them.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    /// Those that `code` names, and that a known `site` does not offer in a version that will do.
    pub fn lacking(&self, code: &str, site: &Site) -> Vec<String> {
        if !site.is_known() {
            return Vec::new();
        }
        let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let used = self.needed.iter().filter(|(_, (library, _))| words.contains(library.as_str()));
        let lack =
            |(name, (_, wanted)): (&String, &(String, VersionReq))| match site.crates.get(name) {
                Some(version) if wanted.matches(version) => None,
                Some(version) => Some(format!("{name} {wanted} (has {version})")),
                None => Some(name.clone()),
            };
        used.filter_map(lack).collect()
    }
}

/// An id ends in `#NAME@VERSION`, or in `/NAME#VERSION` where the folder has that name.
fn is_library_of(artifact: &Artifact, dependency: &Dependency) -> bool {
    let mut parts = artifact.package_id.repr.rsplit(['@', '#', '/']);
    let version = parts.next().and_then(|version| version.parse().ok());
    let is_it = parts.next() == Some(&dependency.name)
        && version.is_some_and(|v| dependency.req.matches(&v));
    is_it && !artifact.target.is_custom_build()
}
