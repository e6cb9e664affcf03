//! `just bench`: hands over to the `bench` crate, which alone may know a problem.

use crate::cargo;
use crate::workspace::Workspace;
use anyhow::Result;
use std::convert::Infallible;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;

/// Becomes the benchmark. Only an error returns.
pub fn run(workspace: &Workspace, arguments: Vec<OsString>) -> Result<Infallible> {
    let mut cargo = cargo::command(&workspace.root);
    cargo.args(["run", "--quiet", "--package=bench", "--", "--from"]);
    Err(cargo.arg(&workspace.called_from).args(arguments).exec().into())
}
