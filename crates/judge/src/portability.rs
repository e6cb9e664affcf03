//! The harness for a solver whose `submit.rs` and `short.rs` must suit every judge.

use crate::cases::Case;
use crate::compiler::{
    OLD_RUSTC_VARIABLE, build_alone, command, find_old_rustc, warnings_are_denied,
};
use crate::runner::Runner;
use crate::snapshot::{check_answer, load, or_panic};
use crate::terminal::warn;
use crate::{Rules, Suite};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The lowest limit of any known judge.
const LOWEST_LIMIT_BYTES: usize = 50_000;
const EDITIONS: [u32; 4] = [2015, 2018, 2021, 2024];
const OLD_EDITIONS: [u32; 3] = [2015, 2018, 2021];

/// How many ways the two files are built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// An optimised build in the oldest edition, and a type check in the newest.
    Quick,
    /// Every edition, optimised and not, on the current compiler and on Rust 1.63.
    Full,
}

/// Checks the `submit.rs` and the `short.rs` of `program`, the solver in `crate_folder`.
///
/// Both must compile, in CI without warnings, and pass the fixtures with the solver's own output.
/// `submit.rs` must match its stderr and its `--help` too. With `-O`, both must give the
/// answer of each of `generated`, a pair of input and answer.
pub fn assert_submissions(
    crate_folder: &str,
    program: &str,
    coverage: Coverage,
    generated: &[(String, String)],
) {
    or_panic(check_text(crate_folder.as_ref()));
    or_panic(check(crate_folder.as_ref(), program.as_ref(), coverage, generated));
}

/// Defines the tests of a solver that starts by reading a number with io-fast, and of its files.
/// `$cases` is a function that gives pairs of input and answer, which all three must answer.
#[macro_export]
macro_rules! submission_tests {
    ($cases:expr) => {
        fn check(coverage: $crate::portability::Coverage) {
            let cases: Vec<(String, String)> = $cases();
            let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
            let folder = env!("CARGO_MANIFEST_DIR");
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    for (input, answer) in &cases {
                        $crate::snapshot::assert_answer(program, input, answer);
                    }
                });
                $crate::portability::assert_submissions(folder, program, coverage, &cases);
            });
        }

        #[test]
        fn a_number_of_over_4_kib_is_refused() {
            let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
            let script = r#"printf '%05000d 1 1 1 1 1 1 1 1' 8 | "$0""#;
            let run = std::process::Command::new("sh").args(["-c", script, program]).output();
            let run = run.unwrap();
            assert_eq!((run.status.code(), run.stdout.len()), (Some(2), 0));
            assert!(String::from_utf8_lossy(&run.stderr).contains("4 KiB"));
        }

        #[test]
        fn both_files_answer_and_suit_the_oldest_and_newest_editions() {
            check($crate::portability::Coverage::Quick);
        }

        #[test]
        #[ignore = "builds in every edition, on Rust 1.63 too: .ci/run runs it"]
        fn both_files_answer_in_every_build() {
            check($crate::portability::Coverage::Full);
        }
    };
}

/// One call of a compiler.
struct Build {
    compiler: PathBuf,
    edition: u32,
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    TypeCheck,
    Unoptimised,
    Optimised,
}

/// What the two files are held to.
struct Expected<'a> {
    rules: Rules,
    cases: Vec<Case>,
    /// The solver's stdout and stderr on each case.
    printed: Vec<(Vec<u8>, String)>,
    help: Output,
    generated: &'a [(String, String)],
}

fn check(
    folder: &Path,
    program: &Path,
    coverage: Coverage,
    generated: &[(String, String)],
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (_, Suite { rules, cases, .. }) = load(folder, program, scratch.path())?;
    let printed = run_fixtures(&rules, program, &cases)?;
    let expected = Expected { rules, cases, printed, help: help(program)?, generated };
    builds(coverage)?.par_iter().try_for_each(|build| {
        ["submit.rs", "short.rs"].into_par_iter().try_for_each(|file| {
            let command = format!("{} {} {file}", build.compiler.display(), build.flags());
            build.check(&folder.join(file), &expected).context(command)
        })
    })
}

