//! White space and comments. A line that starts inside a literal is part of a value, and is
//! never touched.

use super::source::{Edits, Source};
use super::tokens;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

/// Each line, with its end. One with a literal that runs on holds the rest of that literal too.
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
pub fn tidy(text: &str) -> Result<String> {
    let mut kept = String::new();
    for line in lines(text)?.into_iter().map(|line| &text[line]) {
        if line.trim_start().starts_with('}') && kept.ends_with("\n\n") {
            kept.pop();
        }
        if !line.trim().is_empty() {
            kept += line;
        } else if !kept.ends_with("\n\n") && !kept.ends_with("{\n") {
            kept += "\n";
        }
    }
    Ok(kept)
}

/// Removes the comments, the indentation and the blank lines from the modules in `text`.
/// What stands between the modules stays.
pub fn compact(text: &str) -> Result<String> {
    let mut edits = Edits::default();
    for token in tokens::parse(text)? {
        let TokenTree::Group(body) = token else { continue };
        let mut code = vec![body.span_open(), body.span_close()];
        tokens::walk(body.stream(), &mut |at| match at.token {
            TokenTree::Group(group) => code.extend([group.span_open(), group.span_close()]),
            other => code.push(other.span()),
        });
        let mut code: Vec<_> = code.iter().map(|span| span.byte_range()).collect();
        code.sort_by_key(|token| (token.start, token.end));
        let mut end = code[0].start;
        let mut seen = end;
        for token in code {
            // A doc comment is parsed as tokens, which all lie within it.
            let is_comment = token.start < seen || is_comment(&text[token.start..]);
            seen = seen.max(token.end);
            if !is_comment {
                let gap = &text[end..token.start];
                if !gap.is_empty() {
                    edits.replace(end..token.start, if gap.contains('\n') { "\n" } else { " " });
                }
                end = token.end;
            }
        }
    }
    Ok(edits.apply(&text.into()).text)
}

fn is_comment(rest: &str) -> bool {
    rest.starts_with("//") || rest.starts_with("/*")
}
