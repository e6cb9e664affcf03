//! White space and comments. A line that starts inside a literal is part of a value, and is
//! never touched.

use crate::source::{Edits, Source};
use crate::tokens;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

/// The byte range of each line, with its newline. A newline inside a literal does not end a line.
fn lines(text: &str) -> Result<Vec<Range<usize>>> {
    let mut literals = Vec::new();
    tokens::walk(tokens::parse(text)?, &mut |at| {
        if let TokenTree::Literal(literal) = at.token {
            literals.push(literal.span().byte_range());
        }
    });
    literals.retain(|literal| text[literal.clone()].contains('\n'));
    let mut lines = Vec::new();
    let mut start = 0;
    for (end, _) in text.match_indices('\n') {
        if !literals.iter().any(|literal| literal.contains(&end)) {
            lines.push(start..end + 1);
            start = end + 1;
        }
    }
    Ok(lines)
}

pub fn indent(source: &Source, margin: &str) -> Result<Source> {
    let mut edits = Edits::default();
    for line in lines(&source.text)?.into_iter().filter(|line| line.len() > 1) {
        edits.insert(line.start, margin);
    }
    Ok(edits.apply(source))
}

/// Removes the blank lines that dropped items leave behind.
pub fn tidy(source: &Source) -> Result<Source> {
    let mut edits = Edits::default();
    for line in lines(&source.text)? {
        let (before, after) = (&source.text[..line.start], &source.text[line.end..]);
        let is_needless = before.ends_with("\n\n")
            || before.ends_with("{\n")
            || after.trim_start().starts_with('}');
        if source.text[line.clone()].trim().is_empty() && is_needless {
            edits.replace(line, "");
        }
    }
    Ok(edits.apply(source))
}

/// Indents with a tab for every four spaces, which looks the same in a quarter of the bytes.
pub fn with_tabs(source: &Source) -> Result<Source> {
    let mut edits = Edits::default();
    for line in lines(&source.text)? {
        let spaces = source.text[line.clone()].bytes().take_while(|&byte| byte == b' ').count();
        edits.replace(line.start..line.start + spaces, "\t".repeat(spaces.div_ceil(4)));
    }
    Ok(edits.apply(source))
}

/// Removes the comments, and the lines that held nothing else.
pub fn without_comments(source: &Source) -> Result<Source> {
    let text = &source.text;
    let mut spans = Vec::new();
    tokens::walk(tokens::parse(text)?, &mut |at| match at.token {
        TokenTree::Group(group) => spans.extend([group.span_open(), group.span_close()]),
        other => spans.push(other.span()),
    });
    let mut code: Vec<_> = spans.iter().map(|span| span.byte_range()).collect();
    code.sort_by_key(|token| (token.start, token.end));
    // A doc comment is parsed as tokens, which all lie within it.
    let mut seen = 0;
    code.retain(|token| {
        let is_code = token.start >= seen && !is_comment(&text[token.start..]);
        seen = seen.max(token.end);
        is_code
    });
    let mut edits = Edits::default();
    for (left, right) in code.iter().zip(&code[1..]).filter(|(left, right)| left.end < right.start)
    {
        let gap = &text[left.end..right.start];
        let Some(line_end) = gap.find('\n').map(|offset| left.end + offset) else {
            edits.replace(left.end..right.start, " ");
            continue;
        };
        let last_line = gap.rsplit('\n').next().unwrap_or_default();
        let margin = &last_line[..last_line.len() - last_line.trim_start().len()];
        let blank_line = if gap.contains("\n\n") { "\n" } else { "" };
        // The original newline is kept, since its note tells where the line came from.
        edits.replace(left.end..line_end, "");
        edits.replace(line_end + 1..right.start, format!("{blank_line}{margin}"));
    }
    Ok(edits.apply(source))
}

fn is_comment(rest: &str) -> bool {
    rest.starts_with("//") || rest.starts_with("/*")
}
