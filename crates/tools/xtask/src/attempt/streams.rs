//! Refuses a program that mixes io-fast with the standard streams, which would lose or reorder
//! input or output.
//!
//! The rule ignores the order in which calls happen. It covers all code outside io-fast that the
//! judge compiles, unless the compiler reports that code as dead. docs/io-fast.md states the rule
//! for users.

use super::clippy::{CRATE, Clippy, Finding, Question, Topic};
use anyhow::{Result, ensure};
use bundler::{Bundle, Location, impls_of, items_by_name};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::ops::Range;

/// Code that contains none of these words cannot break the rule, so clippy is not run on it. A
/// program without io-fast can only get the note on stderr, for which the first two words are
/// enough.
const WORDS: [&str; 6] = ["eprint", "dbg", "print", "stdin", "stdout", "exit"];
const PRINT: &str = "print! and println! overtake what is waiting in the writer: \
                     use writeln!(output, ...), or eprintln! to debug";
const PRINT_BESIDE_FILE: &str =
    "print! and println! miss the named output file: use writeln!(output, ...)";
const STDOUT: &str = "stdout() overtakes what is waiting in the writer: use the writer";
const STDIN: &str = "stdin() misses what the scanner has taken in: use input.read_line(name)";
const EXIT: &str = "process::exit loses what is waiting in the writer: return Ok(()), or make \
                    exit(0) the very next statement after output.flush()?;";
const STDERR: &str = "dbg! and eprintln! take time on the judge too: \
                      remove this, or put it under #[cfg(debug_assertions)]";

/// What to ask clippy about `bundle`.
pub fn questions(bundle: &Bundle) -> Vec<Question> {
    let text = &bundle.program.text;
    let words = if bundle.io.is_some() { &WORDS[..] } else { &WORDS[..2] };
    let mut words = words.iter().flat_map(|word| text.match_indices(word));
    if words.all(|(place, _)| outside_io(bundle, place).is_none()) {
        return Vec::new();
    }
    let mut questions = vec![
        Question::Macro("std::print", Topic::Print),
        Question::Macro("std::println", Topic::Print),
        Question::Macro("std::dbg", Topic::PrintToStderr),
        Question::Macro("std::eprint", Topic::PrintToStderr),
        Question::Macro("std::eprintln", Topic::PrintToStderr),
        Question::Function("std::io::stdin".into(), Topic::Stdin),
        Question::Function("std::io::stdout".into(), Topic::Stdout),
        Question::Function("std::process::exit".into(), Topic::Exit),
    ];
    let Some(io) = &bundle.io else { return questions };
    let mut add = |item: &str, topic| {
        questions.push(Question::Function(format!("{CRATE}::{}::{item}", io.path), topic));
    };
    add("run", Topic::Run);
    add("run_on_files", Topic::RunOnFiles);
    add("Readable::read", Topic::Read);
    add("Readable::read_vec", Topic::Read);
    add("Printable::print", Topic::Write);
    let in_io = text.match_indices("pub fn ").filter(|(at, _)| outside_io(bundle, *at).is_none());
    let names = in_io.flat_map(|(at, start)| text[at + start.len()..].split(['(', '<']).next());
    // Clippy passes over a method that the type does not have.
    for name in names.unique().filter(|name| *name != "new") {
        add(&format!("Scanner::{name}"), Topic::Read);
        add(&format!("Writer::{name}"), if name == "flush" { Topic::Flush } else { Topic::Write });
    }
    questions
}

/// The original file and line of the byte at `place`, or `None` if that byte is part of io-fast.
fn outside_io(bundle: &Bundle, place: usize) -> Option<&Location> {
    let location = bundle.program.location(place)?;
    bundle.io.as_ref().is_none_or(|io| *location.crate_name != io.name).then_some(location)
}

/// A program's uses of io-fast and of the standard streams, as clippy found them.
pub struct Uses<'a> {
    bundle: &'a Bundle,
    findings: &'a [Finding],
    items: BTreeMap<usize, Range<usize>>,
    /// Code in an `impl Printable` runs only if other code writes, so it is no write by itself.
    printable_impls: Vec<Range<usize>>,
}

impl<'a> Uses<'a> {
    pub fn new(bundle: &'a Bundle, findings: &'a [Finding]) -> Result<Self> {
        let text = &bundle.program.text;
        let (items, printable_impls) = (items_by_name(text)?, impls_of("Printable", text)?);
        Ok(Uses { bundle, findings, items, printable_impls })
    }

    /// An error message for each use that breaks the rule, with its line and its fix.
    pub fn faults(&self, names_output: bool, clippy: &Clippy) -> Result<Vec<String>> {
        let has = |topic| !self.live(topic, self.findings).is_empty();
        let runs = has(Topic::Run) || has(Topic::RunOnFiles);
        let mut exits = self.live(Topic::Exit, self.findings);
        exits.retain(|exit| !self.is_failure(exit) && !self.follows_flush(exit));
        let is_at_risk = has(Topic::Print) || runs && has(Topic::Stdout) || !exits.is_empty();
        let writes = self.has_write(Topic::Write, self.findings)
            || is_at_risk && self.writes_through_trait(clippy)?;

        let mut faults = Vec::new();
        if has(Topic::RunOnFiles) && names_output {
            faults.extend(self.lines(Topic::Print, PRINT_BESIDE_FILE));
        } else if writes {
            faults.extend(self.lines(Topic::Print, PRINT));
        }
        if runs && writes {
            faults.extend(self.lines(Topic::Stdout, STDOUT));
        }
        if runs && has(Topic::Read) {
            faults.extend(self.lines(Topic::Stdin, STDIN));
        }
        if writes {
            faults.extend(exits.iter().filter_map(|exit| self.line(exit, EXIT)));
        }
        Ok(faults)
    }

