//! Finds the cases in a fixture folder.

use crate::layouts::{self, Role};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The folders of a Kattis package that test its validators.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// One input, and what should come of it.
#[derive(Debug)]
pub struct Case {
    /// Its input's path below the fixture folder, without `.in` or `.txt`.
    pub name: String,
    /// The input file, which is missing if only an answer was found.
    pub input: PathBuf,
    /// Its answer files.
    pub answers: Vec<PathBuf>,
    /// Whether it is under `invalid/`, and so must be refused.
    pub invalid: bool,
}

impl Case {
    /// The size of the input, or 0 if it is missing.
    pub fn input_bytes(&self) -> u64 {
        self.input.metadata().map_or(0, |file| file.len())
    }

    /// The answer, if there is one. The error says why the case cannot be judged.
    pub fn answer(&self) -> Result<Option<Vec<u8>>> {
        let name = &self.name;
        ensure!(self.input.is_file(), "there is no input: add {name}.in");
        if self.invalid {
            return Ok(None);
        }
        let answers = self.answers.iter().map(|path| {
            Ok(plain_text(fs::read(path).with_context(|| format!("cannot read {path:?}"))?))
        });
        let mut answers = answers.collect::<Result<Vec<_>>>()?;
        answers.dedup();
        if answers.len() > 1 {
            let names = self.answers.iter().flat_map(|path| path.file_name()?.to_str());
            bail!("{} differ: remove the wrong one", names.collect::<Vec<_>>().join(" and "));
        }
        Ok(answers.pop())
    }
}

/// What a fixture folder holds.
#[derive(Debug, Default)]
pub struct Fixtures {
    /// The cases, by name.
    pub cases: Vec<Case>,
    /// The files that belong to no case, relative to the folder.
    pub unused: Vec<PathBuf>,
}

/// The files that share a key, inputs first.
type Groups = BTreeMap<PathBuf, Vec<(Role, PathBuf)>>;

impl Fixtures {
    /// Pairs the files in `folder` and below it. A missing folder has none. Without
    /// `needs_answers`, as when a checker decides, a lone input of any layout is a case.
    pub fn find(folder: &Path, needs_answers: bool) -> Result<Self> {
        let mut own = Groups::new();
        let mut rest = Vec::new();
        for file in files(folder)? {
            match layouts::own(&file) {
                Some((role, key)) => own.entry(key).or_default().push((role, file)),
                None => rest.push(file),
            }
        }
        // Our own layout goes first, so that no other can take its pairs apart.
        let mut found = Fixtures::default();
        for group in own.into_values() {
            if is_paired(&group) {
                found.add(folder, group)?
            } else {
                rest.extend(group.into_iter().map(|(_, file)| file))
            }
        }
        let mut downloaded = Groups::new();
        for file in rest {
            let (role, key) = layouts::downloaded(&file);
            downloaded.entry(key).or_default().push((role, file));
        }
        for group in downloaded.into_values() {
            let stands_alone = |(role, file): &(Role, PathBuf)| {
                let is_number = file
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit));
                let is_input = *role == Role::Input || *role == Role::Unmarked && is_number;
                layouts::own(file).is_some() || is_input && (!needs_answers || is_invalid(file))
            };
            if is_paired(&group) || group.iter().any(stands_alone) {
                found.add(folder, group)?
            } else {
                found.unused.extend(group.into_iter().map(|(_, file)| file))
            }
        }
        found.cases.sort_by(|a, b| Path::new(&a.name).cmp(b.name.as_ref()));
        found.unused.sort();
        Ok(found)
    }

    fn add(&mut self, folder: &Path, mut group: Vec<(Role, PathBuf)>) -> Result<()> {
        group.sort();
        let first = group[0].1.clone();
        let name = layouts::own(&first).map_or(layouts::without_txt(&first), |(_, name)| name);
        let name = name.display().to_string();
        let invalid = is_invalid(&first);
        let mut case = Case { name, input: PathBuf::new(), answers: Vec::new(), invalid };
        for (role, file) in group {
            match role {
                Role::Answer => case.answers.push(folder.join(file)),
                _ if file == first => case.input = folder.join(file),
                Role::Unmarked => self.unused.push(file),
                Role::Input => bail!("{:?} and {:?} have one name", folder.join(file), case.input),
            }
        }
        self.cases.push(case);
        Ok(())
    }

    /// Counts as unused what a Kattis package holds besides its cases: the inputs that test its
    /// validators, and a `.out` beside a `.ans`, which is only an example. Unless the data
    /// `is_kattis`, a plain pair is a case in any folder.
    pub(crate) fn drop_kattis_extras(&mut self, folder: &Path, is_kattis: bool) {
        let mut extras = Vec::new();
        let is_extra = |case: &mut Case| {
            let mut folders = Path::new(&case.name).parent().into_iter().flatten();
            let tests_validator = folders.any(|name| VALIDATOR_TESTS.iter().any(|it| name == *it));
            tests_validator && (is_kattis || case.answers.len() != 1 || !case.input.is_file())
        };
        for case in self.cases.extract_if(.., is_extra) {
            extras.extend(case.answers.into_iter().chain([case.input]));
        }
        let is_ans =
            |path: &PathBuf| layouts::lowercase_extension(&layouts::without_txt(path)) == "ans";
        for case in
            self.cases.iter_mut().filter(|case| is_kattis && case.answers.iter().any(is_ans))
        {
            extras.extend(case.answers.extract_if(.., |path| !is_ans(path)));
        }
        self.unused
            .extend(extras.iter().flat_map(|path| path.strip_prefix(folder)).map(PathBuf::from));
        self.unused.sort();
    }

    /// A line that names the unused files, if there are any.
    pub fn unused_note(&self) -> Option<String> {
        const SHOWN: usize = 5;
        let names: Vec<_> =
            self.unused.iter().take(SHOWN).map(|file| format!("{file:?}")).collect();
        let more = match self.unused.len() - names.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        (!names.is_empty())
            .then(|| format!("not used, as part of no case: {}{more}", names.join(", ")))
    }
}

fn is_paired(group: &[(Role, PathBuf)]) -> bool {
    let answers = group.iter().filter(|(role, _)| *role == Role::Answer).count();
    0 < answers && answers < group.len()
}

fn is_invalid(file: &Path) -> bool {
    file.parent().is_some_and(|parent| parent.starts_with("invalid"))
}

/// Every file that is not hidden, relative to `folder`. A broken link counts as a file.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => match error.path() {
                Some(link) if is_hidden(link) => continue,
                Some(link) if link.is_symlink() => link.into(),
                _ => return Err(error.into()),
            },
        };
        files.push(path.strip_prefix(folder)?.into());
    }
    Ok(files)
}

/// Undoes what Windows does to a text file: UTF-16, a byte order mark, CRLF and Ctrl-Z.
/// It works in place, since an answer can have hundreds of megabytes.
fn plain_text(bytes: Vec<u8>) -> Vec<u8> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let characters = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
        characters
            .map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect::<String>()
            .into_bytes()
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => bytes,
    };
    if text.starts_with(BYTE_ORDER_MARK) {
        text.drain(..BYTE_ORDER_MARK.len());
    }
    text.pop_if(|last| *last == 0x1a);
    if !text.contains(&b'\r') {
        return text;
    }
    let mut kept = 0;
    for index in 0..text.len() {
        if text[index] != b'\r' || text.get(index + 1).is_some_and(|&next| next != b'\n') {
            text[kept] = text[index];
            kept += 1;
        }
    }
    text.truncate(kept);
    text
}
