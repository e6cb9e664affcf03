//! Calling compilers.

use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The environment variable that names a Rust 1.63 compiler.
pub const OLD_RUSTC_VARIABLE: &str = "OLD_RUSTC";
const LINES_SHOWN: usize = 25;

/// Whether a compiler's warning fails a test. `.ci/run` asks for that, and a user's run does not,
/// since every later compiler has new warnings.
pub fn warnings_are_denied() -> bool {
    std::env::var_os("DENY_WARNINGS").is_some()
}

/// Runs a build tool, and returns what it printed on stderr. If it fails, the start of
/// that is the error.
pub fn succeed(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let output = command.output().with_context(|| format!("cannot run {program:?}"))?;
    let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
    if !output.status.success() {
        bail!(messages.lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n"));
    }
    Ok(messages)
}

/// The line of a build tool's `messages` that has its first error, or else their first line.
pub fn first_error(messages: &str) -> &str {
    let is_error = |line: &&str| line.starts_with("error") || line.contains(": error");
    let line = messages.lines().find(is_error).or(messages.lines().next()).unwrap_or_default();
    line.trim_start_matches("error: ")
}

/// Saves `text` as `source`, and builds that with `compiler`, which has its flags. Gives the
/// program, and what the compiler said. A judge gets nothing but the text, so `source` should be in
/// a scratch folder.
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

/// A call of `compiler` with each word of `flags`.
pub fn command(compiler: impl AsRef<OsStr>, flags: &str) -> Command {
    let mut command = Command::new(compiler);
    command.args(flags.split_whitespace());
    command
}

/// The `given` compiler, which must be Rust 1.63, or else one from rustup or the `PATH`.
pub fn find_old_rustc(given: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let printed = |command: &mut Command| {
        let output = command.env("RUSTUP_AUTO_INSTALL", "0").output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let is_old = |rustc: &PathBuf| {
        printed(Command::new(rustc).arg("-V")).is_some_and(|text| text.starts_with("rustc 1.63."))
    };
    if let Some(rustc) = given {
        ensure!(is_old(&rustc), "{} is not a Rust 1.63 compiler", rustc.display());
        // It will be run from another folder.
        return Ok(Some(if rustc.is_file() { std::path::absolute(rustc)? } else { rustc }));
    }
    let from_rustup = ["1.63", "1.63.0"].into_iter().filter_map(|toolchain| {
        let path =
            printed(Command::new("rustup").args(["which", "--toolchain", toolchain, "rustc"]));
        Some(PathBuf::from(path?.trim_end()))
    });
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let on_path = std::env::split_paths(&folders).map(|folder| folder.join("rustc"));
    Ok(from_rustup.chain(on_path).find(is_old))
}
