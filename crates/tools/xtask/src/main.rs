//! The command line of the tools. The `justfile` has a recipe for each command.

use anyhow::Result;
use clap::Parser;
use judge::Status;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use xtask::commands::{bundle, copy, fixtures, judges, listen, new, package, run, stress, test};
use xtask::workspace::Workspace;

/// Tools for the solvers. Exit status: 0 passed, 1 a check failed, 2 could not check.
#[derive(Parser)]
#[command(bin_name = "just")]
struct Arguments {
    /// Where `just` was called from.
    #[arg(long, hide = true, default_value = ".")]
    from: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Build a solver and run it on standard input or on a file; --debug checks overflow
    #[command(disable_help_flag = true)]
    Run {
        solver: String,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Judge every fixture of one solver, or of all
    Fixtures(fixtures::Options),
    /// Compare a solver with its reference on random inputs
    Stress(stress::Options),
    /// Write the one-file submissions of one solver, or of all
    Bundle { solver: Option<String> },
    /// Build the submissions as each judge does, and run the fixtures through them
    Judges(judges::Options),
    /// Scaffold another problem
    New(new::Options),
    /// Scaffold each problem that the Competitive Companion extension sends
    Listen(listen::Options),
    /// Put a solver's submission on the clipboard, and judge it
    Copy(copy::Options),
    /// Run `cargo test`, where a package may be named as a solver is
    #[command(disable_help_flag = true)]
    Test {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Check that the solvers install from their packages and from git
    Package,
}

fn execute(Arguments { from, command }: Arguments) -> Result<Status> {
    let workspace = &mut Workspace::load(".".as_ref())?;
    workspace.called_from = std::path::absolute(from)?;
    let passed = |()| Status::Passed;
    match command {
        Command::Run { solver, arguments } => match run::run(workspace, &solver, arguments)? {},
        Command::Fixtures(options) => fixtures::run(workspace, &options),
        Command::Stress(options) => stress::run(workspace, &options),
        Command::Bundle { solver } => bundle::run(workspace, solver.as_deref()),
        Command::Judges(options) => judges::run(workspace, options),
        Command::New(options) => new::run(workspace, &options).map(passed),
        Command::Listen(options) => listen::run(workspace, &options).map(passed),
        Command::Copy(options) => copy::run(workspace, &options),
        Command::Test { arguments } => match test::run(workspace, arguments)? {},
        Command::Package => package::run(workspace),
    }
}

fn main() -> ExitCode {
    judge::runner::offer_launcher();
    judge::terminal::conclude(execute(Arguments::parse()))
}
