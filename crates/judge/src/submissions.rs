//! The harness for a solver whose `submit.rs` and `short.rs` must suit every judge.

use crate::Rules;
use crate::cases::Case;
use crate::compiler::{OLD_RUSTC_VARIABLE, find_old_rustc, rustc, succeed};
use crate::runner::Runner;
use crate::snapshot::{check_answer, load, or_panic};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// This leaves room for a contestant's own code under the lowest known limit, 50,000.
const MOST_SUBMIT_BYTES: usize = 45_000;

/// Checks the generated files of `program`, the solver in `crate_folder`.
///
/// Both must build without warnings in every edition, on Rust 1.63 too if that is found,
/// and pass the fixtures with the solver's own output. `submit.rs` must match its stderr
/// and its `--help` too. With `-O`, both must give the answer of each of `large`, a pair of input and answer.
pub fn assert_portable(
    crate_folder: &str,
    program: &str,
    most_short_lines: usize,
    large: &[(String, String)],
) {
    or_panic(check(crate_folder.as_ref(), program.as_ref(), most_short_lines, large));
}

fn check(
    folder: &Path,
    program: &Path,
    most_lines: usize,
    large: &[(String, String)],
) -> Result<()> {
    let read = |file| fs::read_to_string(folder.join(file));
    let (submit, short, main) = (read("submit.rs")?, read("short.rs")?, read("src/main.rs")?);
    ensure!(submit.len() < MOST_SUBMIT_BYTES, "submit.rs has {} bytes", submit.len());
    ensure!(short.lines().count() <= most_lines, "short.rs has {} lines", short.lines().count());
    for text in [&submit, &short] {
        let after_heading = text.split_once("\n\n").unwrap_or_default().1;
        ensure!(after_heading.starts_with(&main), "main.rs is not on top, as written");
        ensure!(!text.contains("#[test]") && !text.contains("mod tests"), "it holds tests");
    }

    let (_, rules, cases) = load(folder, program)?;
    let expected = behaviour(&rules, program, &cases)?;
    let builds = builds()?;
    let of_submit = builds.iter().map(|build| ("submit.rs", build));
    // Optimising is slow, so `short.rs` gets only the usual builds of that.
    let of_short = builds.iter().filter(|(_, flags)| is_usual(flags) || !flags.ends_with("-O"));
    of_submit.chain(of_short.map(|build| ("short.rs", build))).par_bridge().try_for_each(
        |(file, (compiler, flags))| {
            let check_build = || {
                let scratch = tempfile::tempdir()?;
                let built = scratch.path().join(file).with_extension("");
                let warnings = succeed(&mut rustc(compiler, flags, &folder.join(file), &built))?;
                ensure!(warnings.is_empty(), "{warnings}");
                let got = behaviour(&rules, &built, &cases)?;
                for ((case, got), expected) in cases.iter().zip(got).zip(&expected) {
                    let same =
                        if file == "short.rs" { got.0 == expected.0 } else { got == *expected };
                    ensure!(same && got.1.lines().count() <= 1, "it differs on {}", case.name);
                }
                ensure!(
                    file == "short.rs" || help(&built)? == help(program)?,
                    "its --help differs"
                );
                for (input, answer) in large.iter().filter(|_| is_usual(flags)) {
                    check_answer(&built, input, answer)?;
                }
                Ok(())
            };
            check_build().with_context(|| format!("{} {flags} {file}", compiler.display()))
        },
    )
}

/// Every edition of each compiler, optimised and not.
fn builds() -> Result<Vec<(PathBuf, String)>> {
    let old = find_old_rustc(std::env::var_os(OLD_RUSTC_VARIABLE).map(PathBuf::from))?;
    let current = [2015, 2018, 2021, 2024].map(|year| (PathBuf::from("rustc"), year));
    let on_old = old.iter().flat_map(|old| [2015, 2018, 2021].map(|year| (old.clone(), year)));
    let both = |(compiler, year): (PathBuf, _)| {
        ["", " -O"].map(|level| (compiler.clone(), format!("--edition {year}{level}")))
    };
    Ok(current.into_iter().chain(on_old).flat_map(both).collect())
}

/// Optimised, in the oldest or the newest edition, as most judges build.
fn is_usual(flags: &str) -> bool {
    flags.ends_with("2015 -O") || flags.ends_with("2024 -O")
}

fn help(program: &Path) -> Result<Output> {
    Ok(Command::new(program).arg("--help").output()?)
}

/// The stdout and stderr of `program` on each case, all of which it must pass.
fn behaviour(rules: &Rules, program: &Path, cases: &[Case]) -> Result<Vec<(Vec<u8>, String)>> {
    let mut runner = Runner::start()?;
    let run = |case| {
        let report = rules.judge(&mut runner, program, case)?;
        ensure!(report.passed(), "{report}");
        Ok((fs::read(rules.output_path(&runner))?, report.stderr()))
    };
    cases.iter().map(run).collect()
}
