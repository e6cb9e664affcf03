//! Caches what a compiler makes of a file to paste.
//!
//! Only builds are cached. A verdict never is, since a checker may read files that the tools do not
//! know of.

use anyhow::Result;
use judge::files::{self, fingerprint};
use std::path::Path;
use std::process::Command;

/// Returns the result of `make`, which runs `compiler`. The file `record` caches the last
/// successful result, which is reused while the compiler, its flags and the `inputs` stay the same.
pub fn kept(
    record: &Path,
    mut compiler: Command,
    inputs: &[&str],
    make: impl FnOnce(&mut Command) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let version = judge::compiler::version_of(compiler.get_program().as_ref());
    let call = format!("{version:?} {:?}", Vec::from_iter(compiler.get_args()));
    let key = fingerprint(inputs.iter().chain([&call.as_str()])).to_le_bytes();
    if let Some(made) = std::fs::read(record).unwrap_or_default().strip_prefix(&key) {
        return Ok(made.into());
    }
    let made = make(&mut compiler)?;
    files::save(&[(record, [&key[..], &made].concat())])?;
    Ok(made)
}
