//! Source text that records the file and the line of each part, and edits that preserve this
//! record.

use anyhow::{Result, bail};
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// A line of one of the files that were read.
#[derive(Clone, Debug)]
pub struct Location {
    /// The name of the crate that the file belongs to.
    pub crate_name: Arc<str>,
    file: Arc<Path>,
    line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

/// A fact about one byte of the text. It moves with that byte, and is removed with it.
#[derive(Clone)]
enum Note {
    /// The byte is the newline at the end of this line of an original file.
    EndOf(Location),
    /// The code at this byte cannot be bundled, for this reason. That matters only if pruning keeps
    /// the code.
    Refusal(String),
}

/// Rust code, which may have been joined from many files.
#[derive(Clone, Default)]
pub struct Source {
    /// Text may be added at its end. Any other change would misplace the notes.
    pub text: String,
    /// Each note with the index of its byte, in order.
    notes: Vec<(usize, Note)>,
}

impl<T: Into<String>> From<T> for Source {
    fn from(text: T) -> Self {
        Source { text: text.into(), notes: Vec::new() }
    }
}

impl Source {
    pub(crate) fn of_file(crate_name: &str, file: &Path, text: String) -> Self {
        let first = Location { crate_name: crate_name.into(), file: file.into(), line: 1 };
        let note = |((place, _), line)| (place, Note::EndOf(Location { line, ..first.clone() }));
        Source { notes: text.match_indices('\n').zip(1..).map(note).collect(), text }
    }

    /// The original file and line of the byte at offset `place`.
    pub fn location(&self, place: usize) -> Option<&Location> {
        self.notes_in(place..usize::MAX).iter().find_map(|(_, note)| match note {
            Note::EndOf(location) => Some(location),
            Note::Refusal(_) => None,
        })
    }

    /// Prefixes `message` with the original file and line of the byte at `place`.
    pub(crate) fn message_at(&self, place: usize, message: &str) -> String {
        self.location(place).map_or(message.into(), |location| format!("{location}: {message}"))
    }

    /// Fails if any code is left that [`Edits::refuse`] was called on.
    pub(crate) fn check_refusals(&self) -> Result<()> {
        for (place, note) in &self.notes {
            if let Note::Refusal(reason) = note {
                bail!(self.message_at(*place, reason));
            }
        }
        Ok(())
    }

    /// Returns this code with `before` in front of it and `after` behind it.
    pub fn between(&self, before: &str, after: &str) -> Source {
        let mut whole = Source::from(before);
        whole.append(self);
        whole.text += after;
        whole
    }

    /// Returns this code without surrounding white space, and with one final newline.
    pub(crate) fn trimmed(&self) -> Source {
        let end = self.text.trim_end().len();
        let mut trimmed = self.part(end - self.text.trim().len()..end);
        // The original newline is kept, since its note tells where the last line came from.
        let line_end = self.text[end..].find('\n').map(|gap| self.part(end + gap..end + gap + 1));
        trimmed.append(&line_end.unwrap_or("\n".into()));
        trimmed
    }

    pub(crate) fn append(&mut self, other: &Source) {
        let moved = |(place, note): &(usize, Note)| (self.text.len() + place, note.clone());
        self.notes.extend(other.notes.iter().map(moved));
        self.text += &other.text;
    }

    pub(crate) fn part(&self, part: Range<usize>) -> Source {
        let moved = |(place, note): &(usize, Note)| (place - part.start, note.clone());
        let notes = self.notes_in(part.clone()).iter().map(moved).collect();
        Source { text: self.text[part].into(), notes }
    }

    fn notes_in(&self, part: Range<usize>) -> &[(usize, Note)] {
        let before = |end| self.notes.partition_point(|(place, _)| *place < end);
        &self.notes[before(part.start)..before(part.end)]
    }
}

/// Changes to one text, by byte range. A change inside the range of another has no effect.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, Source)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, new: impl Into<Source>) {
        self.0.push((range, new.into()));
    }

    pub fn insert(&mut self, place: usize, new: impl Into<Source>) {
        self.replace(place..place, new);
    }

    /// Refuses the bundle if the code at `place` is still there after pruning.
    pub fn refuse(&mut self, place: usize, reason: impl Into<String>) {
        let notes = vec![(0, Note::Refusal(reason.into()))];
        self.insert(place, Source { text: String::new(), notes });
    }

    /// Removes `range` of `text`. If nothing else is on its lines, the whole lines are removed.
    pub fn remove(&mut self, text: &str, range: Range<usize>) {
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let has_own_lines = starts_line && text[range.end..].starts_with('\n');
        self.replace(if has_own_lines { before.len()..range.end + 1 } else { range }, "");
    }

    pub fn apply(mut self, source: &Source) -> Source {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let mut edited = Source::default();
        let mut done = 0;
        for (range, replacement) in self.0 {
            if range.start >= done {
                edited.append(&source.part(done..range.start));
                edited.append(&replacement);
            }
            done = range.end.max(done);
        }
        edited.append(&source.part(done..source.text.len()));
        edited
    }
}
