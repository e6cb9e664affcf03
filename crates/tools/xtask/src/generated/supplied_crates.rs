//! The crates that a solver takes from its judge, built here so that `rustc` can find them.
//!
//! They are built from a manifest of the tools' own, in the judge's exact versions and features.
//! All solvers share the workspace's `Cargo.lock`, so a pin there would conflict with the next
//! `cargo add`.

use super::graph::Graph;
use crate::cargo::{self, Build};
use crate::sites::Site;
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Artifact, Dependency};
use itertools::Itertools;
use judge::files::{self, fingerprint};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What `rustc` needs to use the crates of one judge.
#[derive(Default)]
pub struct SuppliedCrates {
    /// The `--extern` and `-L` flags.
    pub flags: Vec<String>,
    /// When each crate was built, which tells a later build at the same path from this one.
    pub(crate) built_at: String,
}

/// The `[dependencies]` table of the tools' manifest.
type Entries = BTreeMap<String, Value>;

impl SuppliedCrates {
    /// Builds the crates that `solver` takes from its own judge, with the usual compiler.
    pub fn of_solver(workspace: &Workspace, solver: &Solver) -> Result<Self> {
        SuppliedCrates::build(workspace, solver, &solver.site, None)
    }

    /// Builds the dependencies of `solver` that `site` offers, if there are any. The compiler is
    /// `own_rustc`, or else the usual one. An unknown judge offers each crate under `judge-crates`,
    /// in the version that the solver asks for.
    pub(crate) fn build(
        workspace: &Workspace,
        solver: &Solver,
        site: &Site,
        own_rustc: Option<&Path>,
    ) -> Result<Self> {
        let mut needed = supplied(workspace, solver)?;
        needed.retain(|dependency| site.offers(&dependency.name));
        let mut crates = SuppliedCrates::default();
        if needed.is_empty() {
            return Ok(crates);
        }
        let entry = |it: &&Dependency| pinned(site, &it.name).unwrap_or_else(|| as_requested(it));
        let entries = needed.iter().map(|it| (it.name.clone(), entry(it))).collect();
        let manifest = resolved_manifest(workspace, site, entries)
            .with_context(|| format!("cannot resolve the crates of {}", site.name))?;
        let build = Build::outside_workspace(workspace, &manifest, own_rustc)?;
        ensure!(build.succeeded, "the crates of {} did not build\n{}", site.name, build.messages);

        let packages = build.artifacts.iter().map(|it| (it, package_table(it))).collect_vec();
        for dependency in needed {
            let exact = site.crates.get(&dependency.name).map(|it| format!("={it}").parse());
            let wanted = exact.transpose()?.unwrap_or(dependency.req.clone());
            let is_it = |(it, package): &&(&Artifact, Value)| {
                is_package(package, &dependency.name, &wanted) && !it.target.is_custom_build()
            };
            let built = packages.iter().find(is_it).map(|(artifact, _)| artifact);
            let built = built.with_context(|| format!("{} has no library", dependency.name))?;
            // The code and the metadata may be in two files.
            let flag = |file| format!("--extern={}={file}", built.target.name);
            crates.flags.extend(built.filenames.iter().map(flag));
            crates.built_at += &format!("{:?}", built.filenames[0].metadata()?.modified()?);
        }
        // Their own dependencies may each be in another folder.
        let files = build.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.flat_map(|file| file.parent()).collect();
        crates.flags.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        Ok(crates)
    }

    /// The dependencies of `solver` that `code` names and `site` does not offer.
    pub(crate) fn lacking(
        workspace: &Workspace,
        solver: &Solver,
        site: &Site,
        code: &str,
    ) -> Result<Vec<String>> {
        let supplied = supplied(workspace, solver)?.into_iter().map(|it| it.name.clone());
        let mut lacking = supplied.filter(|name| !site.offers(name)).sorted().collect_vec();
        if !lacking.is_empty() {
            let packages = cargo::resolve(workspace, solver)?;
            let words: BTreeSet<_> =
                code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            lacking
                .retain(|name| packages.get(name).is_some_and(|it| words.contains(&*it.library)));
        }
        Ok(lacking)
    }
}

