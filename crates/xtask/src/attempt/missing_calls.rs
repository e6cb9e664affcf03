//! Finds the calls into `std` that work here and not on a judge. Clippy knows when each item
//! became stable.

use crate::sites::Site;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use judge::compiler::{rustc, succeed};
use std::path::Path;

const TOO_NEW: &str = "clippy::incompatible_msrv";
const FORBIDDEN: &str = "clippy::disallowed_methods";
const THREADS: [&str; 4] = [
    "std::thread::spawn",
    "std::thread::Scope::spawn",
    "std::thread::Builder::spawn",
    "std::thread::Builder::spawn_scoped",
];

/// One line for each such call in `source`, which builds with `flags` and `extra_flags`.
pub fn find(
    source: &Path,
    flags: &str,
    extra_flags: &[String],
    site: &Site,
) -> Result<Vec<String>> {
    let mut settings = toml::Table::new();
    if let Some(version) = &site.rust {
        settings.insert("msrv".into(), version.as_str().into());
    }
    if site.forbids_threads {
        settings.insert("disallowed-methods".into(), THREADS.to_vec().into());
    }
    if settings.is_empty() {
        return Ok(Vec::new());
    }
    std::fs::write(source.with_file_name("clippy.toml"), settings.to_string())?;
    let mut clippy = rustc("clippy-driver", flags, source, &source.with_extension("rmeta"));
    clippy.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]).args(extra_flags);
    // Unlike `--deny`, this also reaches code under an `allow`.
    clippy.args(["--force-warn", TOO_NEW, "--force-warn", FORBIDDEN]);
    // Cargo has set the tools' own version there.
    clippy.env("CLIPPY_CONF_DIR", source.with_file_name("")).env_remove("CARGO_PKG_RUST_VERSION");
    let messages = succeed(&mut clippy).ok().with_context(|| {
        let name = &site.name;
        format!(
            "finding the calls that {name} lacks takes clippy: run `rustup component add clippy`"
        )
    })?;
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
