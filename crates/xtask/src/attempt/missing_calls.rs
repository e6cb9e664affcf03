//! Finds the calls into `std` that work here and not on a judge. Clippy knows when each item
//! became stable.

use crate::sites::Site;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::build_alone;
use std::path::Path;
use std::process::Command;

const TOO_NEW: &str = "clippy::incompatible_msrv";
const FORBIDDEN: &str = "clippy::disallowed_methods";
const THREADS: [&str; 4] = [
    "std::thread::spawn",
    "std::thread::Scope::spawn",
    "std::thread::Builder::spawn",
    "std::thread::Builder::spawn_scoped",
];

/// One line for each such call in `text`. `clippy` has the flags of `site`, and works in `folder`.
pub fn find(
    mut clippy: Command,
    text: &str,
    site: &Site,
    folder: &Path,
    record: &Path,
) -> Result<Vec<String>> {
    let version = site.rust.as_ref().map(|version| format!("msrv = {version:?}\n"));
    let threads = site.forbids_threads.then(|| format!("disallowed-methods = {THREADS:?}\n"));
    let settings = String::from_iter(version.into_iter().chain(threads));
    if settings.is_empty() {
        return Ok(Vec::new());
    }
    judge::files::save(&[(folder.join("clippy.toml"), &settings)])?;
    clippy.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
    // Unlike `--deny`, this also reaches code under an `allow`.
    clippy.args(["--force-warn", TOO_NEW, "--force-warn", FORBIDDEN]);
    // Cargo has set the tools' own version there.
    clippy.env("CLIPPY_CONF_DIR", folder).env_remove("CARGO_PKG_RUST_VERSION");
    let lint =
        |clippy: &mut Command| Ok(build_alone(clippy, &folder.join("linted.rs"), text)?.1.into());
    let messages = super::compile::kept(record, clippy, &[text, &settings], lint).ok().with_context(|| {
        let name = &site.name;
        format!(
            "finding the calls that {name} lacks takes clippy: run `rustup component add clippy`"
        )
    })?;
    let messages = String::from_utf8_lossy(&messages);
    let diagnostics = messages.lines().flat_map(serde_json::from_str);
    Ok(diagnostics.filter_map(|found| describe(found, site)).collect())
}

fn describe(found: Diagnostic, site: &Site) -> Option<String> {
    let lint = found.code?.code;
    let span = found.spans.into_iter().find(|span| span.is_primary)?;
    let line = span.text.first()?;
    let marked = line.text.chars().take(line.highlight_end - 1).skip(line.highlight_start - 1);
    let (call, name) = (String::from_iter(marked), &site.name);
    if lint == FORBIDDEN {
        return Some(format!("`{call}` starts a thread, and {name} allows none"));
    }
    let theirs = site.rust.as_ref().filter(|_| lint == TOO_NEW)?;
    let mut versions = found.message.split(|c: char| !c.is_ascii_digit() && c != '.');
    let needed = versions.find(|it| it.starts_with("1.") && !it.starts_with(theirs));
    let needed = needed.map_or("a later Rust".into(), |version| format!("Rust {version}"));
    Some(format!("`{call}` needs {needed}, and {name} has {theirs}"))
}