    /// A note on the first `dbg!` or `eprintln!`, which breaks no rule but makes the program
    /// slower.
    pub fn note(&self) -> Option<String> {
        self.lines(Topic::PrintToStderr, STDERR).into_iter().next()
    }

    /// The byte range of each finding on `topic` that is outside io-fast and not in dead code.
    fn live<'b>(
        &self,
        topic: Topic,
        findings: impl IntoIterator<Item = &'b Finding>,
    ) -> Vec<Range<usize>> {
        let dead_names = self.findings.iter().filter(|it| it.topic == Topic::Dead);
        let dead =
            Vec::from_iter(dead_names.flat_map(|it| self.items.get(&it.places.first()?.start)));
        let is_outside_io = |place: &&Range<usize>| outside_io(self.bundle, place.start).is_some();
        let covered = |finding: &Finding| {
            // A use in a macro is part of the function that calls the macro.
            let call = finding.places.last().filter(is_outside_io)?;
            let is_dead = dead.iter().any(|function| function.contains(&call.start));
            finding.places.iter().find(is_outside_io).filter(|_| !is_dead).cloned()
        };
        findings.into_iter().filter(|it| it.topic == topic).filter_map(covered).collect()
    }

    /// Whether a finding on `topic` that the rule covers lies outside every `impl Printable`.
    fn has_write(&self, topic: Topic, findings: &[Finding]) -> bool {
        let is_in_impl = |place: &Range<usize>| {
            outside_io(self.bundle, place.start).is_some()
                && self.printable_impls.iter().any(|block| block.contains(&place.start))
        };
        !self.live(topic, findings.iter().filter(|it| !it.places.iter().any(is_in_impl))).is_empty()
    }

    fn lines(&self, topic: Topic, message: &str) -> Vec<String> {
        self.live(topic, self.findings).iter().filter_map(|it| self.line(it, message)).collect()
    }

    fn line(&self, place: &Range<usize>, message: &str) -> Option<String> {
        Some(format!("{}: {message}", outside_io(self.bundle, place.start)?))
    }

    /// The text after `exit(`, up to the next `)`.
    fn status_of(&self, exit: &Range<usize>) -> Option<&str> {
        self.bundle.program.text[exit.end..].strip_prefix('(')?.split(')').next()
    }

    /// Whether `exit` is called with a literal other than 0, so that the run fails in any case.
    fn is_failure(&self, exit: &Range<usize>) -> bool {
        let status = self.status_of(exit).unwrap_or_default().trim().trim_start_matches('-');
        status.starts_with(|first| matches!(first, '1'..='9'))
            && status.chars().all(|next| next.is_alphanumeric() || next == '_')
    }

    /// Whether `exit` is the very next statement after a flush, with no call in its argument.
    fn follows_flush(&self, exit: &Range<usize>) -> bool {
        let is_just_before = |flush: &Range<usize>| {
            let between = self.bundle.program.text.get(flush.end..exit.start).unwrap_or_default();
            let code = between.lines().flat_map(|line| line.split("//").next()).join("");
            code.trim_end().strip_suffix(';').is_some_and(|rest| !rest.contains([';', '{', '}']))
        };
        self.status_of(exit).is_some_and(|status| !status.contains('('))
            && self.live(Topic::Flush, self.findings).iter().any(is_just_before)
    }

    /// Whether the writer is used as an `io::Write` or a `fmt::Write`, which calls none of its own
    /// methods. If so, the program does not compile without those two `impl`s.
    fn writes_through_trait(&self, clippy: &Clippy) -> Result<bool> {
        let (text, mut without) = (&self.bundle.program.text, self.bundle.program.text.clone());
        for (place, _) in text.match_indices("Write for Writer") {
            let block = self.items.get(&(place + "Write for ".len()));
            if let Some(block) = block.filter(|_| outside_io(self.bundle, place).is_none()) {
                without.replace_range(block.clone(), &" ".repeat(block.len()));
            }
        }
        // A clippy that no longer follows paths into the file must not pass every program.
        let has_seen_io = self.findings.iter().any(|it| it.topic == Topic::Flush);
        let has_writer = self.bundle.io.is_some() && text.contains("Drop for Writer");
        ensure!(has_seen_io || !has_writer, "this clippy does not report the calls into io-fast");
        if without == *text {
            return Ok(false);
        }
        let clippy = Clippy { record: clippy.record.with_added_extension("traits"), ..*clippy };
        Ok(self.has_write(Topic::Error, &clippy.errors_in(&without)?))
    }
}
