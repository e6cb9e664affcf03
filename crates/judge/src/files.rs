//! Saving files whole, and telling when they have changed.

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, Metadata, Permissions};
use std::hash::Hasher;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Writes each file whole, making its folder. None is put in place until all are on the
/// disk, and then they appear in the order given.
pub fn save(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let draft = |path: &Path, bytes: &[u8]| -> Result<_> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        let mut draft = builder.permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        draft.write_all(bytes)?;
        Ok(draft.into_temp_path())
    };
    let failure = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        let path = path.as_ref();
        drafts.push((path, draft(path, bytes.as_ref()).with_context(|| failure(path))?));
    }
    drafts.into_iter().try_for_each(|(path, new)| new.persist(path).with_context(|| failure(path)))
}

/// A hash of `parts` that is the same on every machine and in every release.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for part in parts {
        hasher.write(&(part.as_ref().len() as u64).to_le_bytes());
        hasher.write(part.as_ref());
    }
    hasher.finish()
}

/// A quick hash of the file at `path`, which another build of the tools may work out differently.
pub fn content_hash(path: &Path) -> std::io::Result<u64> {
    let mut hasher = std::hash::DefaultHasher::new();
    hasher.write(&fs::read(path)?);
    Ok(hasher.finish())
}

/// When `file` was last written or moved. Unlike its modification time, this cannot be set.
pub fn changed_at(file: &Metadata) -> SystemTime {
    UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
}

/// The result of some work, which holds until its recipe or one of its files changes.
#[derive(Deserialize, Serialize)]
pub struct Stamp<T> {
    files: Vec<PathBuf>,
    fingerprint: u64,
    result: T,
}

impl<T: Serialize + DeserializeOwned> Stamp<T> {
    /// Records at `path` that `recipe` gave `result`, unless one of `files` was edited after
    /// the work `began`.
    pub fn write(
        path: &Path,
        recipe: &str,
        files: Vec<PathBuf>,
        began: SystemTime,
        result: T,
    ) -> Result<()> {
        let stamp = Stamp { fingerprint: state(recipe, &files), files, result };
        let edited = |file: &PathBuf| file.metadata().is_ok_and(|file| changed_at(&file) > began);
        if stamp.files.iter().any(edited) {
            return Ok(());
        }
        save(&[(path, serde_json::to_vec(&stamp)?)])
    }

    /// The result recorded at `path`, if it still holds.
    pub fn read(path: &Path, recipe: &str) -> Option<T> {
        let stamp: Self = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (stamp.fingerprint == state(recipe, &stamp.files)).then_some(stamp.result)
    }
}

/// Contents decide, since modification times mislead after a checkout or a quick edit.
fn state(recipe: &str, files: &[PathBuf]) -> u64 {
    let contents = files.iter().map(|file| fs::read(file).unwrap_or(b"\0missing".into()));
    fingerprint(contents.chain([recipe.into()]))
}

/// The files after the colon in the first Make rule of `text`.
pub fn prerequisites(text: &str) -> Vec<PathBuf> {
    let text =
        text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": "));
    let files = rule.into_iter().flat_map(|(_, files)| files.split_ascii_whitespace());
    files.map(|file| file.replace('\0', " ").into()).collect()
}
