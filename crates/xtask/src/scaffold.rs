//! `just new`: the files of another problem.

use crate::bundle;
use crate::terminal::say;
use crate::workspace::{Profile, Workspace, succeed};
use anyhow::{Context, Result, ensure};
use std::fs;

const SOLVER: &str = "crates/{{name}}";
const FIXTURES: &str = "fixtures/{{name}}";
const REFERENCE: &str = "crates/reference/src/bin/{{name}}-reference.rs";
const FILES: [(&str, &str); 7] = [
    ("crates/{{name}}/Cargo.toml", include_str!("../template/manifest.toml")),
    ("crates/{{name}}/src/main.rs", include_str!("../template/main.rs")),
    ("crates/{{name}}/tests/fixtures.rs", include_str!("../template/fixtures.rs")),
    ("crates/{{name}}/tests/snapshots/sample.snap", include_str!("../template/sample.snap")),
    ("fixtures/{{name}}/sample.in", "3\n1 -2 4\n"),
    ("fixtures/{{name}}/sample.out", "3\n"),
    (REFERENCE, include_str!("../template/reference.rs")),
];

/// Adds a working solver called `name`. On failure, nothing is added or changed.
pub fn run(workspace: &Workspace, name: &str) -> Result<()> {
    check_name(workspace, name).with_context(|| format!("cannot name a solver {name:?}"))?;
    let fill = |template: &str| template.replace("{{name}}", name);
    let places = [SOLVER, FIXTURES, REFERENCE].map(|place| workspace.root.join(fill(place)));
    for place in &places {
        let shown = workspace.relative(place);
        ensure!(place.symlink_metadata().is_err(), "{shown} already exists; nothing was changed");
    }
    let lock_path = workspace.root.join("Cargo.lock");
    let lock = fs::read_to_string(&lock_path).context("cannot read Cargo.lock")?;
    let plain = |text: &str| text.replace('_', "-").to_lowercase();
    let taken = plain(&lock).contains(&format!("\nname = \"{}\"\n", plain(name)));
    ensure!(!taken, "the workspace already has or uses a crate called {name}; pick another name");

    let create = || {
        for (path, text) in FILES {
            let path = workspace.root.join(fill(path));
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(&path, fill(text)).with_context(|| format!("cannot write {path:?}"))?;
        }
        // Building also enters the solver in Cargo.lock.
        let workspace = Workspace::load(&workspace.root)?;
        workspace.build(&[workspace.solver(name)?], Profile::Release)?;
        bundle::run(&workspace, Some(name))
    };
    create().inspect_err(|_| {
        for place in &places {
            let _ = fs::remove_dir_all(place).or_else(|_| fs::remove_file(place));
        }
        let _ = fs::write(&lock_path, &lock);
    })?;
    say(fill(&format!(
        "Added {name}, which adds up numbers. Make it yours:\n  \
         the solver:                   {SOLVER}/src/main.rs\n  \
         its title, link and limits:   {SOLVER}/Cargo.toml\n  \
         its samples:                  {FIXTURES}/\n  \
         its reference and generator:  {REFERENCE}\n\
         Then: just fixtures {name}, just stress {name}, just judges {name},\n\
         and just snapshots once the sample is your own."
    )))
}

/// Lets Cargo judge the name, by making a package of it elsewhere.
fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut cargo = workspace.cargo();
    cargo.args(["new", "--quiet", "--vcs=none", &format!("--name={name}")]);
    succeed(cargo.arg(scratch.path().join("probe"))).map_err(|error| {
        let reason = error.to_string();
        anyhow::anyhow!("{}", reason.lines().next().unwrap_or("").trim_start_matches("error: "))
    })?;
    ensure!(!name.ends_with("-reference"), "names that end in -reference are for references");
    Ok(())
}
