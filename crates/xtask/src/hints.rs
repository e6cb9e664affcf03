//! What may explain a failure. No compiler starts after one, so these go by the solver's words.

use crate::workspace::Solver;
use itertools::Itertools;
use judge::runner::End;
use judge::{Report, Verdict};
use walkdir::WalkDir;

const MIXED: &str = "println!, stdout(), stdin() and process::exit go past what io-fast holds. \
                     Use only its writer and its scanner, and return from solve.";
const BACKTRACE: &str = "Add --debug to see the lines that led to the panic.";

/// Each hint that fits both `solver` and a failure among its `reports`.
pub fn fitting(solver: &Solver, reports: &[Report], is_debug: bool) -> Vec<String> {
    let code = code_of(solver).replace("eprint", "");
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let may_mix =
        has_any(&["io_fast"]) && has_any(&["print!", "println!", "stdout()", "stdin()", "exit("]);
    let hint = |report: &Report| match (report.near_miss, report.verdict) {
        (Some(miss), _) => Some(miss.hint()),
        (_, Verdict::RuntimeError) if report.outcome.as_ref()?.end == End::PANIC => {
            (!is_debug && !report.has_overflowed()).then(|| BACKTRACE.into())
        }
        (_, Verdict::WrongAnswer | Verdict::RuntimeError) if may_mix => Some(MIXED.into()),
        _ => None,
    };
    reports.iter().filter_map(hint).unique().collect()
}

/// The text under the solver's `src`, without its line comments.
fn code_of(solver: &Solver) -> String {
    let files = WalkDir::new(solver.folder.join("src")).into_iter().flatten();
    let sources = files.filter(|file| file.path().extension() == Some("rs".as_ref()));
    let text = sources.flat_map(|file| std::fs::read_to_string(file.path())).join("\n");
    text.lines().flat_map(|line| line.split("//").next()).join("\n")
}
