//! Writes files atomically, and detects when files have changed.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, Metadata, Permissions};
use std::hash::Hasher;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Writes each file atomically, and creates its folder. All contents are written to temporary files
/// first, which are then renamed in the order given.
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

/// When `file` was last written or moved. Unlike its modification time, this cannot be set.
pub fn changed_at(file: &Metadata) -> SystemTime {
    UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
}

/// The contents of the files that a build was made from. Contents are compared, because
/// modification times mislead after a checkout or a quick edit.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Stamp {
    /// A hash of the build's other inputs, such as the compiler's flags.
    settings: u64,
    files: BTreeMap<PathBuf, Content>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
enum Content {
    Missing,
    Hash(u64),
    /// The file was saved during the build, which may have read the old or the new text.
    InDoubt,
}

impl Content {
    fn of(path: &Path) -> Self {
        fs::read(path).map_or(Content::Missing, |bytes| Content::Hash(fingerprint([bytes])))
    }
}

impl Stamp {
    /// Creates a stamp for these `settings`, with no files.
    pub fn new(settings: impl AsRef<[u8]>) -> Self {
        Stamp { settings: fingerprint([settings]), files: BTreeMap::new() }
    }

    /// Records each of `files` that is not recorded yet. `began` is when the build that read them
    /// started.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>, began: SystemTime) {
        for path in files {
            self.files.entry(path).or_insert_with_key(|path| {
                let content = Content::of(path);
                // A time in the future is from another machine's clock, and tells nothing.
                let since = began..SystemTime::now();
                let was_saved = path.metadata().is_ok_and(|it| since.contains(&changed_at(&it)));
                if was_saved { Content::InDoubt } else { content }
            });
        }
    }

    /// The files that no longer have the contents that were recorded.
    pub fn changed(&self) -> impl Iterator<Item = &PathBuf> {
        let changed = self.files.iter().filter(|(path, content)| Content::of(path) != **content);
        changed.map(|(path, _)| path)
    }

    /// The recorded files, sorted by path.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    /// Writes the stamp to `path`.
    pub fn save(&self, path: &Path) -> Result<()> {
        save(&[(path, serde_json::to_vec(self)?)])
    }

    /// Reads the stamp at `path`. It returns `None` if there is none, or if it has other
    /// `settings`.
    pub fn load(path: &Path, settings: impl AsRef<[u8]>) -> Option<Self> {
        let stamp: Self = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (stamp.settings == fingerprint([settings])).then_some(stamp)
    }
}

/// The files after the colon in the first Make rule of `text`.
pub fn prerequisites(text: &str) -> Vec<PathBuf> {
    let text =
        text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": "));
    let files = rule.into_iter().flat_map(|(_, files)| files.split_ascii_whitespace());
    files.map(|file| file.replace('\0', " ").into()).collect()
}
