//! Cargo goes by dates, so it keeps an old build when an older file replaces a source.
//! This records what each build was made from, and finds the builds that cannot be trusted.

use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use cargo_metadata::camino::Utf8PathBuf;
use judge::files::{Stamp, prerequisites};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Records the sources of what a build that `began` then has compiled. Returns the packages that
/// it took as they were, although they are not known to match their sources.
pub fn doubtful_packages(
    root: &Path,
    artifacts: &[Artifact],
    began: SystemTime,
) -> Result<Vec<String>> {
    let mut doubtful = Vec::new();
    for artifact in artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
        let is_metadata = |file: &&Utf8PathBuf| file.extension() == Some("rmeta");
        let output = artifact.filenames.iter().find(is_metadata).or(artifact.filenames.first());
        let output = output.context("cargo named no file")?.as_std_path();
        let stamp = output.with_extension("sources");
        // Another run of Cargo may have built it from other text since.
        let built_at = format!("{:?}", output.metadata()?.modified()?);
        if !artifact.fresh {
            // Cargo's own rule serves where the intermediate files are kept elsewhere.
            let rule = rule_for(output).unwrap_or(output.with_extension("d"));
            let rule =
                fs::read_to_string(&rule).with_context(|| format!("cannot read {rule:?}"))?;
            let sources = prerequisites(&rule);
            Stamp::write(
                &stamp,
                &built_at,
                sources.iter().map(|file| root.join(file)).collect(),
                began,
                (),
            )?;
        } else if Stamp::<()>::read(&stamp, &built_at).is_none() {
            doubtful.push(artifact.package_id.repr.clone());
        }
    }
    Ok(doubtful)
}

/// The file in which rustc names the sources of `output`. Cargo's own such file, beside a
/// binary, is not written when any other target fails.
fn rule_for(output: &Path) -> Option<PathBuf> {
    let name = output.file_stem()?.to_str()?;
    if output.extension().is_some() {
        let rule = format!("{}.d", name.strip_prefix("lib")?);
        return Some(output.with_file_name(rule));
    }
    // A program is a link to the file that rustc wrote, whose name ends in a hash.
    let prefix = name.replace('-', "_") + "-";
    let date = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let folders = [output.with_file_name("deps"), output.with_file_name("")];
    let files = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut builds = files
        .filter(|file| file.file_name().to_string_lossy().starts_with(&prefix))
        .map(|file| file.path());
    Some(
        builds
            .find(|path| path.extension().is_none() && date(path) == date(output))?
            .with_extension("d"),
    )
}
