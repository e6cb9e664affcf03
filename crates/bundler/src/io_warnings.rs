//! Finds code that goes past the buffers of `io_fast::run`, and so loses input or output.

use crate::source::Source;
use crate::tokens::{self, InContext, is, range};
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

/// The warnings for `crates`, which leave out the I/O library. There are none unless one calls `run`.
pub fn find(crates: &[&Source]) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    let mut calls_run = false;
    for source in crates {
        let code = tokens::parse(&source.text)?;
        let own = tokens::own_names(code.clone());
        tokens::walk(code.clone(), &mut |at| {
            let is_used = at.is_function_call() && !at.is_one_of(&own) || at.precedes(&["as"]);
            calls_run |= (is(at.token, "run") || is(at.token, "run_on_files")) && is_used;
        });
        walk(code, &own, None, &mut |place, text| warnings.push(source.message_at(place, text)));
    }
    Ok(if calls_run { warnings } else { Vec::new() })
}

/// `flushed` is the writer that was flushed, and has not been named since.
fn walk(
    code: TokenStream,
    own: &BTreeSet<String>,
    mut flushed: Option<String>,
    warn: &mut impl FnMut(usize, &str),
) {
    for at in InContext::each(&Vec::from_iter(code)) {
        if let TokenTree::Group(group) = at.token {
            walk(group.stream(), own, flushed.clone(), warn);
            flushed.take_if(|writer| tokens::words(group.stream()).contains(writer));
        }
        let Some(word) = at.word() else { continue };
        flushed.take_if(|writer| *writer == word);
        let is_call = at.is_function_call();
        let follows_run = || at.before.iter().any(|token| is(token, "run"));
        let text = match word.as_str() {
            "flush" if at.follows(&["."]) => {
                flushed = at.before.iter().nth_back(1).map(TokenTree::to_string);
                continue;
            }
            "print" | "println" if at.is_macro_call() => &format!(
                "{word}! overtakes what is waiting in the writer: \
                 use writeln!(output, ...), or eprintln! to debug"
            ),
            "stdout" if is_call => {
                "stdout() overtakes what is waiting in the writer: use the writer"
            }
            "stdin" if is_call => {
                "stdin() misses what the scanner has taken in: use input.read_line(name)"
            }
            "exit" if is_call && flushed.is_none() && !follows_run() => {
                "process::exit loses what is waiting in the writer: \
                 return Ok(()), or call output.flush()? first"
            }
            _ => continue,
        };
        if !at.is_one_of(own) {
            warn(range(at.token).start, text);
        }
    }
}
