//! Hints that may explain a failure. No compiler runs after a failure, so a hint is chosen by
//! searching the solver's source for words. If the words cannot show that a hint fits, there is no
//! hint.

use crate::workspace::Solver;
use itertools::Itertools;
use judge::compare::NearMiss;
use judge::runner::End;
use judge::{Report, Verdict};
use walkdir::WalkDir;

const BACKTRACE: &str = "Add --debug to see the lines that led to the panic.";
const HASH: &str =
    "A HashMap or a HashSet has a random order: sort it, or use a BTreeMap or a BTreeSet.";
const TO_THE_END: &str =
    "Reading to the end of the input never ends in a dialogue: read a line at a time.";
const PROCONIO: &str =
    "proconio's input! may read to the end of the input: use input_interactive!.";
const FLUSH_WRITER: &str = "The writer holds output back: call output.flush()? before every read.";
const FLUSH_OTHER: &str = "Output may be held back: flush it before every read.";

/// Each hint that fits both `solver` and a failure among its `reports`.
pub fn fitting(solver: &Solver, reports: &[Report], is_debug: bool) -> Vec<String> {
    let code = code_of(solver);
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let hint = |report: &Report| match (report.near_miss, report.verdict) {
        (Some(NearMiss::Varies), _) => has_any(&["HashMap", "HashSet"]).then(|| HASH.into()),
        (Some(NearMiss::LetterCase), _) => key_for("letter case differs", "ignore-case = true"),
        (Some(NearMiss::Layout), _) => key_for("white space differs", r#"compare = "tokens""#),
        (Some(NearMiss::LastDigits), _) => key_for(
            "the last digits or the spelling of numbers differ",
            "its tolerance, such as float-tolerance = 1e-6,",
        ),
        _ if report.reason.contains(Report::BOTH_WAITED) => cause_of_wait(&code).map(String::from),
        (_, Verdict::RuntimeError) if report.outcome.as_ref()?.end == End::PANIC => {
            (!is_debug && !report.has_overflowed()).then(|| BACKTRACE.into())
        }
        _ => None,
    };
    reports.iter().filter_map(hint).unique().collect()
}

/// What in `code` may keep a dialogue waiting. `println!` flushes by itself, so it gets no hint.
fn cause_of_wait(code: &str) -> Option<&'static str> {
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));
    if has_any(&["read_to_string", "read_to_end"]) {
        Some(TO_THE_END)
    } else if has_any(&["input!"]) {
        Some(PROCONIO)
    } else if prints_with_writer(code) {
        Some(FLUSH_WRITER)
    } else {
        has_any(&["BufWriter", "print!", "fastout"]).then_some(FLUSH_OTHER)
    }
}

/// Whether `code` uses io-fast, and shows no other way to print.
fn prints_with_writer(code: &str) -> bool {
    code.contains("io_fast") && !["print!", "println!", "stdout"].iter().any(|it| code.contains(it))
}

fn key_for(difference: &str, key: &str) -> Option<String> {
    let advice = format!("if it allows that, set {key} in the solver's Cargo.toml");
    Some(format!("Only {difference}. Check the statement first: {advice}."))
}

/// Whether the run ended in a way that loses the output in io-fast's buffer. A panic does not,
/// since it flushes the writer.
pub fn may_have_held_output(solver: &Solver, report: &Report) -> bool {
    let is_cut_short = |end| ![End::Exit(0), End::PANIC].contains(&end);
    let has_failed =
        !report.passed() && report.outcome.as_ref().is_some_and(|run| is_cut_short(run.end));
    has_failed && prints_with_writer(&code_of(solver))
}

/// The text under the solver's `src`, without its line comments and its `eprint` macros.
fn code_of(solver: &Solver) -> String {
    let files = WalkDir::new(solver.folder.join("src")).into_iter().flatten();
    let sources = files.filter(|file| file.path().extension() == Some("rs".as_ref()));
    let text = sources.flat_map(|file| std::fs::read_to_string(file.path())).join("\n");
    text.lines().flat_map(|line| line.split("//").next()).join("\n").replace("eprint", "")
}
