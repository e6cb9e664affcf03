//! The command line of the tools. The `justfile` has a recipe for each command.

use anyhow::Result;
use clap::Parser;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::ExitCode;
use xtask::workspace::{Profile, Workspace};
use xtask::{bench, bundle, fixtures, judges, package, runner, scaffold, stress};

/// Tools for the solvers. Exit status: 0 passed, 1 a check failed, 2 could not check.
#[derive(Parser)]
#[command(bin_name = "just")]
enum Command {
    /// Build a solver and run it on standard input
    #[command(disable_help_flag = true)]
    Run {
        solver: String,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Judge every fixture of one solver, or of all
    Fixtures {
        solver: Option<String>,
        /// Build with overflow checks
        #[arg(long)]
        debug: bool,
    },
    /// Compare a solver with its reference on random inputs
    Stress {
        solver: String,
        /// How long to look for a failure
        #[arg(long, visible_alias = "time", default_value_t = 10)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        seconds: u32,
        /// Picks the inputs [default: random]
        #[arg(long)]
        seed: Option<u64>,
        /// Build with overflow checks
        #[arg(long)]
        debug: bool,
    },
    /// Write the one-file submission of one solver, or of all
    Bundle { solver: Option<String> },
    /// Build the submissions as each judge does, and run the fixtures through them
    Judges {
        solver: Option<String>,
        /// A Rust 1.63 compiler [default: look in rustup and on the PATH]
        #[arg(long, env = judges::OLD_RUSTC_VARIABLE)]
        old_rustc: Option<PathBuf>,
    },
    /// Scaffold another problem
    New { name: String },
    /// Time one solver, io-fast, or everything against the baselines
    Bench {
        /// A solver, or io-fast
        subject: Option<String>,
    },
    /// Check that the solvers install from their packages and from git
    Package,
    #[command(hide = true)]
    Warden { scratch: PathBuf },
}

/// Tells whether every check passed.
fn execute(command: Command) -> Result<bool> {
    let profile = |debug| if debug { Profile::Checked } else { Profile::Release };
    let workspace = || Workspace::load(".".as_ref());
    match command {
        Command::Run { solver, arguments } => {
            let workspace = workspace()?;
            let program = workspace.build(&[workspace.solver(&solver)?], Profile::Release)?;
            Err(std::process::Command::new(&program[0]).args(arguments).exec().into())
        }
        Command::Fixtures { solver, debug } => {
            fixtures::run(&workspace()?, solver.as_deref(), profile(debug))
        }
        Command::Stress { solver, seconds, seed, debug } => {
            let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
            stress::run(&workspace()?, &solver, profile(debug), seconds, seed)
        }
        Command::Bundle { solver } => bundle::run(&workspace()?, solver.as_deref()).map(|()| true),
        Command::Judges { solver, old_rustc } => {
            judges::run(&workspace()?, solver.as_deref(), old_rustc)
        }
        Command::New { name } => scaffold::run(&workspace()?, &name).map(|()| true),
        Command::Bench { subject } => bench::run(&workspace()?, subject.as_deref()).map(|()| true),
        Command::Package => package::run(&workspace()?),
        Command::Warden { scratch } => runner::warden::serve(&scratch).map(|()| true),
    }
}

fn main() -> ExitCode {
    match execute(Command::parse()) {
        Ok(passed) => u8::from(!passed).into(),
        // Whoever was reading, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::from(2),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::BrokenPipe
}
