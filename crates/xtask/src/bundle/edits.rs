//! Changes to one text, by byte range.

use std::ops::Range;

pub struct Edits<'a> {
    pub source: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Edits { source, changes: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.changes.push((range, text.into()));
    }

    pub fn insert(&mut self, place: usize, text: impl Into<String>) {
        self.replace(place..place, text);
    }

    /// Removes `range`, and its lines if it has them to itself.
    pub fn remove(&mut self, range: Range<usize>) {
        let before = self.source[..range.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        match starts_line && self.source[range.end..].starts_with('\n') {
            true => self.replace(before.len()..range.end + 1, ""),
            false => self.replace(range, ""),
        }
    }

    pub fn covers(&self, place: usize) -> bool {
        self.changes.iter().any(|(range, _)| range.contains(&place))
    }

    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut done) = (String::new(), 0);
        for (range, replacement) in self.changes {
            text += &self.source[done..range.start.max(done)];
            text += &replacement;
            done = range.end.max(done);
        }
        text + &self.source[done..]
    }
}
