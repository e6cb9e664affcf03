//! Finds the cases in a fixture folder.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// One input, and what should come of it.
#[derive(Debug)]
pub struct Case {
    /// Its path below the fixture folder, without the extension.
    pub name: String,
    /// The `.in` file, which is missing if only an answer was found.
    pub input: PathBuf,
    /// The `.out` and `.ans` files beside it.
    pub answers: Vec<PathBuf>,
    /// Whether it is under `invalid/`.
    pub invalid: bool,
}

/// What a solver should do with an input.
pub enum Expected {
    /// Print this, and exit with status 0.
    Answer(Vec<u8>),
    /// Print nothing, give a reason on stderr, and exit with status 2.
    Refusal,
}

impl Case {
    /// The size of the input, or 0 if it is missing.
    pub fn input_bytes(&self) -> u64 {
        self.input.metadata().map_or(0, |file| file.len())
    }

    /// What should come of the input. The error says why the case cannot be judged.
    pub fn expected(&self) -> Result<Expected> {
        let name = &self.name;
        ensure!(self.input.is_file(), "there is no input: add {name}.in");
        if self.invalid {
            return Ok(Expected::Refusal);
        }
        let answers = self.answers.iter().map(|path| {
            Ok(plain_text(fs::read(path).with_context(|| format!("cannot read {path:?}"))?))
        });
        let mut answers = answers.collect::<Result<Vec<_>>>()?;
        answers.dedup();
        match answers.len() {
            0 => bail!("there is no answer: add {name}.out or {name}.ans"),
            1 => Ok(Expected::Answer(answers.remove(0))),
            _ => bail!("{name}.out and {name}.ans differ: remove the wrong one"),
        }
    }
}

/// The cases in `folder` and below it, by name. A missing folder has none.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut cases = BTreeMap::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let path = entry?.into_path();
        let mut name = path.strip_prefix(folder)?.to_owned();
        // Notepad adds this without showing it.
        if extension(&name) == "txt" {
            name.set_extension("");
        }
        let kind = extension(&name);
        if !["in", "out", "ans"].contains(&kind.as_str()) || path.is_dir() {
            continue;
        }
        name.set_extension("");
        let case = cases.entry(name.clone()).or_insert_with(|| Case {
            name: name.display().to_string(),
            input: PathBuf::new(),
            answers: Vec::new(),
            invalid: name.parent().is_some_and(|parent| parent.starts_with("invalid")),
        });
        if kind == "in" {
            ensure!(!case.input.exists(), "{path:?} and {:?} have one name", case.input);
            case.input = path;
        } else {
            case.answers.push(path);
        }
    }
    Ok(cases.into_values().collect())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Undoes what Windows does to a text file: UTF-16, a byte order mark, CRLF and Ctrl-Z.
fn plain_text(bytes: Vec<u8>) -> Vec<u8> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    let bytes = match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => bytes,
    };
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let text = text.strip_suffix(b"\x1a").unwrap_or(text);
    let lines = text.split(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect::<Vec<_>>().join(&b'\n')
}
