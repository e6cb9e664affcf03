//! Finds code that a judge could not build, or that would go wrong there without a sign.

use super::tokens::{self, At, is, range};
use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::HashSet;

const NEEDS_MORE_THAN_THE_FILE: [&str; 5] =
    ["include", "include_str", "include_bytes", "env", "option_env"];
const TELLS_ITS_PLACE: [&str; 4] = ["line", "column", "file", "module_path"];
const WRITES_TO_STDERR: [&str; 14] = [
    "eprint",
    "eprintln",
    "stderr",
    "dbg",
    "panic",
    "unreachable",
    "todo",
    "unimplemented",
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "expect",
    "warn",
];

/// What follows from a hazard.
#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Refusal,
    RefusalIfUsed,
    WarningIfUsed,
    /// A warning if the code is used, and the solver is under `io_fast::run`.
    WarningUnderRun,
    /// No hazard, but the call that puts the solver under `io_fast::run`.
    CallOfRun,
}

#[derive(Clone)]
pub struct Hazard {
    pub severity: Severity,
    pub message: String,
}

/// What the tokens being walked are inside of.
#[derive(Clone, Default)]
struct Within {
    /// The arguments of something that writes to stderr.
    stderr_call: bool,
    /// A block that writes to stderr somewhere.
    stderr_block: bool,
    /// The writer that was flushed, and has not been named since.
    flushed: Option<String>,
}

struct Finder {
    found: Vec<(usize, Hazard)>,
    /// The file's own functions, and its macros with their `!`, which are then not the ones meant here.
    own: HashSet<String>,
}

/// The hazards in one file, with their places.
pub fn find(file: TokenStream) -> Vec<(usize, Hazard)> {
    let mut own = HashSet::new();
    tokens::walk(file.clone(), &mut |at| {
        own.extend(at.word().filter(|_| at.follows(&["fn"])));
        own.extend(at.word().filter(|_| at.follows(&["macro_rules", "!"])).map(|name| name + "!"));
    });
    let mut finder = Finder { found: Vec::new(), own };
    finder.walk(file, Within::default());
    finder.found
}

/// The warnings for the hazards that are left in a pruned bundle, or else its refusal.
pub fn warnings(hazards: &[&Hazard], has_io: bool) -> Result<Vec<String>> {
    let is_under_run = has_io && hazards.iter().any(|it| it.severity == Severity::CallOfRun);
    let mut warnings = Vec::new();
    for Hazard { severity, message } in hazards {
        match severity {
            Severity::Refusal | Severity::RefusalIfUsed => bail!("{message}"),
            Severity::WarningIfUsed => warnings.push(message.clone()),
            Severity::WarningUnderRun if is_under_run => warnings.push(message.clone()),
            Severity::WarningUnderRun | Severity::CallOfRun => {}
        }
    }
    Ok(warnings)
}

fn mentions(stream: TokenStream, words: &[&str]) -> bool {
    let mut found = false;
    tokens::walk(stream, &mut |at| found |= words.iter().any(|word| is(at.token, word)));
    found
}

impl Finder {
    fn walk(&mut self, stream: TokenStream, mut within: Within) {
        for at in At::each(&stream.into_iter().collect::<Vec<_>>()) {
            if let TokenTree::Group(group) = at.token {
                let mut inside = within.clone();
                inside.stderr_call |= WRITES_TO_STDERR.iter().any(|name| at.follows_call_of(name));
                if group.delimiter() == Delimiter::Brace {
                    inside.stderr_block = mentions(group.stream(), &WRITES_TO_STDERR);
                }
                self.walk(group.stream(), inside);
                within.flushed.take_if(|writer| mentions(group.stream(), &[writer]));
            }
            let Some(word) = at.word() else { continue };
            within.flushed.take_if(|writer| *writer == word);
            if let [.., writer, dot] = at.before
                && word == "flush"
                && is(dot, ".")
            {
                within.flushed = Some(writer.to_string());
            }
            if let Some((severity, message)) = self.assess(at, &word, &within) {
                self.found.push((range(at.token).start, Hazard { severity, message }));
            }
        }
    }

    fn assess(&self, at: At, word: &str, within: &Within) -> Option<(Severity, String)> {
        let is_macro = at.is_macro_call();
        let is_own = match at.follows_colons() {
            true => is_macro && !at.follows(&["std", ":", ":"]) && !at.follows(&["core", ":", ":"]),
            false => self.own.contains(&format!("{word}{}", if is_macro { "!" } else { "" })),
        };
        let is_call = at.is_function_call() && !is_own;
        let under_run = |text: &str| Some((Severity::WarningUnderRun, text.into()));
        match word {
            _ if is_macro && NEEDS_MORE_THAN_THE_FILE.contains(&word) => Some((
                Severity::Refusal,
                format!("{word}! needs more than the one file that a judge gets"),
            )),
            _ if is_macro && TELLS_ITS_PLACE.contains(&word) && !within.stderr_call && !is_own => {
                let severity = if within.stderr_block {
                    Severity::WarningIfUsed
                } else {
                    Severity::RefusalIfUsed
                };
                Some((
                    severity,
                    format!("{word}! gives another value in one file: keep it to stderr"),
                ))
            }
            "type_name" | "type_name_of_val" | "Location"
                if !within.stderr_call
                    && !is_own
                    && (is_call
                        || at.precedes(&[":", ":", "<"])
                        || at.precedes(&[":", ":", "caller"])) =>
            {
                Some((
                    Severity::WarningIfUsed,
                    format!("{word} may give another value in one file: keep it to stderr"),
                ))
            }
            "print" | "println" if is_macro && !is_own => under_run(&format!(
                "{word}! overtakes what is waiting in the writer: use writeln!(output, ...), or eprintln! to debug"
            )),
            "stdout" if is_call => {
                under_run("stdout() overtakes what is waiting in the writer: use the writer")
            }
            "stdin" if is_call => {
                under_run("stdin() misses what the scanner has taken in: use input.read_line(name)")
            }
            "exit"
                if is_call
                    && within.flushed.is_none()
                    && !at.before.iter().any(|token| is(token, "run")) =>
            {
                under_run(
                    "process::exit loses what is waiting in the writer: return Ok(()), or call output.flush()? first",
                )
            }
            "run" | "run_on_files" if is_call || at.precedes(&["as"]) => {
                Some((Severity::CallOfRun, String::new()))
            }
            _ => None,
        }
    }
}
