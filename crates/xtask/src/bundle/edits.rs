//! Changes to one source file, by byte range.

use proc_macro2::Span;
use std::ops::Range;

#[derive(Default)]
pub struct Edits {
    changes: Vec<(Range<usize>, String)>,
    /// The first reason why the file cannot be bundled.
    pub refusal: Option<(Span, String)>,
    /// Where a library is named in a way that needs it imported.
    pub mentions: Vec<(usize, String)>,
    /// Where white space is part of a value.
    pub literals: Vec<Range<usize>>,
}

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.changes.push((range, text));
    }

    pub fn covers(&self, place: usize) -> bool {
        self.changes.iter().any(|(range, _)| range.contains(&place))
    }

    pub fn refuse(&mut self, span: Span, reason: String) {
        self.refusal.get_or_insert((span, reason));
    }

    /// Turns each four spaces of indentation into a tab, which saves an eighth of the size.
    pub fn indent_with_tabs(&mut self, source: &str) {
        for start in source.match_indices("\n    ").map(|(newline, _)| newline + 1) {
            if !self.covers(start) && !self.literals.iter().any(|range| range.contains(&start)) {
                let levels = source[start..].bytes().take_while(|&byte| byte == b' ').count() / 4;
                self.replace(start..start + 4 * levels, "\t".repeat(levels));
            }
        }
    }

    pub fn apply(mut self, source: &str) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut done) = (String::new(), 0);
        for (range, replacement) in self.changes {
            text += &source[done..range.start.max(done)];
            text += &replacement;
            done = range.end.max(done);
        }
        text + &source[done..]
    }
}
