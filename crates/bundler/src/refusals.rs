//! Finds kept code that could not be built as one file, or that would give other values there.

use crate::source::Source;
use crate::tokens::{self, InContext, range};
use crate::{Crate, Dependency};
use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;

const NEEDS_MORE_THAN_THE_FILE: [&str; 5] =
    ["include", "include_str", "include_bytes", "env", "option_env"];
const TELLS_ITS_PLACE: [&str; 4] = ["line", "column", "file", "module_path"];
const WRITES_TO_STDERR: &str = "eprint eprintln stderr dbg panic unreachable todo unimplemented \
    assert assert_eq assert_ne debug_assert expect warn";

/// Fails on the first such code in `kept`, which is what is left of `member`. Returns warnings for
/// the code that is only in doubt.
pub fn check(member: &Crate, kept: &Source) -> Result<Vec<String>> {
    kept.check_refusals()?;
    let code = tokens::parse(&kept.text)?;
    let own = tokens::own_names(code.clone());
    let mut finder = Finder { member, kept, own, warnings: Vec::new() };
    finder.walk(code, Stderr::Elsewhere)?;
    Ok(finder.warnings)
}

/// Where the nearest write to stderr is. No verdict depends on what goes there.
#[derive(Clone, Copy, PartialEq)]
enum Stderr {
    AroundThis,
    InThisBlock,
    Elsewhere,
}

struct Finder<'a> {
    member: &'a Crate,
    kept: &'a Source,
    own: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Finder<'_> {
    fn walk(&mut self, code: TokenStream, stderr: Stderr) -> Result<()> {
        let writers = || WRITES_TO_STDERR.split(' ');
        for at in InContext::each(&Vec::from_iter(code)) {
            if let TokenTree::Group(group) = at.token {
                let inner = match group.delimiter() {
                    _ if stderr == Stderr::AroundThis => stderr,
                    _ if writers().any(|name| at.follows_call_of(name)) => Stderr::AroundThis,
                    Delimiter::Brace => {
                        let words = tokens::words(group.stream());
                        let writes = writers().any(|name| words.contains(name));
                        if writes { Stderr::InThisBlock } else { Stderr::Elsewhere }
                    }
                    _ => stderr,
                };
                self.walk(group.stream(), inner)?;
            } else if let Some(word) = at.word() {
                self.assess(at, &word, stderr)?;
            }
        }
        Ok(())
    }

    fn assess(&mut self, at: InContext, word: &str, stderr: Stderr) -> Result<()> {
        let here = |text: &str| self.kept.message_at(range(at.token).start, text);
        if let Some(Dependency::Unavailable(reason)) = self.member.dependencies.get(word)
            && (at.starts_path() || at.follows(&["use"]) || at.follows(&["extern", "crate"]))
        {
            bail!(here(reason));
        }
        if at.is_macro_call() && NEEDS_MORE_THAN_THE_FILE.contains(&word) {
            bail!(here(&format!("{word}! needs more than the one file that a judge gets")));
        }
        let tells_place = at.is_macro_call() && TELLS_ITS_PLACE.contains(&word);
        let may_tell_place = match word {
            "type_name" | "type_name_of_val" => at.is_function_call() || at.precedes_colons(),
            _ => word == "Location" && at.precedes(&[":", ":", "caller"]),
        };
        if !(tells_place || may_tell_place)
            || stderr == Stderr::AroundThis
            || at.is_one_of(&self.own)
        {
            return Ok(());
        }
        let effect = if tells_place { "! gives" } else { " may give" };
        let message = here(&format!("{word}{effect} another value in one file: keep it to stderr"));
        if tells_place && stderr == Stderr::Elsewhere {
            bail!(message);
        }
        self.warnings.push(message);
        Ok(())
    }
}
