//! Cargo goes by dates, so it keeps a build when an older file replaces a source, or when
//! another clone made it. So each build gets a record of the files that the workspace then had.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use judge::files::{self, changed_at, fingerprint};
use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// Records those of `artifacts` that a build, which `began` then, has compiled. Returns those that
/// it kept although they are newer than a file which is not in their record.
pub fn doubtful<'a>(
    workspace: &Workspace,
    artifacts: &[&'a Artifact],
    began: SystemTime,
) -> Result<Vec<&'a Artifact>> {
    let mut folders = vec![workspace.root.as_path()];
    let packages = artifacts.iter().flat_map(|it| it.manifest_path.as_std_path().parent());
    folders.extend(packages.filter(|folder| !folder.starts_with(&workspace.root)));
    let may_hold_source = |it: &DirEntry| it.depth() == 0 || workspace.may_hold_source(it.path());
    let walk = |folder| WalkDir::new(folder).follow_links(true).into_iter();
    let mut dated_files = Vec::new();
    let mut known_files = HashSet::new();
    for entry in folders.into_iter().flat_map(|it| walk(it).filter_entry(may_hold_source)).flatten()
    {
        let Some(file) = entry.metadata().ok().filter(|it| it.is_file()) else { continue };
        let version = fingerprint([format!("{:?}", (entry.path(), file.ino(), changed_at(&file)))]);
        dated_files.push((file.modified()?, version));
        let came_during_build = file.modified()? < began && began < changed_at(&file);
        known_files.extend((!came_during_build).then_some(version));
    }

    let mut doubtful = Vec::new();
    for &artifact in artifacts {
        let output = artifact.filenames.first().context("cargo named no file")?;
        let built_at = output.metadata()?.modified()?;
        let path =
            workspace.cache.join(format!("builds/{:x}.json", fingerprint([output.as_str()])));
        if !artifact.fresh {
            files::save(&[(path, serde_json::to_vec(&(built_at, &known_files))?)])?;
            continue;
        }
        let record = serde_json::from_slice(&std::fs::read(path).unwrap_or_default());
        let is_sound = record.is_ok_and(|(recorded_at, known): (SystemTime, HashSet<u64>)| {
            // Had a newer file been a source, Cargo would have built again.
            let mut older_files = dated_files.iter().filter(|(date, _)| *date <= built_at);
            recorded_at == built_at && older_files.all(|(_, version)| known.contains(version))
        });
        doubtful.extend((!is_sound).then_some(artifact));
    }
    Ok(doubtful)
}
