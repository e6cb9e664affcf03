//! Builds and caches *helpers*. A helper is a checker, an interactor, a reference or a generator in
//! a solver's folder, written in Rust, C, C++ or Python.

use crate::compiler::{self, succeed};
use crate::files::{Stamp, fingerprint, prerequisites};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::SystemTime;

/// The standards to try, newest first. They have their draft names, which older compilers know too.
const CPP_STANDARDS: [&str; 5] =
    ["-std=gnu++2b", "-std=gnu++2a", "-std=gnu++17", "-std=gnu++14", "-std=gnu++98"];
const C_STANDARDS: [&str; 3] = ["-std=gnu2x", "-std=gnu11", "-std=gnu89"];

/// Contest code often opens local files unless `ONLINE_JUDGE` is defined.
const C_FLAGS: &str = "-O2 -DONLINE_JUDGE";
/// These stop a program at undefined behaviour. A trap needs no library at run time, which not
/// every system has. The last flag makes GCC's containers check their indices.
const C_CHECKS: &str = "-fsanitize=undefined,float-cast-overflow \
                        -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS";
/// The extensions of the languages that a helper may be in. Any other file must be executable.
pub const LANGUAGES: [&str; 6] = ["py", "rs", "cpp", "cc", "cxx", "c"];

/// Whether a helper is built to stop at a fault that would otherwise give a wrong result: an
/// integer overflow in Rust, or undefined behaviour in C and C++.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    /// The helper is built as its problem's package would build it.
    Off,
    /// The helper is built with the checks, because its output is saved as an answer.
    On,
}

/// Returns the command that runs the helper `file` in `crate_folder`. A helper that needs compiling
/// is built below `cache`. A helper in Rust may use io-fast.
pub fn command(
    crate_folder: &Path,
    file: &Path,
    checks: Checks,
    cache: &Path,
) -> Result<Vec<OsString>> {
    let (source, io_fast) = (&crate_folder.join(file), &crate_folder.join("../io-fast/src/lib.rs"));
    let cache = &cache.join(format!("helpers/checks-{checks:?}"));
    let file = source.metadata()?;
    ensure!(file.is_file(), "it is a folder: name the file in it");
    Ok(match source.extension().and_then(|extension| extension.to_str()) {
        Some("py") => vec!["python3".into(), "-B".into(), source.into()],
        Some("rs") => vec![cached(source, cache, |to| build_rust(source, io_fast, checks, to))?],
        Some("cpp" | "cc" | "cxx") => vec![cached(source, cache, |to| {
            build_c_family(source, to, checks, ["CXX", "c++"], &CPP_STANDARDS)
        })?],
        Some("c") => vec![cached(source, cache, |to| {
            build_c_family(source, to, checks, ["CC", "cc"], &C_STANDARDS)
        })?],
        _ => {
            let runs = file.permissions().mode() & 0o111 != 0;
            ensure!(runs, "it is not Rust, C, C++ or Python, and not executable");
            vec![source.into()]
        }
    })
}

/// Returns the program for `source`, and calls `build` only if the cached one is out of date.
/// `build` gets a folder, in which it must write `program` and `.d` files that list its sources.
fn cached(source: &Path, cache: &Path, build: impl Fn(&Path) -> Result<()>) -> Result<OsString> {
    let program = cache.join(format!("{:x}", fingerprint([source.as_os_str().as_encoded_bytes()])));
    let stamp = program.with_extension("json");
    let is_current = Stamp::load(&stamp, C_FLAGS).is_some_and(|it| it.changed().next().is_none());
    if !program.is_file() || !is_current {
        fs::create_dir_all(cache)?;
        let folder = tempfile::tempdir_in(cache)?;
        let began = SystemTime::now();
        build(folder.path())?;
        let rules =
            ["program.d", "io_fast.d"].map(|file| fs::read_to_string(folder.path().join(file)));
        let mut made_from = Stamp::new(C_FLAGS);
        made_from.add(rules.iter().flatten().flat_map(|rule| prerequisites(rule)), began);
        // The old stamp must never be taken for that of the new program.
        let _ = fs::remove_file(&stamp);
        fs::rename(folder.path().join("program"), &program)?;
        made_from.save(&stamp)?;
    }
    Ok(program.into())
}

fn build_rust(source: &Path, io_fast: &Path, checks: Checks, folder: &Path) -> Result<()> {
    let rustc = |name: &str, source: &Path, edition: &str| {
        let mut rustc = compiler::command("rustc", "-O --emit=link,dep-info --out-dir=.");
        rustc.args(["--edition", edition, "--crate-name", name]).arg(source).current_dir(folder);
        rustc
    };
    let checks = if checks == Checks::On { "on" } else { "off" };
    let mut flags = vec![format!("-Coverflow-checks={checks}")];
    if io_fast.exists() {
        let default_features = [r#"--cfg=feature="help""#, r#"--cfg=feature="simd""#];
        succeed(rustc("io_fast", io_fast, "2021").arg("--crate-type=lib").args(default_features))?;
        flags.push("--extern=io_fast=libio_fast.rlib".into());
    }
    let build = |edition| succeed(rustc("program", source, edition).args(&flags)).map(drop);
    build("2021").or_else(|error| build("2024").map_err(|_| error))
}

/// Builds with the compiler that `variable` names, in the first of `standards` that works.
fn build_c_family(
    source: &Path,
    folder: &Path,
    checks: Checks,
    [variable, usual]: [&str; 2],
    standards: &[&str],
) -> Result<()> {
    let mut errors = Vec::new();
    for standard in standards {
        let mut command =
            compiler::command(std::env::var_os(variable).unwrap_or(usual.into()), C_FLAGS);
        if checks == Checks::On {
            command.args(C_CHECKS.split(' '));
        }
        command.args([standard, "-MMD", "-MF", "program.d", "-o", "program", "-I"]);
        match succeed(
            command.arg(source.with_file_name("")).arg(source).arg("-lm").current_dir(folder),
        ) {
            Ok(_) => return Ok(()),
            Err(error) => errors.push(error),
        }
    }
    // That a compiler does not know a standard says nothing of the source.
    errors.sort_by_key(|error| error.to_string().contains("-std="));
    Err(errors.remove(0))
}
