//! `just run`: a solver on input of the user's own.

use crate::cargo::{self, Profile};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use judge::Problem;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

/// Becomes the solver, which gets all `arguments` but `--debug`. Only an error returns.
pub fn run(
    workspace: &Workspace,
    name: &str,
    mut arguments: Vec<OsString>,
) -> Result<std::convert::Infallible> {
    let debug = arguments.extract_if(.., |argument| argument == "--debug").count() > 0;
    let solver = workspace.select_one(name)?;
    let profile = Profile::for_flag(debug);
    let mut command = Command::new(cargo::build_solver(workspace, solver, profile)?);
    if debug && std::env::var_os("RUST_BACKTRACE").is_none() {
        command.env("RUST_BACKTRACE", "1");
    }
    let problem = &solver.problem;
    judge::runner::allow_stack(problem.limits.memory_limit_mib)?;
    let uses_files = problem.input_file.is_some() || problem.output_file.is_some();
    match &arguments[..] {
        [] if uses_files => std::process::exit(among_files(command, problem, None)?),
        [file] if uses_files && !file.as_encoded_bytes().starts_with(b"-") => {
            let file = File::open(file).with_context(|| format!("cannot open {file:?}"))?;
            std::process::exit(among_files(command, problem, Some(file))?)
        }
        _ => Err(command.args(arguments).exec().into()),
    }
}

/// Runs a solver of named files in a scratch folder, as if it used the standard streams,
/// and returns its exit status.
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
    if let Some(name) = problem.output_file.as_ref().filter(|_| status.success()) {
        let output = File::open(folder.path().join(name.as_str()));
        let mut output = output.with_context(|| format!("it did not write {:?}", name.as_str()))?;
        io::copy(&mut output, &mut io::stdout())?;
    }
    Ok(status.code().unwrap_or(128 + status.signal().unwrap_or(0)))
}
