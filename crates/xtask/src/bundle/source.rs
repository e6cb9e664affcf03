//! Text that remembers where its hazards are, and edits to it.

use super::hazards::Hazard;
use std::ops::Range;

/// Rust code. A hazard moves with the code at its place, and goes when that is removed.
#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    pub hazards: Vec<(usize, Hazard)>,
}

impl<T: Into<String>> From<T> for Source {
    fn from(text: T) -> Self {
        Source { text: text.into(), hazards: Vec::new() }
    }
}

impl Source {
    /// This code, between two pieces of text.
    pub fn between(&self, before: &str, after: &str) -> Source {
        let mut whole = Source::from(before);
        whole.append(self);
        whole.text += after;
        whole
    }

    pub fn append(&mut self, other: &Source) {
        self.append_part(other, 0..other.text.len());
    }

    fn append_part(&mut self, other: &Source, part: Range<usize>) {
        for (place, hazard) in other.hazards.iter().filter(|(place, _)| part.contains(place)) {
            self.hazards.push((self.text.len() + place - part.start, hazard.clone()));
        }
        self.text += &other.text[part];
    }
}

/// Changes to one text, by byte range.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, Source)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, new: impl Into<Source>) {
        self.0.push((range, new.into()));
    }

    pub fn insert(&mut self, place: usize, new: impl Into<Source>) {
        self.replace(place..place, new);
    }

    /// Removes `range` of `text`, and its lines if it has them to itself.
    pub fn remove(&mut self, text: &str, range: Range<usize>) {
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        match starts_line && text[range.end..].starts_with('\n') {
            true => self.replace(before.len()..range.end + 1, ""),
            false => self.replace(range, ""),
        }
    }

    pub fn covers(&self, place: usize) -> bool {
        self.0.iter().any(|(range, _)| range.contains(&place))
    }

    pub fn apply(mut self, source: &Source) -> Source {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let mut edited = Source::default();
        let mut done = 0;
        for (range, replacement) in self.0 {
            edited.append_part(source, done..range.start.max(done));
            edited.append(&replacement);
            done = range.end.max(done);
        }
        edited.append_part(source, done..source.text.len());
        edited
    }
}
