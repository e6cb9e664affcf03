//! Writes a new solver, for `just new` and `just listen`. A [`Draft`] is a solver that is not on
//! the disk yet.

mod draft;
mod model;

use crate::cargo;
use crate::workspace::{Workspace, kebab_case};
use anyhow::{Context, Result, anyhow, bail};
pub use draft::{Draft, Kind, Sample, keys_of};
use judge::compiler::{first_error, succeed};
use judge::files;
pub use model::Model;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const LONGEST_SLUG: usize = 40;

/// Converts `text` to a package name: lower case, words joined by dashes, and a letter first. "1850
/// A" becomes `p1850-a`.
pub fn slug(text: &str) -> String {
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("-").to_ascii_lowercase();
    slug.truncate(LONGEST_SLUG);
    match slug.trim_end_matches('-') {
        "" => "problem".into(),
        slug if slug.starts_with(|c: char| c.is_ascii_digit()) => format!("p{slug}"),
        slug => slug.into(),
    }
}

/// Returns `draft` with a number appended to its name, if that name is taken or reserved. The name
/// must be a [`slug`].
pub fn with_free_name(workspace: &Workspace, mut draft: Draft) -> Result<Draft> {
    let stem = draft.name.clone();
    for number in 2.. {
        if conflict(workspace, &draft).is_none() {
            match check_name(workspace, &draft.name) {
                Ok(()) => break,
                // Nothing with a number after it is reserved.
                Err(error) if draft.name != stem => return Err(error),
                Err(_) => {}
            }
        }
        draft.name = format!("{stem}-{number}");
    }
    Ok(draft)
}

/// Writes the files of `draft`, whose name Cargo takes, and then calls `finish`. On
/// failure, nothing is added or changed.
pub fn create(
    workspace: &Workspace,
    draft: &Draft,
    finish: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if let Some(conflict) = conflict(workspace, draft) {
        bail!(conflict);
    }
    let root = &workspace.root;
    let places = draft.places().map(|place| root.join(place));
    let new_places: Vec<_> = places.iter().filter(|place| !place.exists()).collect();
    let lock = root.join("Cargo.lock");
    let lock = (&lock, fs::read(&lock).context("cannot read Cargo.lock")?);
    write_files(root, draft).and_then(|()| finish()).inspect_err(|_| {
        for place in new_places {
            let _ = fs::remove_dir_all(place);
        }
        let _ = files::save(&[lock]);
    })
}

/// Writes the fixtures, and then moves the whole crate into place at once. Half a crate would stop
/// Cargo, and so every tool.
fn write_files(root: &Path, draft: &Draft) -> Result<()> {
    let [solver, fixtures] = draft.places();
    let stage = tempfile::Builder::new().prefix(".new-").tempdir_in(root)?;
    let place = |(path, text): (String, String)| {
        let is_staged = Path::new(&path).starts_with(&solver);
        (if is_staged { stage.path() } else { root }.join(path), text)
    };
    files::save(&draft.files().into_iter().map(place).collect::<Vec<_>>())?;
    fs::create_dir_all(root.join(fixtures))?;
    if !root.join(&solver).exists() {
        fs::rename(stage.path().join(&solver), root.join(&solver))?;
    }
    Ok(())
}

/// The reason why `draft` cannot be written, if there is one. Files that an interrupted run left of
/// the same draft are no conflict.
fn conflict(workspace: &Workspace, draft: &Draft) -> Option<String> {
    let root = &workspace.root;
    let name = &draft.name;
    let places = draft.places();
    let ours: Vec<_> =
        draft.files().into_iter().map(|(path, text)| (root.join(path), text)).collect();
    if let Some(place) = places.iter().find(|place| !holds_only(&root.join(place), &ours)) {
        return Some(format!("{place} already exists; nothing was changed"));
    }
    (workspace.is_locked(name) && !root.join(&places[0]).exists()).then(|| {
        format!("the workspace already has or uses a crate called {name}; pick another name")
    })
}

/// Whether every file at or below `path` is among `files`, with the same text.
fn holds_only(path: &Path, files: &[(PathBuf, String)]) -> bool {
    // `files::save` leaves one of these if it is interrupted.
    let is_draft =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"));
    match path.symlink_metadata() {
        Err(_) => true,
        Ok(found) if found.is_dir() => fs::read_dir(path).is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| holds_only(&entry.path(), files)))
        }),
        Ok(_) => {
            is_draft
                || fs::read_to_string(path).is_ok_and(|text| files.contains(&(path.into(), text)))
        }
    }
}

/// Checks that Cargo accepts `name`, by creating a package of that name in a temporary folder.
pub fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    // A package may have a name that its binary may not.
    for candidate in BTreeSet::from([name.to_owned(), kebab_case(name)]) {
        let scratch = tempfile::tempdir()?;
        let mut cargo = cargo::command(&workspace.root);
        cargo.args(["new", "--quiet", "--vcs=none", &format!("--name={candidate}")]);
        succeed(cargo.arg(scratch.path().join("probe")))
            .map_err(|error| anyhow!(first_error(&error.to_string()).to_owned()))?;
    }
    Ok(())
}
