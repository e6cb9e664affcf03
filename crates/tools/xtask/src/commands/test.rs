//! `just test`: runs `cargo test`, after making sure that the builds match the current sources.

use crate::cargo::{self, Build};
use crate::workspace::{Workspace, is_io_library};
use anyhow::Result;
use std::convert::Infallible;
use std::os::unix::process::CommandExt;

/// What `cargo test` exits with when a build or a test fails.
const CARGO_FAILURE: i32 = 101;

/// Replaces this process with `cargo test`, and returns only on an error. In `arguments`, a solver
/// may be named in any of the short ways that the other recipes take.
pub fn run(workspace: &Workspace, mut arguments: Vec<String>) -> Result<Infallible> {
    for index in 1..arguments.len() {
        let (flag, given) = (arguments[index - 1].as_str(), &arguments[index]);
        if ["-p", "--package"].contains(&flag) && !is_for_cargo(workspace, given) {
            arguments[index] = workspace.full_name(given)?.into();
        }
    }
    arguments.splice(..0, without_overflow_checks(workspace));
    let build = Build::of_current_text(workspace, &only_building(&arguments))?;
    if !build.succeeded {
        build.shown();
        std::process::exit(CARGO_FAILURE);
    }
    Err(cargo::command(&workspace.root).arg("test").args(arguments).exec().into())
}

/// The arguments that turn the checks off for each solver that sets `overflow-checks = false`, and
/// for its libraries. One build serves all the tests, so those libraries lose them in every test.
fn without_overflow_checks(workspace: &Workspace) -> Vec<String> {
    let wrapping = workspace.solvers.iter().filter(|solver| !solver.problem.overflow_checks);
    let members = wrapping.flat_map(|solver| workspace.members_of(&solver.name));
    let names = members.filter(|member| !is_io_library(member)).map(|member| member.name.as_str());
    names
        .map(|name| format!("--config=profile.test.package.{name:?}.overflow-checks=false"))
        .collect()
}

/// Whether Cargo itself knows what `package` means: it is a pattern, or a whole name.
fn is_for_cargo(workspace: &Workspace, package: &str) -> bool {
    package.contains(['*', '?', '[', '@', '#'])
        || workspace.packages.iter().any(|member| member.name == package)
        || workspace.is_locked(package)
}

/// The command that builds what `cargo test` would with `arguments`, and runs nothing.
fn only_building(arguments: &[String]) -> Vec<&str> {
    let mut command = vec!["test", "--no-run"];
    let mut rest = arguments.iter().map(String::as_str).take_while(|&argument| argument != "--");
    while let Some(argument) = rest.next() {
        match argument {
            // Cargo would refuse these beside the flags that a build adds.
            "--no-run" | "--doc" | "-q" | "--quiet" | "-v" | "-vv" | "--verbose" => {}
            "--message-format" => drop(rest.next()),
            _ if argument.starts_with("--message-format=") => {}
            _ => command.push(argument),
        }
    }
    // Only a binary's own tests tell which sources it has outside its folder.
    let picks_tests = command.iter().any(|it| *it == "--test" || it.starts_with("--test="));
    if picks_tests && !command.contains(&"--bins") {
        command.push("--bins");
    }
    command
}
