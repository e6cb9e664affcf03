//! The files that an artifact is built from.

use cargo_metadata::Artifact;
use judge::files::prerequisites;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The source files of `artifact`, from the `.d` file beside `output`. A binary's `.d` file is out
/// of date unless `lists_sources` is true. In that case, the result is all Rust files in the folder
/// of the crate root.
pub fn of(root: &Path, artifact: &Artifact, output: &Path, lists_sources: bool) -> Vec<PathBuf> {
    let is_binary = artifact.executable.is_some() && !artifact.profile.test;
    let rule = if is_binary && !lists_sources { None } else { dep_info(output) };
    let Some(rule) = rule else {
        let mut files = files_in(artifact.target.src_path.with_file_name("").as_ref());
        files.retain(|file| file.extension() == Some("rs".as_ref()));
        return files;
    };
    // A build script may name a whole folder.
    let expand = |path: PathBuf| if path.is_dir() { files_in(&path) } else { vec![path] };
    prerequisites(&rule).iter().map(|path| root.join(path)).flat_map(expand).collect()
}

/// Reads the `.d` file of `output`. Cargo gives it the output's name, and rustc leaves out a
/// library's `lib` prefix.
fn dep_info(output: &Path) -> Option<String> {
    let name = output.file_name()?.to_str()?;
    let names = [name].into_iter().chain(name.strip_prefix("lib"));
    let mut paths = names.map(|name| output.with_file_name(name).with_extension("d"));
    paths.find_map(|path| std::fs::read_to_string(path).ok())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}
