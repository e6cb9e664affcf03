//! The harness for a solver whose `submit.rs` and `short.rs` must suit every judge.

use crate::cases::Case;
use crate::compiler::{
    OLD_RUSTC_VARIABLE, build_alone, command, find_old_rustc, warnings_are_denied,
};
use crate::runner::Runner;
use crate::snapshot::{load, or_panic};
use crate::terminal::warn;
use crate::{Limits, Rules, Suite};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{fmt, fs};
use tempfile::TempDir;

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
/// `submit.rs` must match its stderr and its `--help` too. `generate` gives pairs of input and
/// answer. The solver must print exactly each answer, and so must both files with `-O`.
pub fn assert_submissions(
    crate_folder: &str,
    program: &str,
    coverage: Coverage,
    generate: fn() -> Vec<(String, String)>,
) {
    or_panic(check_text(crate_folder.as_ref()));
    or_panic(check(crate_folder.as_ref(), program.as_ref(), coverage, generate));
}

/// Defines the tests of a solver that starts by reading a number with io-fast, and of its files.
/// `$cases` is a function that gives pairs of input and answer, which all three must answer.
#[macro_export]
macro_rules! submission_tests {
    ($cases:expr) => {
        fn check(coverage: $crate::portability::Coverage) {
            let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
            let folder = env!("CARGO_MANIFEST_DIR");
            $crate::portability::assert_submissions(folder, program, coverage, $cases);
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
    file: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    TypeCheck,
    Unoptimised,
    Optimised,
}

/// What the two files are held to.
struct Expected {
    rules: Rules,
    cases: Vec<Case>,
    /// The solver's stdout and stderr on each case.
    printed: Vec<(Vec<u8>, String)>,
    help: Output,
    generated: Vec<Case>,
}

fn check(
    folder: &Path,
    program: &Path,
    coverage: Coverage,
    generate: fn() -> Vec<(String, String)>,
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (_, Suite { rules, cases, .. }) = load(folder, program, scratch.path())?;
    let printed =
        cases.iter().map(|case| run_case(&rules, program, case)).collect::<Result<_>>()?;
    let builds = builds(coverage)?;
    let (generated, programs) = rayon::join(
        || save(generate(), scratch.path()),
        || builds.par_iter().map(|build| build.compile(folder)).collect::<Result<Vec<_>>>(),
    );
    let expected = Expected { rules, cases, printed, help: help(program)?, generated: generated? };
    check_generated(program, &expected.generated)?;
    builds.par_iter().zip(programs?).try_for_each(|(build, (program, _folder))| {
        build.check(&program, &expected).with_context(|| build.to_string())
    })
}

/// Each run forks this process, which takes long while it holds the cases.
fn save(cases: Vec<(String, String)>, folder: &Path) -> Result<Vec<Case>> {
    let save = |(index, (input_text, answer_text))| {
        let name = format!("generated-{index}");
        let [input, answer] = ["in", "out"].map(|ending| folder.join(&name).with_extension(ending));
        fs::write(&input, input_text)?;
        fs::write(&answer, answer_text)?;
        Ok(Case { name, input, answers: vec![answer], invalid: false })
    };
    cases.into_iter().enumerate().map(save).collect()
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
    let mut builds = Vec::new();
    let mut add = |compiler: &Path, edition, mode| {
        let build = |file| Build { compiler: compiler.into(), edition, mode, file };
        builds.extend(["submit.rs", "short.rs"].map(build));
    };
    if coverage == Coverage::Quick {
        add("rustc".as_ref(), 2015, Mode::Optimised);
        add("rustc".as_ref(), 2024, Mode::TypeCheck);
        return Ok(builds);
    }
    let mut compilers = vec![(PathBuf::from("rustc"), &EDITIONS[..])];
    match find_old_rustc(std::env::var_os(OLD_RUSTC_VARIABLE).map(PathBuf::from))? {
        Some(old) => compilers.push((old, &OLD_EDITIONS)),
        None => warn(format!("Rust 1.63 was NOT checked: name one in {OLD_RUSTC_VARIABLE}")),
    }
    for (compiler, editions) in compilers {
        for &edition in editions {
            add(&compiler, edition, Mode::Unoptimised);
            add(&compiler, edition, Mode::Optimised);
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

    /// Gives the program, and the scratch folder that holds it.
    fn compile(&self, crate_folder: &Path) -> Result<(PathBuf, TempDir)> {
        let scratch = tempfile::tempdir()?;
        let text = fs::read_to_string(crate_folder.join(self.file))?;
        let mut compiler = command(&self.compiler, &self.flags());
        let (program, warnings) =
            build_alone(&mut compiler, &scratch.path().join("main.rs"), &text)
                .with_context(|| self.to_string())?;
        ensure!(warnings.is_empty() || !warnings_are_denied(), "{self}: {warnings}");
        Ok((program, scratch))
    }

    fn check(&self, program: &Path, expected: &Expected) -> Result<()> {
        if self.mode == Mode::TypeCheck {
            return Ok(());
        }
        let is_short = self.file == "short.rs";
        for (case, wanted) in expected.cases.iter().zip(&expected.printed) {
            let got = run_case(&expected.rules, program, case)?;
            let same = if is_short { got.0 == wanted.0 } else { got == *wanted };
            ensure!(same && got.1.lines().count() <= 1, "it differs on {}", case.name);
        }
        ensure!(is_short || help(program)? == expected.help, "its --help differs");
        // Most judges build in the oldest or the newest edition.
        if self.mode == Mode::Optimised && [2015, 2024].contains(&self.edition) {
            check_generated(program, &expected.generated)?;
        }
        Ok(())
    }
}

impl fmt::Display for Build {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} {}", self.compiler.display(), self.flags(), self.file)
    }
}

/// Checks that `program` prints exactly the answer of each case, and no warning.
fn check_generated(program: &Path, cases: &[Case]) -> Result<()> {
    let rules = Rules::plain(Limits::GENEROUS);
    cases.par_iter().try_for_each(|case| {
        let (output, warning) = run_case(&rules, program, case)?;
        ensure!(output == fs::read(&case.answers[0])?, "the white space differs on {}", case.name);
        ensure!(warning.is_empty(), "it warned on {}: {warning}", case.name);
        Ok(())
    })
}

fn help(program: &Path) -> Result<Output> {
    Ok(Command::new(program).arg("--help").output()?)
}

/// The stdout and stderr of `program` on `case`, which it must pass.
fn run_case(rules: &Rules, program: &Path, case: &Case) -> Result<(Vec<u8>, String)> {
    let mut runner = Runner::start()?;
    let report = rules.judge(&mut runner, program, case)?;
    ensure!(report.passed(), "{report}");
    Ok((fs::read(rules.output_path(&runner))?, report.stderr()))
}
