//! Builds a checker or an interactor, once.

use crate::compiler::succeed;
use crate::files::{Stamp, fingerprint, prerequisites};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

/// From the newest down. A compiler knows a standard by its draft name first.
const CPP_STANDARDS: [&str; 5] = ["gnu++2b", "gnu++2a", "gnu++1z", "gnu++1y", "gnu++0x"];

/// The command that runs `source`, after building it into `cache` if it needs that. A Rust one
/// may use `io_fast`, the root file of that library.
pub fn command(source: &Path, io_fast: &Path, cache: &Path) -> Result<Vec<OsString>> {
    let file = source.metadata()?;
    ensure!(file.is_file(), "it is a folder: name the file in it");
    Ok(match source.extension().and_then(|extension| extension.to_str()) {
        Some("py") => vec!["python3".into(), "-B".into(), source.into()],
        Some("rs") => vec![cached(source, cache, |to| build_rust(source, io_fast, to))?],
        Some("cpp" | "cc" | "cxx") => vec![cached(source, cache, |to| build_cpp(source, to))?],
        _ => {
            let runs = file.permissions().mode() & 0o111 != 0;
            ensure!(runs, "it is not Rust, C++ or Python, and not executable");
            vec![source.into()]
        }
    })
}

/// The program that `build` makes of `source`. It builds `program` in the folder that it
/// is given, with Make rules in `.d` files that name all that it read.
fn cached(source: &Path, cache: &Path, build: impl Fn(&Path) -> Result<()>) -> Result<OsString> {
    let program = cache.join(format!("{:x}", fingerprint([source.as_os_str().as_encoded_bytes()])));
    let stamp = program.with_extension("json");
    if !program.is_file() || Stamp::<()>::read(&stamp, "").is_none() {
        fs::create_dir_all(cache)?;
        let folder = tempfile::tempdir_in(cache)?;
        let began = SystemTime::now();
        build(folder.path())?;
        let rules =
            ["program.d", "io_fast.d"].map(|file| fs::read_to_string(folder.path().join(file)));
        let files = rules.iter().flatten().flat_map(|rule| prerequisites(rule)).collect();
        // The old stamp must never vouch for the new program.
        let _ = fs::remove_file(&stamp);
        fs::rename(folder.path().join("program"), &program)?;
        Stamp::write(&stamp, "", files, began, ())?;
    }
    Ok(program.into())
}

fn build_rust(source: &Path, io_fast: &Path, folder: &Path) -> Result<()> {
    let rustc = |name: &str, source: &Path| {
        let mut command = Command::new("rustc");
        command.args([
            "-O",
            "--edition=2021",
            "--emit=link,dep-info",
            "--out-dir=.",
            "--crate-name",
        ]);
        command.arg(name).arg(source).current_dir(folder);
        command
    };
    let mut program = rustc("program", source);
    if io_fast.exists() {
        succeed(rustc("io_fast", io_fast).arg("--crate-type=lib"))?;
        program.arg("--extern=io_fast=libio_fast.rlib");
    }
    succeed(&mut program).map(drop)
}

fn build_cpp(source: &Path, folder: &Path) -> Result<()> {
    let name = std::env::var_os("CXX").unwrap_or("c++".into());
    let compiler = |standard: &str| {
        let mut command = Command::new(&name);
        command.arg(format!("-std={standard}")).current_dir(folder);
        command
    };
    let is_known =
        |standard: &&str| succeed(compiler(standard).args(["-E", "-xc++", "/dev/null"])).is_ok();
    let standard = CPP_STANDARDS.into_iter().find(is_known);
    let mut command = compiler(standard.with_context(|| format!("{name:?} does not compile C++"))?);
    command.args(["-O2", "-MMD", "-MF", "program.d", "-o", "program", "-I"]);
    succeed(command.arg(source.with_file_name("")).arg(source)).map(drop)
}
