//! Decides from a file's name whether it is an input or an answer, and of which case. Paths are
//! relative to the fixture folder.

use std::path::{Path, PathBuf};

/// The words that mark an input or an answer. A word must come before any shorter word that it
/// starts with.
const WORDS: [(&str, Role); 6] = [
    ("input", Role::Input),
    ("in", Role::Input),
    ("output", Role::Answer),
    ("out", Role::Answer),
    ("answer", Role::Answer),
    ("ans", Role::Answer),
];
/// The character that replaces each of [`WORDS`] in a key. No file name can contain it.
const ANY_WORD: char = '\0';

/// The extensions of code, and of what editors and Windows leave beside a file.
const NEVER_DATA: &str = "md rs c cc cpp cxx h hpp py java kt go pas hs js cs rb sh bat ctd viva \
    bak identifier";
/// The extensions of statements, notes and other descriptions in a problem's package.
const DESCRIPTIONS: &str = "yaml yml toml json xml conf cfg ini db properties desc hint \
    interaction html pdf tex png jpg jpeg svg";
const TITLES: &str = "readme license licence makefile notes problem statement";

/// Whether a file is the input or an answer of its case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// Recognises this project's own layout, `NAME.in` beside `NAME.out` or `NAME.ans`. Returns the
/// file's role and `NAME`.
pub fn own(path: &Path) -> Option<(Role, PathBuf)> {
    let path = without_txt(path);
    let role = match lowercase_extension(&path).as_str() {
        "in" => Role::Input,
        "out" | "ans" => Role::Answer,
        _ => return None,
    };
    Some((role, path.with_extension("")))
}

/// Recognises every other layout, in which the paths of one case differ only in [`WORDS`]. Returns
/// the key that those paths share, and how many words in this path mean an answer. The input is the
/// file with the fewest.
pub fn shared_key(path: &Path) -> (String, usize) {
    let path = spelled_out(&without_txt(path)).to_string_lossy().to_lowercase();
    let (mut key, mut answer_words) = (String::new(), 0);
    let mut rest = path.as_str();
    while let Some(first) = rest.chars().next() {
        if let Some((word, role)) = WORDS.iter().find(|(word, _)| rest.starts_with(word)) {
            key.push(ANY_WORD);
            answer_words += usize::from(*role == Role::Answer);
            rest = &rest[word.len()..];
        } else {
            key.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    // Only one side may have such an extension, as in `01` and `01.ans`.
    (key.trim_end_matches(&format!(".{ANY_WORD}")).into(), answer_words)
}

/// Expands abbreviated extensions. Polygon shortens `.ans` to `.a`, and Hydro shortens `.out1` to
/// `.ou1`.
fn spelled_out(path: &Path) -> PathBuf {
    let extension = lowercase_extension(path);
    match extension.trim_end_matches(|c: char| c.is_ascii_digit()) {
        word @ ("a" | "ou") => path.with_extension(extension.replacen(word, "out", 1)),
        _ => path.into(),
    }
}

/// Whether a file without an answer is clearly an input: its name is a number, or contains `in` or
/// `input`.
pub fn is_lone_input(path: &Path) -> bool {
    let text = spelled_out(&without_txt(path)).to_string_lossy().to_lowercase();
    let words = text.split(|c: char| !c.is_alphabetic());
    let mut roles = words.filter_map(|word| WORDS.iter().find(|known| known.0 == word));
    match roles.next_back() {
        Some((_, role)) => *role == Role::Input,
        None => {
            path.file_name().is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_digit))
        }
    }
}

/// Whether a file can never be test data, even if its name would pair with another file's.
pub fn is_never_data(path: &Path) -> bool {
    is_among(NEVER_DATA, &lowercase_extension(path)) || path.to_string_lossy().ends_with('~')
}

/// Whether an unpaired file is a description, and so is no test data.
pub fn is_description(path: &Path) -> bool {
    let name = without_txt(path).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    is_among(DESCRIPTIONS, &lowercase_extension(path)) || is_among(TITLES, &name)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Removes a final `.txt`. Notepad adds that extension without showing it, and some judges add it
/// too.
pub fn without_txt(path: &Path) -> PathBuf {
    if lowercase_extension(path) == "txt" { path.with_extension("") } else { path.into() }
}

pub fn lowercase_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
