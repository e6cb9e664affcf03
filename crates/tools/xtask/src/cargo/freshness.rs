//! Checks that Cargo's builds match the current sources.
//!
//! Cargo compares modification times, so it keeps a build when an older file replaces a source, or
//! when another clone made the build. This module records the contents that each build was made
//! from.

use super::sources;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use judge::files::{Stamp, changed_at, fingerprint};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A call of Cargo that has ended.
#[derive(Clone, Copy)]
pub struct Call {
    pub began: SystemTime,
    /// Whether Cargo wrote the lists of its binaries' sources. Only a successful `cargo build`
    /// does.
    pub lists_sources: bool,
}

/// An artifact as it is on the disk.
struct Output<'a> {
    root: &'a Path,
    path: &'a Path,
    built_at: SystemTime,
    sources: Vec<PathBuf>,
    call: Call,
}

/// Whether `artifact` is known to be built from the current sources. If it is, those sources are
/// recorded.
pub fn confirm_and_record(workspace: &Workspace, artifact: &Artifact, call: Call) -> Result<bool> {
    let output = Output::of(&workspace.root, artifact, call)?;
    let key = fingerprint([output.path.as_os_str().as_encoded_bytes()]);
    let path = workspace.cache.join(format!("builds/{key:x}.json"));
    // The record of another clone does not count.
    let clone = workspace.root.as_os_str().as_encoded_bytes();
    if artifact.fresh && !Stamp::load(&path, clone).is_some_and(|before| output.is_sound(&before)) {
        return Ok(false);
    }
    if output.sources.iter().any(|file| output.arrived_during_call(file)) {
        // The compiler may have read either text, so the next run builds again.
        let _ = fs::remove_file(path);
    } else {
        let mut record = Stamp::new(clone);
        record.add(output.sources.into_iter().chain([output.path.into()]), SystemTime::now());
        record.save(&path)?;
    }
    Ok(true)
}

impl<'a> Output<'a> {
    fn of(root: &'a Path, artifact: &'a Artifact, call: Call) -> Result<Self> {
        let path = artifact.executable.as_ref().or(artifact.filenames.last());
        let path = path.context("cargo named no file")?.as_std_path();
        let sources = sources::of(root, artifact, path, call.lists_sources);
        Ok(Output { root, path, built_at: path.metadata()?.modified()?, sources, call })
    }

    /// Whether an artifact that Cargo did not rebuild still matches its sources.
    fn is_sound(&self, before: &Stamp) -> bool {
        if self.sources.is_empty() || !self.sources.iter().all(|file| file.is_file()) {
            return false;
        }
        let changed = Vec::from_iter(before.changed());
        // Had a newer file been a source, Cargo would have built again.
        let files = || self.sources.iter().filter(|file| !self.is_older_than(file));
        changed.iter().all(|file| *file != self.path)
            && files().all(|file| !changed.contains(&file))
            && files().all(|file| before.files().any(|it| it == file) || self.was_built_after(file))
    }

    /// Whether neither `file` nor a folder that leads to it has changed or moved since the build.
    fn was_built_after(&self, file: &Path) -> bool {
        // Where Cargo copies its output on each call, the time of the build is lost.
        let is_time_known = self.built_at < self.call.began;
        let Ok(target) = file.canonicalize() else { return false };
        let is_above_root = |path: &Path| path != self.root && self.root.starts_with(path);
        let mut steps = file.ancestors().chain(target.ancestors()).filter(|it| !is_above_root(it));
        is_time_known
            && steps.all(|it| it.symlink_metadata().is_ok_and(|it| changed_at(&it) < self.built_at))
    }

    fn is_older_than(&self, file: &Path) -> bool {
        file.metadata().and_then(|file| file.modified()).is_ok_and(|time| self.built_at < time)
    }

    /// Whether `file` was put in place during the call, with a time that Cargo will not notice.
    fn arrived_during_call(&self, file: &Path) -> bool {
        let began = self.call.began;
        file.metadata().is_ok_and(|file| {
            began < changed_at(&file) && file.modified().is_ok_and(|time| time < began)
        })
    }
}