fn check_text(folder: &Path) -> Result<()> {
    let submit = fs::read_to_string(folder.join("submit.rs"))?;
    let main = fs::read_to_string(folder.join("src/main.rs"))?;
    ensure!(submit.len() <= LOWEST_LIMIT_BYTES, "submit.rs has {} bytes", submit.len());
    let after_heading = submit.split_once("\n\n").unwrap_or_default().1;
    ensure!(after_heading.starts_with(&main), "main.rs is not on top of submit.rs, as written");
    ensure!(!submit.contains("#[test]") && !submit.contains("mod tests"), "submit.rs holds tests");
    Ok(())
}

fn builds(coverage: Coverage) -> Result<Vec<Build>> {
    if coverage == Coverage::Quick {
        let build = |edition, mode| Build { compiler: "rustc".into(), edition, mode };
        return Ok(vec![build(2015, Mode::Optimised), build(2024, Mode::TypeCheck)]);
    }
    let mut compilers = vec![(PathBuf::from("rustc"), &EDITIONS[..])];
    match find_old_rustc(std::env::var_os(OLD_RUSTC_VARIABLE).map(PathBuf::from))? {
        Some(old) => compilers.push((old, &OLD_EDITIONS)),
        None => warn(format!("Rust 1.63 was NOT checked: name one in {OLD_RUSTC_VARIABLE}")),
    }
    let mut builds = Vec::new();
    for (compiler, editions) in compilers {
        for &edition in editions {
            for mode in [Mode::Unoptimised, Mode::Optimised] {
                builds.push(Build { compiler: compiler.clone(), edition, mode });
            }
        }
    }
    Ok(builds)
}

impl Build {
    fn flags(&self) -> String {
        let mode = match self.mode {
            Mode::TypeCheck => " --emit=metadata",
            Mode::Unoptimised => "",
            Mode::Optimised => " -O",
        };
        format!("--edition {}{mode}", self.edition)
    }

    fn check(&self, source: &Path, expected: &Expected) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let (copy, text) = (scratch.path().join("main.rs"), fs::read_to_string(source)?);
        let (program, warnings) =
            build_alone(&mut command(&self.compiler, &self.flags()), &copy, &text)?;
        ensure!(warnings.is_empty() || !warnings_are_denied(), "{warnings}");
        if self.mode == Mode::TypeCheck {
            return Ok(());
        }
        let is_short = source.ends_with("short.rs");
        let printed = run_fixtures(&expected.rules, &program, &expected.cases)?;
        for ((case, got), wanted) in expected.cases.iter().zip(printed).zip(&expected.printed) {
            let same = if is_short { got.0 == wanted.0 } else { got == *wanted };
            ensure!(same && got.1.lines().count() <= 1, "it differs on {}", case.name);
        }
        ensure!(is_short || help(&program)? == expected.help, "its --help differs");
        // Most judges build in the oldest or the newest edition.
        if self.mode == Mode::Optimised && [2015, 2024].contains(&self.edition) {
            let check = |(input, answer): &(String, String)| check_answer(&program, input, answer);
            expected.generated.par_iter().try_for_each(|case| check(case).map(drop))?;
        }
        Ok(())
    }
}

fn help(program: &Path) -> Result<Output> {
    Ok(Command::new(program).arg("--help").output()?)
}

/// The stdout and stderr of `program` on each case, all of which it must pass.
fn run_fixtures(rules: &Rules, program: &Path, cases: &[Case]) -> Result<Vec<(Vec<u8>, String)>> {
    let mut runner = Runner::start()?;
    let run = |case| {
        let report = rules.judge(&mut runner, program, case)?;
        ensure!(report.passed(), "{report}");
        Ok((fs::read(rules.output_path(&runner))?, report.stderr()))
    };
    cases.iter().map(run).collect()
}