/// The dependencies that the bundle of `solver` leaves to its judge.
fn supplied<'a>(workspace: &'a Workspace, solver: &'a Solver) -> Result<Vec<&'a Dependency>> {
    if solver.problem.judge_crates.is_empty() && solver.site.crates.is_empty() {
        return Ok(Vec::new());
    }
    Ok(Graph::of(workspace, solver)?.supplied)
}

/// The entry for the crate `name` exactly as `site` has it, if that is known.
fn pinned(site: &Site, name: &str) -> Option<Value> {
    let version = format!("={}", site.crates.get(name)?);
    Some(json!({ "version": version, "features": site.features_of(name) }))
}

fn as_requested(dependency: &Dependency) -> Value {
    let Dependency { req, features, uses_default_features, path, .. } = dependency;
    let mut entry = json!({ "features": features, "default-features": uses_default_features });
    match path {
        Some(path) => entry["path"] = json!(path),
        None => entry["version"] = json!(req),
    }
    entry
}

/// The path of a manifest that has `entries`, with its lock file beside it.
///
/// A crate may re-export another, as `num` does `num-integer`. So each indirect dependency that the
/// judge lists is pinned too.
fn resolved_manifest(workspace: &Workspace, site: &Site, mut entries: Entries) -> Result<PathBuf> {
    let key = fingerprint([format!("{entries:?} {:?} {:?}", site.crates, site.rust)]);
    let home = workspace.cache.join("judge-crates");
    let (folder, manifest) = (home.join(format!("{key:x}")), "Cargo.toml");
    if folder.exists() {
        return Ok(folder.join(manifest));
    }
    fs::create_dir_all(&home)?;
    let draft = tempfile::tempdir_in(&home)?;
    let (draft_manifest, lock) = (draft.path().join(manifest), draft.path().join("Cargo.lock"));
    loop {
        let text = manifest_text(site, &entries)?;
        files::save(&[(&draft_manifest, text), (&draft.path().join("lib.rs"), String::new())])?;
        cargo::lock_outside_workspace(workspace, &draft_manifest)?;
        let known = entries.len();
        let locked: LockFile = toml_edit::de::from_str(&fs::read_to_string(&lock)?)?;
        for Locked { name, version } in locked.package {
            if site.has_compatible(&name, &version) {
                entries.extend(pinned(site, &name).map(|entry| (name, entry)));
            }
        }
        if entries.len() == known {
            break;
        }
    }
    // The folder appears whole. If another run has made it meanwhile, that one serves.
    fs::rename(draft.path(), &folder)
        .or_else(|error| folder.exists().then_some(()).ok_or(error))?;
    Ok(folder.join(manifest))
}

#[derive(Deserialize)]
struct LockFile {
    package: Vec<Locked>,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: VersionReq,
}

fn manifest_text(site: &Site, entries: &Entries) -> Result<String> {
    let mut package = json!({ "name": "judge-crates", "version": "0.0.0", "edition": "2021" });
    if let Some(version) = &site.rust {
        package["rust-version"] = json!(version);
    }
    let library = json!({ "path": "lib.rs" });
    let manifest =
        json!({ "package": package, "lib": library, "dependencies": entries, "workspace": {} });
    Ok(toml_edit::ser::to_string_pretty(&manifest)?)
}

/// The `[package]` table that `artifact` was built from. Its package id would tell as much, but the
/// form of that changes with Cargo's version.
fn package_table(artifact: &Artifact) -> Value {
    let text = fs::read_to_string(&artifact.manifest_path).unwrap_or_default();
    toml_edit::de::from_str::<Value>(&text).unwrap_or_default()["package"].take()
}

fn is_package(table: &Value, name: &str, wanted: &VersionReq) -> bool {
    let version = table["version"].as_str().and_then(|version| version.parse().ok());
    table["name"] == name && version.is_none_or(|version| wanted.matches(&version))
}
