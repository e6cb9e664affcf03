//! `just run`: a solver on input of the user's own.

use crate::cargo::{self, Profile};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use judge::Problem;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};

/// Replaces this process with the solver, and returns only on an error. If `arguments` is a single
/// file, that file is the solver's stdin. Otherwise the solver gets all arguments except `--debug`.
pub fn run(
    workspace: &Workspace,
    name: &str,
    mut arguments: Vec<OsString>,
) -> Result<std::convert::Infallible> {
    let debug = arguments.extract_if(.., |argument| argument == "--debug").count() > 0;
    let solver = workspace.select_one(name)?;
    let profile = Profile::Release.or_debug(debug);
    let mut command = Command::new(cargo::build_solver(workspace, solver, profile)?);
    if debug && std::env::var_os("RUST_BACKTRACE").is_none() {
        command.env("RUST_BACKTRACE", "1");
    }
    let problem = &solver.problem;
    judge::runner::allow_stack(problem.limits.memory_limit_mib);
    // It would give threads a larger stack than they have on a judge.
    command.env_remove("RUST_MIN_STACK");
    let uses_files = problem.input_file.is_some() || problem.output_file.is_some();
    let input = match &arguments[..] {
        [] => None,
        [file] if !file.as_encoded_bytes().starts_with(b"-") => match open(file) {
            Ok(file) => Some(file),
            Err(error) => {
                eprintln!("error: cannot open {file:?}: {error}");
                // A solver under `io_fast::run` gives 1 for this too.
                std::process::exit(if uses_files { 2 } else { 1 })
            }
        },
        _ => return Err(command.args(arguments).exec().into()),
    };
    if uses_files {
        std::process::exit(among_files(command, problem, input)?);
    }
    Err(command.stdin(input.map_or(Stdio::inherit(), Stdio::from)).exec().into())
}

fn open(path: &OsStr) -> io::Result<File> {
    if Path::new(path).is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        File::open(path)
    }
}

/// Runs a solver that uses named files in a scratch folder, connects those files to the standard
/// streams, and returns the solver's exit status.
fn among_files(mut command: Command, problem: &Problem, input: Option<File>) -> Result<i32> {
    let folder = tempfile::tempdir()?;
    if let Some(name) = &problem.input_file {
        let mut source =
            input.map_or(Box::new(io::stdin()) as Box<dyn io::Read>, |file| Box::new(file));
        io::copy(&mut source, &mut File::create(folder.path().join(name.as_str()))?)?;
    } else if let Some(file) = input {
        command.stdin(file);
    }
    let status = command.current_dir(&folder).status()?;
    if status.success()
        && let Some(name) = &problem.output_file
    {
        let output = File::open(folder.path().join(name.as_str()));
        let mut output = output.with_context(|| format!("it did not write {:?}", name.as_str()))?;
        io::copy(&mut output, &mut io::stdout())?;
    }
    Ok(status.code().unwrap_or(128 + status.signal().unwrap_or(0)))
}
