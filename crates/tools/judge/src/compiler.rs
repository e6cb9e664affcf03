//! Finds and runs compilers.

use crate::View;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// The environment variable that names a Rust 1.63 compiler.
pub const OLD_RUSTC_VARIABLE: &str = "OLD_RUSTC";

/// Whether a compiler's warning fails a test. `.ci/run` asks for that, and a user's run does not,
/// since every later compiler has new warnings.
pub fn warnings_are_denied() -> bool {
    std::env::var_os("DENY_WARNINGS").is_some()
}

/// Runs a build tool, and returns its stderr. If the tool fails, its stderr is the error.
pub fn succeed(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let output = command.output().with_context(|| format!("cannot run {program:?}"))?;
    let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
    if !output.status.success() {
        bail!(View::PAGE.of(messages.as_bytes()));
    }
    Ok(messages)
}

/// The line of a build tool's `messages` that has its first error, or else their first line.
pub fn first_error(messages: &str) -> &str {
    let is_error = |line: &&str| line.starts_with("error") || line.contains(": error");
    let line = messages.lines().find(is_error).or(messages.lines().next()).unwrap_or_default();
    line.trim_start_matches("error: ")
}

/// Saves `text` at the path `source`, and compiles it with `compiler`, which already has its flags.
/// Returns the path of the program and the compiler's messages. `source` should be in a scratch
/// folder, since a judge gets no other files.
pub fn build_alone(compiler: &mut Command, source: &Path, text: &str) -> Result<(PathBuf, String)> {
    crate::files::save(&[(source, text)])?;
    let program = source.with_extension("");
    // Messages then name it briefly. From its own folder, rustup could pick another toolchain.
    compiler
        .arg(format!("--remap-path-prefix={}=", source.with_file_name("").display()))
        .arg(source);
    let messages = succeed(compiler.arg("-o").arg(&program))?;
    Ok((program, messages))
}

/// Creates a command for `compiler`, with each word of `flags` as an argument.
pub fn command(compiler: impl AsRef<OsStr>, flags: &str) -> Command {
    let mut command = Command::new(compiler);
    command.args(flags.split_whitespace());
    command
}

/// Finds a compiler of this `version`, such as "1.89". It looks at the `given` path, on the `PATH`
/// and among rustup's installed toolchains. Nothing is downloaded.
pub fn find_rustc(version: &str, given: Option<&Path>) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let on_path = std::env::split_paths(&folders).map(|folder| folder.join("rustc"));
    let toolchains = printed("rustup", "toolchain list");
    let names = toolchains.lines().filter_map(|line| line.split(' ').next());
    let from_rustup =
        names.map(|name| printed("rustup", &format!("which --toolchain {name} rustc")).into());
    let mut all = given.map(PathBuf::from).into_iter().chain(on_path).chain(from_rustup);
    all.find(|rustc| is_rust(version, rustc))
}

/// Whether `rustc` is a compiler of this `version`.
pub fn is_rust(version: &str, rustc: &Path) -> bool {
    version_of(rustc).starts_with(&format!("rustc {version}."))
}

/// The output of `compiler --version`.
pub fn version_of(compiler: &Path) -> String {
    printed(compiler, "--version")
}

/// The stdout of `program`. It is cached, since compilers and rustup are slow to start.
fn printed(program: impl AsRef<OsStr>, arguments: &str) -> String {
    static KNOWN: Mutex<BTreeMap<(PathBuf, String), String>> = Mutex::new(BTreeMap::new());
    let run = || {
        let output = command(&program, arguments).env("RUSTUP_AUTO_INSTALL", "0").output();
        String::from_utf8_lossy(&output.map(|it| it.stdout).unwrap_or_default()).trim_end().into()
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry((program.as_ref().into(), arguments.into())).or_insert_with(run).clone()
}
