//! The harness behind each solver's `tests/fixtures.rs`.

use crate::cases::Case;
use crate::excerpt::excerpt;
use crate::files::fingerprint;
use crate::runner::{End, Outcome, Runner};
use crate::terminal::warn;
use crate::{Limits, Problem, Rules, Suite};
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

/// Tests multiply the time limit by this, because a test build on a busy machine is slow. The limit
/// only stops a solver that never ends.
const TIME_FACTOR: u32 = 20;
const LEAST_TIME_MS: u32 = 10_000;
const RECORDED_FOR: &str = "description: fixture-";

/// Judges `program`, the solver in `crate_folder`, on each of its fixtures.
///
/// The verdict comes first, so that accepting a snapshot cannot bless a wrong answer.
/// The snapshot then pins the exit status, stdout and stderr.
pub fn assert_fixtures(crate_folder: &str, program: &str) {
    or_panic(check_fixtures(crate_folder.as_ref(), program.as_ref()));
}

pub(crate) fn or_panic(result: Result<()>) {
    result.unwrap_or_else(|error| panic!("{error:#}"));
}

/// Loads a solver's problem and its cases, with the looser limits of a test. A checker is built in
/// `scratch`.
pub(crate) fn load(
    crate_folder: &Path,
    program: &Path,
    scratch: &Path,
) -> Result<(Problem, Suite)> {
    let problem = Problem::load(crate_folder)?;
    let mut rules = Rules::new(&problem, crate_folder, scratch)?;
    let time_limit_ms = problem.limits.time_limit_ms.saturating_mul(TIME_FACTOR).max(LEAST_TIME_MS);
    let memory_limit_mib = problem.limits.memory_limit_mib.max(Limits::GENEROUS.memory_limit_mib);
    (rules.limits, rules.wall_factor) =
        (Limits { time_limit_ms, memory_limit_mib, ..rules.limits }, 1);

    let manifest: serde_json::Value =
        toml_edit::de::from_str(&fs::read_to_string(crate_folder.join("Cargo.toml"))?)?;
    let name = manifest["package"]["name"].as_str().map(OsStr::new).or(program.file_name());
    let name = name.unwrap_or_default().to_string_lossy();
    let suite = Suite::new(&name, rules, &crate_folder.join("../../fixtures").join(&*name))?;
    problem.warnings().into_iter().for_each(warn);
    if let Some(gap) = suite.gap() {
        bail!("{gap}");
    }
    Ok((problem, suite))
}

fn check_fixtures(crate_folder: &Path, program: &Path) -> Result<()> {
    let mut runner = Runner::start()?;
    let (problem, Suite { rules, cases, .. }) = load(crate_folder, program, &runner.scratch(""))?;
    let mut owners = HashMap::new();
    for case in &cases {
        if let Some(other) = owners.insert(snapshot_name(case), &case.input) {
            bail!("{other:?} and {:?} would share one snapshot: rename one", case.input);
        }
    }
    let folder = crate_folder.join("tests/snapshots");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Shown only if the test fails.
    println!("If a changed snapshot is right, accept it with `just snapshots`.");
    let has_one_answer = rules.needs_answers() && !problem.names_comparison();
    for case in &cases {
        let report = rules.judge(&mut runner, program, case)?;
        ensure!(report.passed(), "{report}");
        report.notes.iter().for_each(|note| warn(format!("{}: {note}", case.name)));
        let stdout = fs::read(rules.output_path(&runner)).unwrap_or_default();
        let stdout = match stdout.len() {
            _ if !has_one_answer && !case.invalid => "any that is accepted".into(),
            ..2000 => format!("{:?}", String::from_utf8_lossy(&stdout)),
            len => format!("{len} bytes, ending in {}", excerpt(&stdout, len)),
        };
        let Some(Outcome { end: End::Exit(status), stderr, .. }) = report.outcome else {
            bail!("{} passed without an exit status", case.name);
        };
        let snapshot = format!("status: {status}\nstdout: {stdout}\nstderr: {:?}", stderr.text);

        let answer = case.answer()?.unwrap_or_default();
        let parts = [fs::read(&case.input)?, answer, vec![has_one_answer.into()]];
        let name = snapshot_name(case);
        let fixture = format!("{:016x}", fingerprint(parts));
        forget_if_of_another(&folder.join(format!("{name}.snap")), &fixture)?;
        settings.set_description(format!("fixture-{fixture}"));
        settings.bind(|| insta::assert_snapshot!(name, snapshot));
    }
    Ok(())
}

fn snapshot_name(case: &Case) -> String {
    case.name.replace(['/', '\\'], "__")
}

/// Deletes `snapshot` if it was recorded for another version of its fixture, so that a new one is
/// recorded. A snapshot that does not name its fixture is never deleted.
fn forget_if_of_another(snapshot: &Path, fixture: &str) -> Result<()> {
    let text = fs::read_to_string(snapshot).unwrap_or_default();
    let recorded = text.lines().find_map(|line| line.strip_prefix(RECORDED_FOR));
    let may_update = std::env::var_os("INSTA_UPDATE").is_none_or(|mode| mode != "no");
    if may_update && recorded.is_some_and(|recorded| recorded != fixture) {
        fs::remove_file(snapshot)?;
    }
    Ok(())
}
