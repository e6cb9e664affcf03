//! What a file's name says of its part in a case. Paths are relative to the fixture folder.

use std::path::{Path, PathBuf};

/// What a file is to its case.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    Input,
    /// An input only if it has an answer, as Polygon's `01` is.
    Unmarked,
    Answer,
}

/// Our own layout: `NAME.in` beside `NAME.out` or `NAME.ans`. Gives the role and `NAME`.
pub fn own(path: &Path) -> Option<(Role, PathBuf)> {
    let path = without_txt(path);
    Some((role_of(&lowercase_extension(&path))?, path.with_extension("")))
}

/// The layouts of downloaded data. Gives the role, and a key that a case's files share.
pub fn downloaded(path: &Path) -> (Role, PathBuf) {
    let mut key = PathBuf::new();
    let mut by_folder = None;
    for folder in path.with_file_name("").iter() {
        let name = folder.to_string_lossy().to_lowercase();
        let role = role_of(name.strip_suffix("put").unwrap_or(&name));
        by_folder = role.or(by_folder);
        key.push(if role.is_some() { "in".as_ref() } else { folder });
    }
    let file = without_txt(path);
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let marked = match by_folder {
        // The folder decides: `in/1.a.txt` is an input.
        Some(_) if own(path).is_none() => None,
        _ => by_extension(&file),
    };
    let (role, name) = marked.unwrap_or_else(|| (by_word(&name), name));
    let lowercase = name.to_lowercase();
    let has_word = lowercase.contains("input") || lowercase.contains("output");
    let name = if has_word { lowercase.replace("output", "input") } else { name };
    (by_folder.unwrap_or(role), key.join(name))
}

/// `X.in` and `X.out`, `X.in1` and `X.ou1`, `X.in.1` and `X.out.1`, or `01.a`.
fn by_extension(file: &Path) -> Option<(Role, String)> {
    let extension = lowercase_extension(file);
    if extension.starts_with(|c: char| c.is_ascii_digit()) {
        let (role, stem) = own(&file.with_extension(""))?;
        return Some((role, format!("{}.in.{extension}", stem.file_name()?.to_string_lossy())));
    }
    let word = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    let role = if ["a", "ou"].contains(&word) { Role::Answer } else { role_of(word)? };
    let stem = file.file_stem()?.to_string_lossy();
    let number = &extension[word.len()..];
    Some((role, if number.is_empty() { stem.into() } else { format!("{stem}.in{number}") }))
}

/// `input1` and `output1`. Elsewhere in a name, `input` marks nothing unless there is an answer.
fn by_word(name: &str) -> Role {
    let name = name.to_lowercase();
    match name.strip_prefix("input") {
        Some(rest) if !rest.starts_with(char::is_alphabetic) => Role::Input,
        _ if name.contains("output") => Role::Answer,
        _ => Role::Unmarked,
    }
}

fn role_of(word: &str) -> Option<Role> {
    match word {
        "in" => Some(Role::Input),
        "out" | "ans" => Some(Role::Answer),
        _ => None,
    }
}

/// Notepad adds `.txt` without showing it, and some judges add it too.
pub fn without_txt(path: &Path) -> PathBuf {
    if lowercase_extension(path) == "txt" { path.with_extension("") } else { path.into() }
}

pub fn lowercase_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
