//! Finds code that goes past the buffers of `io_fast::run`, and so loses input or output.
//!
//! `functions` collects the code that the solver can reach, and `flow` follows it from `main`.
//! `switches` tells which parts are for debugging alone.

mod flow;
mod functions;
mod switches;

use crate::{Crate, ReadFile, compose};
use anyhow::Result;
use functions::Functions;
use std::collections::BTreeSet;
use switches::Switches;

/// Code that holds none of these has nothing to find.
pub const STREAM_WORDS: [&str; 5] = ["print", "stdin", "stdout", "exit", "dbg"];

/// What a solver does with the standard streams. Each line starts with a file and a line.
#[derive(Debug, Default)]
pub struct StreamUse {
    /// What makes it wrong on any input that gets there, with the fix.
    pub faults: Vec<String>,
    /// What only makes it slow.
    pub notes: Vec<String>,
}

/// Looks at all that `solver` can reach, when it is built without debug assertions and with the
/// `cfg`s in `set`.
pub fn stream_use(
    solver: &Crate,
    libraries: &[Crate],
    set: &BTreeSet<String>,
    read_file: ReadFile,
) -> Result<StreamUse> {
    let io = libraries.iter().find(|library| library.is_io).map(|library| library.name.as_str());
    let others = libraries.iter().filter(|library| !library.is_io);
    let code = compose::reachable(solver, others, read_file)?;
    let file = syn::parse_str(&code.text)?;
    let switches = Switches::of(&file, set);
    let mut found = StreamUse::default();
    for (place, finding) in flow::follow(&Functions::of(&file, &switches), &switches, io) {
        let lines = if finding.is_fault() { &mut found.faults } else { &mut found.notes };
        lines.push(code.message_at(place, finding.message()));
    }
    found.faults.dedup();
    found.notes.dedup();
    Ok(found)
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Finding {
    Print,
    Stdout,
    Stdin,
    Exit,
    StderrInLoop,
}

impl Finding {
    fn is_fault(self) -> bool {
        self != Finding::StderrInLoop
    }

    fn message(self) -> &'static str {
        match self {
            Finding::Print => {
                "print! and println! overtake what is waiting in the writer: \
                 use writeln!(output, ...), or eprintln! to debug"
            }
            Finding::Stdout => "stdout() overtakes what is waiting in the writer: use the writer",
            Finding::Stdin => {
                "stdin() misses what the scanner has taken in: use input.read_line(name)"
            }
            Finding::Exit => {
                "process::exit loses what is waiting in the writer: \
                 return Ok(()), or call output.flush()? first"
            }
            Finding::StderrInLoop => {
                "dbg! or eprintln! in a loop takes time on the judge too: \
                 remove it, or put it under #[cfg(debug_assertions)]"
            }
        }
    }
}
