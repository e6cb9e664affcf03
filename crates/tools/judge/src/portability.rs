//! The test that a solver's `submit.rs` and `short.rs` behave as the solver does.
//!
//! It does not use a judge's flags and limits. `just judges` checks those.

use crate::cases::Case;
use crate::compiler::{OLD_RUSTC_VARIABLE, build_alone, command, find_rustc, warnings_are_denied};
use crate::runner::Runner;
use crate::snapshot::{load, or_panic};
use crate::terminal::warn;
use crate::{Limits, Rules, Suite};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

const FILES: [&str; 2] = ["submit.rs", "short.rs"];

/// In which editions the two files must compile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// Only in edition 2015, whose builds are also the ones that run.
    Quick,
    /// In every edition, on the current compiler and on Rust 1.63.
    Full,
}

/// Checks the `submit.rs` and the `short.rs` of `program`, the solver in `crate_folder`.
///
/// Both must compile, in CI without warnings, and pass the fixtures with the solver's own output.
/// Their error messages may differ, but `short.rs` may print only one line on stderr. `generate`
/// gives pairs of input and answer, and all three programs must print exactly each answer.
pub fn assert_submissions(
    crate_folder: &str,
    program: &str,
    coverage: Coverage,
    generate: fn() -> Vec<(String, String)>,
) {
    or_panic(check_runs(crate_folder.as_ref(), program.as_ref(), generate));
    if coverage == Coverage::Full {
        or_panic(check_editions(crate_folder.as_ref()));
    }
}

/// Defines the test of a solver's two files, with [`Coverage::Full`] in CI. `$cases` is a function
/// that gives pairs of input and answer.
#[macro_export]
macro_rules! submission_tests {
    ($cases:expr) => {
        #[test]
        fn both_files_behave_as_the_solver_does() {
            use $crate::portability::{Coverage, assert_submissions};
            let is_ci = $crate::compiler::warnings_are_denied();
            let coverage = if is_ci { Coverage::Full } else { Coverage::Quick };
            let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
            assert_submissions(env!("CARGO_MANIFEST_DIR"), program, coverage, $cases);
        }
    };
}

fn check_runs(folder: &Path, solver: &Path, generate: fn() -> Vec<(String, String)>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (_, Suite { rules, cases, .. }) = load(folder, solver, scratch.path())?;
    let build =
        |file| compile("rustc".as_ref(), "--edition 2015 -O", &folder.join(file), scratch.path());
    let (generated, (submit, short)) = rayon::join(
        || save(generate(), scratch.path()),
        || rayon::join(|| build(FILES[0]), || build(FILES[1])),
    );
    let (submit, short) = (submit?, short?);
    for case in &cases {
        let (answer, remarks) = run(&rules, solver, case)?;
        let most_lines_of_submit = remarks.lines().count().max(1);
        let files = [(FILES[0], &submit, most_lines_of_submit), (FILES[1], &short, 1)];
        for (name, program, most_lines) in files {
            let (printed, stderr) = run(&rules, program, case)?;
            let is_terse = stderr.lines().count() <= most_lines;
            ensure!(printed == answer && is_terse, "{name} differs on {}", case.name);
        }
    }
    generated?.par_iter().try_for_each(|case| {
        let wanted = (fs::read(&case.answers[0])?, String::new());
        for program in [solver, &submit, &short] {
            let printed = run(&Rules::plain(Limits::GENEROUS), program, case)?;
            ensure!(printed == wanted, "{program:?} warns, or spaces otherwise, on {}", case.name);
        }
        Ok(())
    })
}

fn check_editions(folder: &Path) -> Result<()> {
    let mut compilers = vec![(PathBuf::from("rustc"), &[2015, 2018, 2021, 2024][..])];
    match find_rustc("1.63", std::env::var_os(OLD_RUSTC_VARIABLE).as_ref().map(Path::new)) {
        Some(old) => compilers.push((old, &[2015, 2018, 2021])),
        None => warn(format!("Rust 1.63 was NOT checked: name one in {OLD_RUSTC_VARIABLE}")),
    }
    let scratch = tempfile::tempdir()?;
    for (rustc, editions) in compilers {
        for (edition, file) in itertools::iproduct!(editions, FILES) {
            compile(&rustc, &format!("--edition {edition}"), &folder.join(file), scratch.path())?;
        }
    }
    Ok(())
}

/// Builds a copy of `file` in `scratch`, and gives the program.
fn compile(rustc: &Path, flags: &str, file: &Path, scratch: &Path) -> Result<PathBuf> {
    let copy = scratch.join(file.file_name().unwrap_or_default());
    let call = format!("{} {flags} {}", rustc.display(), file.display());
    let built = build_alone(&mut command(rustc, flags), &copy, &fs::read_to_string(file)?);
    let (program, warnings) = built.context(call.clone())?;
    ensure!(warnings.is_empty() || !warnings_are_denied(), "{call}: {warnings}");
    Ok(program)
}

/// Writes the generated cases to files. Each run forks this process, which would be slow while it
/// holds them all in memory.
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

/// The stdout and stderr of `program` on `case`, which it must pass.
fn run(rules: &Rules, program: &Path, case: &Case) -> Result<(Vec<u8>, String)> {
    let mut runner = Runner::start()?;
    let report = rules.judge(&mut runner, program, case)?;
    ensure!(report.passed(), "{program:?}: {report}");
    Ok((fs::read(rules.output_path(&runner))?, report.stderr()))
}
