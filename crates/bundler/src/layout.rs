//! White space and comments. A line that starts inside a literal is part of a value, and is
//! never touched.

use crate::source::{Edits, Source};
use crate::tokens;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

/// The bytes of each line, with its newline. A newline inside a literal does not end a line.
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

/// Removes the comments, the indentation and the blank lines. If it `packs`, the only white space
/// left is what keeps two tokens apart, and the line end before a private module.
pub fn compact(source: &Source, packs: bool) -> Result<Source> {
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
        let line_end = text[left.end..right.start].find('\n');
        let keeps_line = !packs || &text[right.clone()] == "mod";
        if keeps_line && let Some(offset) = line_end {
            // The original newline is kept, since its note tells where the line came from.
            edits.replace(left.end..left.end + offset, "");
            edits.replace(left.end + offset + 1..right.start, "");
        } else {
            let is_needed = !packs || could_merge(&text[left.clone()], &text[right.clone()]);
            edits.replace(left.end..right.start, if is_needed { " " } else { "" });
        }
    }
    Ok(edits.apply(source))
}

/// Whether two tokens could be read in another way without a space between them: as one name, as
/// a literal with a prefix or a suffix, or as one operator.
fn could_merge(left: &str, right: &str) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || !c.is_ascii() || "_'\"#.".contains(c);
    let in_operator = |c: char| "!$%&*+-./:<=>?@^|~".contains(c);
    // No operator of two characters ends in one of these, except for `&&` and `||`.
    let stands_apart = ["&", "|", "$", "!"].contains(&right) && left != right;
    left.ends_with(in_word) && right.starts_with(in_word)
        || left.ends_with(in_operator) && right.starts_with(in_operator) && !stands_apart
}

fn is_comment(rest: &str) -> bool {
    rest.starts_with("//") || rest.starts_with("/*")
}
