//! White space. A line that starts inside a literal is part of a value, and is never touched.

use super::tokens;
use anyhow::{Result, anyhow};
use proc_macro2::TokenTree;

/// The lines of `text`. One with a literal that runs on holds the rest of that literal too.
fn lines(text: &str) -> Result<Vec<&str>> {
    let mut literals = Vec::new();
    tokens::walk(text.parse().map_err(|error| anyhow!("{error}"))?, &mut |at| {
        if let TokenTree::Literal(literal) = at.token {
            literals.extend(
                Some(literal.span().byte_range()).filter(|at| text[at.clone()].contains('\n')),
            );
        }
    });
    let (mut lines, mut start) = (Vec::new(), 0);
    for (end, _) in text.match_indices('\n') {
        if !literals.iter().any(|literal| literal.contains(&end)) {
            lines.push(&text[start..end]);
            start = end + 1;
        }
    }
    lines.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    Ok(lines)
}

fn joined(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect()
}

pub fn indent(text: &str, margin: &str) -> Result<String> {
    let margin = |line: &str| if line.is_empty() { "" } else { margin };
    Ok(joined(lines(text)?.into_iter().map(|line| format!("{}{line}", margin(line)))))
}

/// Turns each four spaces of indentation into a tab, which saves an eighth of the size.
pub fn with_tabs(text: &str) -> Result<String> {
    Ok(joined(lines(text)?.into_iter().map(|line| {
        let levels = line.bytes().take_while(|&byte| byte == b' ').count() / 4;
        "\t".repeat(levels) + &line[4 * levels..]
    })))
}

/// Removes the lines that are only a comment.
pub fn without_comments(text: &str) -> Result<String> {
    Ok(joined(lines(text)?.into_iter().filter(|line| !line.trim_start().starts_with("//"))))
}

/// Removes the blank lines that dropped items leave behind.
pub fn tidy(text: &str) -> Result<String> {
    let mut kept: Vec<&str> = Vec::new();
    for line in lines(text)?.into_iter().chain(["}"]) {
        if line.trim_start().starts_with('}') && kept.last() == Some(&"") {
            kept.pop();
        }
        if !line.trim().is_empty() {
            kept.push(line);
        } else if kept.last().is_some_and(|last| !last.is_empty() && !last.ends_with('{')) {
            kept.push("");
        }
    }
    kept.pop();
    Ok(joined(kept))
}
