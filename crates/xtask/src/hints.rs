//! What may explain a failure. No compiler starts after one, so these go by the solver's words.

use crate::workspace::Solver;
use itertools::Itertools;
use judge::compare::NearMiss;
use judge::runner::End;
use judge::{Report, Verdict};
use walkdir::WalkDir;

const MIXED: &str = "println!, stdout(), stdin() and process::exit go past what io-fast holds. \
                     Use only its writer and its scanner, and return from solve.";
const BACKTRACE: &str = "Add --debug to see the lines that led to the panic.";
const HASH: &str =
    "A HashMap or a HashSet has a random order: sort it, or use a BTreeMap or a BTreeSet.";
/// What may keep a dialogue waiting, by the words that show it. The first that fits is meant.
const WAITS: [(&[&str], &str); 4] = [
    (
        &["read_to_string", "read_to_end"],
        "Reading to the end of the input never ends in a dialogue: read a line at a time.",
    ),
    (&["input!"], "proconio's input! may read to the end of the input: use input_interactive!."),
    (&["io_fast"], "Call output.flush()? after each query."),
    (&["BufWriter", "print!", "fastout"], "Flush the output after each query."),
];

/// Each hint that fits both `solver` and a failure among its `reports`.
pub fn fitting(solver: &Solver, reports: &[Report], is_debug: bool) -> Vec<String> {
    let code = code_of(solver).replace("eprint", "");
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let may_mix =
        has_any(&["io_fast"]) && has_any(&["print!", "println!", "stdout()", "stdin()", "exit("]);
    let hint = |report: &Report| match (report.near_miss, report.verdict) {
        (Some(NearMiss::Varies), _) => has_any(&["HashMap", "HashSet"]).then(|| HASH.into()),
        (Some(NearMiss::LetterCase), _) => key_for("letter case differs", "ignore-case = true"),
        (Some(NearMiss::Layout), _) => key_for("white space differs", r#"compare = "tokens""#),
        (Some(NearMiss::LastDigits), _) => key_for(
            "the last digits or the spelling of numbers differ",
            "its tolerance, such as float-tolerance = 1e-6,",
        ),
        _ if report.reason.contains(Report::BOTH_WAITED) => {
            WAITS.iter().find(|(words, _)| has_any(words)).map(|(_, hint)| hint.to_string())
        }
        (_, Verdict::RuntimeError) if report.outcome.as_ref()?.end == End::PANIC => {
            (!is_debug && !report.has_overflowed()).then(|| BACKTRACE.into())
        }
        (_, Verdict::WrongAnswer | Verdict::RuntimeError) if may_mix => Some(MIXED.into()),
        _ => None,
    };
    reports.iter().filter_map(hint).unique().collect()
}

fn key_for(difference: &str, key: &str) -> Option<String> {
    let advice = format!("if it allows that, set {key} in the solver's Cargo.toml");
    Some(format!("Only {difference}. Check the statement first: {advice}."))
}

/// Whether the run ended so that io-fast's writer lost what it held. A panic lets that out.
pub fn may_have_held_output(solver: &Solver, report: &Report) -> bool {
    let is_cut_short = |end| ![End::Exit(0), End::PANIC].contains(&end);
    let has_failed =
        !report.passed() && report.outcome.as_ref().is_some_and(|run| is_cut_short(run.end));
    has_failed && code_of(solver).contains("io_fast")
}

/// The text under the solver's `src`, without its line comments.
fn code_of(solver: &Solver) -> String {
    let files = WalkDir::new(solver.folder.join("src")).into_iter().flatten();
    let sources = files.filter(|file| file.path().extension() == Some("rs".as_ref()));
    let text = sources.flat_map(|file| std::fs::read_to_string(file.path())).join("\n");
    text.lines().flat_map(|line| line.split("//").next()).join("\n")
}
