//! Finds kept code that could not be built as one file, or that would give other values there.

use crate::source::Source;
use crate::tokens::{self, InContext, is, range};
use crate::{Crate, Dependency};
use anyhow::{Result, bail};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

const NEEDS_MORE_THAN_THE_FILE: [&str; 4] = ["include", "include_str", "include_bytes", "env"];
const TELLS_ITS_PLACE: [&str; 4] = ["line", "column", "file", "module_path"];
const MAY_TELL_ITS_PLACE: [&str; 3] = ["type_name", "type_name_of_val", "Location"];
const WRITES_TO_STDERR: &str = "eprint eprintln stderr dbg panic unreachable todo unimplemented \
    assert assert_eq assert_ne debug_assert expect warn";

/// Fails on the first construct in `kept` that cannot be bundled. `kept` is what pruning left of
/// `member`.
pub fn check(member: &Crate, kept: &Source) -> Result<()> {
    kept.check_refusals()?;
    let code = tokens::parse(&kept.text)?;
    let own = tokens::own_names(code.clone());
    Finder { member, kept, own }.walk(code, false)
}

struct Finder<'a> {
    member: &'a Crate,
    kept: &'a Source,
    own: BTreeSet<String>,
}

impl Finder<'_> {
    /// Checks `code`. If it `is_for_stderr`, it may use `line!` and the like, since no verdict
    /// depends on stderr.
    fn walk(&self, code: TokenStream, is_for_stderr: bool) -> Result<()> {
        let tokens = Vec::from_iter(code);
        for at in InContext::each(&tokens) {
            if let TokenTree::Group(group) = at.token {
                let walked = self.walk(group.stream(), is_for_stderr || writes_to_stderr(at));
                if walked.is_err() && is_saved_for_stderr(at) {
                    self.walk(group.stream(), true)?;
                } else {
                    walked?;
                }
            } else if let Some(word) = at.word() {
                self.assess(at, &word, is_for_stderr)?;
            }
        }
        Ok(())
    }

    fn assess(&self, at: InContext, word: &str, is_for_stderr: bool) -> Result<()> {
        let here = |text: &str| self.kept.message_at(range(at.token).start, text);
        if let Some(Dependency::Unavailable(reason)) = self.member.dependencies.get(word)
            && (at.starts_path() || at.follows(&["use"]) || at.follows(&["extern", "crate"]))
        {
            bail!(here(reason));
        }
        if at.is_macro_call() && NEEDS_MORE_THAN_THE_FILE.contains(&word) {
            bail!(here(&format!("{word}! needs more than the one file that a judge gets")));
        }
        let effect = match word {
            _ if at.is_macro_call() && TELLS_ITS_PLACE.contains(&word) => "! gives",
            "Location" if !at.precedes(&[":", ":", "caller"]) => return Ok(()),
            _ if MAY_TELL_ITS_PLACE.contains(&word)
                && (at.is_function_call() || at.precedes_colons()) =>
            {
                " may give"
            }
            _ => return Ok(()),
        };
        if !is_for_stderr && !at.is_one_of(&self.own) && !is_saved_for_stderr(at) {
            bail!(here(&format!("{word}{effect} another value in one file: keep it to stderr")));
        }
        Ok(())
    }
}

/// Whether `at` is the arguments of `eprintln!`, of `writeln!(stderr(), ...)` or the like.
fn writes_to_stderr(at: InContext) -> bool {
    let is_write = || at.follows_call_of("write") || at.follows_call_of("writeln");
    WRITES_TO_STDERR.split(' ').any(|name| at.follows_call_of(name))
        || is_write() && {
            let sink = tokens::inside(at.token).into_iter().take_while(|token| !is(token, ","));
            tokens::words(sink.collect()).iter().any(|word| word.ends_with("err"))
        }
}

/// Whether `at` is in the value of a `let` whose variable goes nowhere but to stderr.
fn is_saved_for_stderr(at: InContext) -> bool {
    let statement = at.before.rsplit(|token| is(token, ";")).next().unwrap_or_default();
    let [keyword, name, ..] = statement else { return false };
    let rest = at.after.iter().skip_while(|token| !is(token, ";"));
    let is_variable = matches!(name, TokenTree::Ident(name) if name != "mut");
    is(keyword, "let") && is_variable && !escapes(&name.to_string(), rest.cloned().collect())
}

/// Whether `code` names `variable`, even in a format string, other than to write it to stderr.
fn escapes(variable: &str, code: TokenStream) -> bool {
    InContext::each(&Vec::from_iter(code)).any(|at| match at.token {
        TokenTree::Group(group) => !writes_to_stderr(at) && escapes(variable, group.stream()),
        TokenTree::Literal(text) => text.to_string().contains(&format!("{{{variable}")),
        other => is(other, variable),
    })
}
