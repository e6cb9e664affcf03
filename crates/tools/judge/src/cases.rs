//! Finds the cases in a fixture folder.

use crate::View;
use crate::layouts::{self, Role};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The folders of a Kattis package that test its validators.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// One test case: an input file and its expected answer.
#[derive(Clone, Debug)]
pub struct Case {
    /// The path of the input below the fixture folder, without `.in` or `.txt`.
    pub name: String,
    /// The input file, which is missing if only an answer was found.
    pub input: PathBuf,
    /// The answer files. There may be none. If there are several, they must have the same text.
    pub answers: Vec<PathBuf>,
    /// Whether the case is under `invalid/`, so that the solver must refuse its input.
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
    /// The data files that belong to no case, as paths relative to the folder.
    pub unpaired: Vec<PathBuf>,
}

impl Fixtures {
    /// Finds the cases in `folder` and its subfolders. A folder that does not exist has no cases.
    /// If `needs_answers` is false, as with a checker, an input without an answer is a case too.
    pub fn find(folder: &Path, needs_answers: bool) -> Result<Self> {
        let mut found = Fixtures::default();
        let mut own = BTreeMap::<_, Vec<_>>::new();
        let mut rest = Vec::new();
        for file in files(folder)?.into_iter().filter(|file| !layouts::is_never_data(file)) {
            match layouts::own(&file) {
                Some((role, name)) => own.entry(name).or_default().push((role as usize, file)),
                None => rest.push(file),
            }
        }
        // Our own layout goes first, so that no other can take its pairs apart.
        for group in own.into_values() {
            rest.extend(found.add_if_paired(folder, group)?);
        }
        let mut others = BTreeMap::<_, Vec<_>>::new();
        for file in rest {
            let (key, answer_words) = layouts::shared_key(&file);
            others.entry(key).or_default().push((answer_words, file));
        }
        for group in others.into_values() {
            for file in found.add_if_paired(folder, group)? {
                found.add_alone(folder, file, needs_answers);
            }
        }
        found.cases.sort_by(|a, b| Path::new(&a.name).cmp(b.name.as_ref()));
        found.unpaired.sort();
        Ok(found)
    }

    /// Adds a `group` of related files as a case. The file of the lowest rank is the input, and the
    /// others are answers. If all files have the same rank, they form no case, and are returned.
    fn add_if_paired(
        &mut self,
        folder: &Path,
        mut group: Vec<(usize, PathBuf)>,
    ) -> Result<Vec<PathBuf>> {
        group.sort();
        let (ranks, files): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        if ranks.first() == ranks.last() {
            return Ok(files);
        }
        let [first, second] = [0, 1].map(|index| folder.join(&files[index]));
        ensure!(ranks[0] < ranks[1], "{first:?} and {second:?} have one name");
        self.add(&files[0], first, files[1..].iter().map(|file| folder.join(file)).collect());
        Ok(Vec::new())
    }

    fn add_alone(&mut self, folder: &Path, file: PathBuf, needs_answers: bool) {
        let may_stand_alone = !needs_answers || is_invalid(&file);
        match layouts::own(&file) {
            Some((Role::Answer, _)) => self.add(&file, PathBuf::new(), vec![folder.join(&file)]),
            Some((Role::Input, _)) => self.add(&file, folder.join(&file), Vec::new()),
            None if layouts::is_description(&file) => {}
            None if may_stand_alone && layouts::is_lone_input(&file) => {
                self.add(&file, folder.join(&file), Vec::new());
            }
            None => self.unpaired.push(file),
        }
    }

    fn add(&mut self, named_after: &Path, input: PathBuf, answers: Vec<PathBuf>) {
        let name =
            layouts::own(named_after).map_or(layouts::without_txt(named_after), |(_, name)| name);
        let (name, invalid) = (name.display().to_string(), is_invalid(named_after));
        self.cases.push(Case { name, input, answers, invalid });
    }

    /// Removes the parts of a Kattis package that are not cases: the inputs that test its
    /// validators, and a `.out` beside a `.ans`, which is only an example. If `is_kattis` is false,
    /// an input with one answer stays a case in any folder.
    pub(crate) fn drop_kattis_extras(&mut self, is_kattis: bool) {
        self.cases.retain(|case| {
            let mut folders = Path::new(&case.name).parent().into_iter().flatten();
            let tests_validator = folders.any(|name| VALIDATOR_TESTS.iter().any(|it| name == *it));
            !tests_validator || !is_kattis && case.answers.len() == 1 && case.input.is_file()
        });
        let is_ans =
            |path: &PathBuf| layouts::lowercase_extension(&layouts::without_txt(path)) == "ans";
        for case in &mut self.cases {
            if is_kattis && case.answers.iter().any(is_ans) {
                case.answers.retain(is_ans);
            }
        }
    }

    /// The error message for data files that belong to no case, if there are any.
    pub fn complaint(&self) -> Option<String> {
        let names = self.unpaired.iter().map(|file| format!("{file:?}")).join(", ");
        let names = View::BRIEF.of(names.as_bytes());
        let advice = "name each input NAME.in and its answer NAME.out, or move them away";
        (!self.unpaired.is_empty()).then(|| format!("no case has {names}: {advice}"))
    }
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
