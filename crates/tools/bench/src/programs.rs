//! Builds the programs that are timed.

use anyhow::{Context, Result};
use bundler::{Crate, Dependency};
use judge::compiler::{build_alone, command, succeed};
use judge::runner::Runner;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use xtask::cargo::{self, Build, Profile};
use xtask::generated::{FileKind, NewFile, SuppliedCrates, remove_generated_short};
use xtask::workspace::{Solver, Workspace, io_features};

/// Builds the programs in `src/bin`.
pub fn baselines(workspace: &Workspace) -> Result<Build> {
    let mut arguments = vec!["--package=bench", "--no-default-features"];
    if workspace.solvers.iter().any(|solver| solver.name == "ufo-succinct") {
        arguments.push("--features=ufo");
    }
    Ok(Build::run(workspace, Profile::Release, &arguments)?.shown())
}

/// Replaces the sources in `folder` with those of `commit`.
pub fn unpack(workspace: &Workspace, commit: &str, folder: &Path) -> Result<()> {
    let _ = fs::remove_dir_all(folder.join("crates"));
    fs::create_dir_all(folder)?;
    let (archive, mut git) = (folder.join("commit.tar"), Command::new("git"));
    git.current_dir(&workspace.root).args(["archive", "-o"]).arg(&archive);
    succeed(git.args(["--end-of-options", commit]))?;
    succeed(Command::new("tar").current_dir(folder).arg("-xmf").arg(&archive)).map(drop)
}

/// Builds the solvers of `commit`, with the same profile as the current ones.
pub fn earlier(workspace: &Workspace, commit: &str) -> Result<Build> {
    let folder = workspace.cache.join("bench-earlier");
    unpack(workspace, commit, &folder)?;
    let tools =
        "--exclude=bench --exclude=bundler --exclude=judge --exclude=reference --exclude=xtask";
    let arguments = Vec::from_iter(tools.split(' ').chain(["--workspace", "--target-dir=target"]));
    Ok(Build::run(&Workspace::load(&folder)?, Profile::Release, &arguments)?.shown())
}

/// Builds `solver` with Cargo, and its `submit.rs` and `short.rs` with `rustc -O`. Each program
/// comes with its label.
pub fn builds_of(
    workspace: &Workspace,
    solver: &Solver,
    runner: &Runner,
) -> Result<Vec<(String, PathBuf)>> {
    let mut builds =
        vec![("solver".into(), cargo::build_solver(workspace, solver, Profile::Release)?)];
    let flags = format!("-O --edition {}", solver.package.edition);
    let crates = SuppliedCrates::of_solver(workspace, solver)?;
    remove_generated_short(workspace, solver)?;
    NewFile::make(workspace, solver)?.save()?;
    for kind in
        [FileKind::Submit, FileKind::Short].into_iter().filter(|kind| solver.file(*kind).exists())
    {
        let (source, text) = (runner.scratch(kind.name()), fs::read_to_string(solver.file(kind))?);
        let (program, _) =
            build_alone(command("rustc", &flags).args(&crates.flags), &source, &text)?;
        builds.push((format!("{}, -O", kind.name()), program));
    }
    Ok(builds)
}

/// Bundles and builds io-fast's tasks as a `submit.rs`, once without and once with the key
/// `tuned-io`.
pub fn pasted_tasks(workspace: &Workspace, runner: &Runner) -> Result<Vec<(String, PathBuf)>> {
    let package = |name: &str| {
        let found = workspace.packages.iter().find(|package| package.name == name);
        found.with_context(|| format!("there is no package {name}"))
    };
    let (bench, library) = (package("bench")?, package("io-fast")?);
    let tasks = Crate {
        root: bench.manifest_path.with_file_name("src/bin/io-fast-tasks.rs").into(),
        dependencies: [("io_fast".into(), Dependency::Bundled("io_fast".into()))].into(),
        ..Crate::default()
    };
    let build = |(name, is_tuned): (&str, bool)| {
        let io_fast = Crate {
            name: "io_fast".into(),
            root: library.manifest_path.with_file_name("src/lib.rs").into(),
            features: io_features(library, is_tuned)?,
            is_io: true,
            ..Crate::default()
        };
        let bundle =
            bundler::bundle(&tasks, &[io_fast], usize::MAX, &mut |it| fs::read_to_string(it))?;
        let (mut rustc, source) = (command("rustc", "-O --edition 2021"), format!("{name}.rs"));
        let (program, _) = build_alone(&mut rustc, &runner.scratch(&source), &bundle.program.text)?;
        Ok((format!("{name} submit.rs"), program))
    };
    [("default", false), ("tuned", true)].into_iter().map(build).collect()
}
