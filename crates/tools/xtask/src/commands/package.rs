//! `just package`: checks that the solvers can be installed outside the checkout.

use crate::cargo;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use judge::compiler::succeed;
use judge::runner::Runner;
use judge::terminal::{paint, say};
use judge::{Extent, Status};
use std::process::Command;

/// Installs each solver from its unpacked package and from the last commit, and judges
/// every installed binary.
pub fn run(workspace: &Workspace) -> Result<Status> {
    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let outside = runner.scratch("");
    let target = runner.scratch("target");
    let shipped: Vec<_> = workspace.packages.iter().filter(|p| p.publish.is_none()).collect();
    let mut package = cargo::command(&workspace.root);
    package.args(["package", "--quiet", "--allow-dirty", "--target-dir"]).arg(&target);
    package.args(shipped.iter().flat_map(|shipped| ["--package", &shipped.name]));
    succeed(&mut package).context("cargo package failed")?;

    let mut unpacked = std::collections::BTreeMap::new();
    for shipped in &shipped {
        let stem = format!("{}-{}", shipped.name, shipped.version);
        let archive = target.join(format!("package/{stem}.crate"));
        succeed(Command::new("tar").current_dir(&outside).arg("-xzf").arg(&archive))?;
        say(format!("packaged {stem}.crate ({} bytes)", archive.metadata()?.len()))?;
        unpacked.insert(shipped.name.as_str(), outside.join(stem));
    }
    // The siblings are unpublished, so each is supplied from its own unpacked package.
    let patches: Vec<_> = unpacked
        .iter()
        .map(|(name, folder)| format!("--config=patch.crates-io.\"{name}\".path={folder:?}"))
        .collect();
    let url = format!("file://{}", workspace.root.display());

    let mut status = workspace.report_left_out(None)?;
    for solver in workspace.select(None)? {
        let name = solver.name.as_str();
        let Some(folder) = unpacked.get(name) else { continue };
        let suite = workspace.suite(solver)?;
        let from_package = [&patches[..], &[format!("--path={}", folder.display())]].concat();
        let from_git = ["--locked", "--git", &url, name].map(String::from).to_vec();
        for (origin, arguments) in [("package", from_package), ("git", from_git)] {
            let mut install = cargo::command(&outside);
            install.args(["install", "--quiet"]).args(arguments);
            succeed(install.args(["--root", origin, "--target-dir", "target"])).with_context(
                || format!("{name} did not install from {origin} (git sees only commits)"),
            )?;
            let program = outside.join(origin).join("bin").join(solver.binary_name());
            let reports = suite.judge(&program, Extent::All)?;
            let (passed, failed): (Vec<_>, Vec<_>) = reports.iter().partition(|r| r.passed());
            failed.iter().try_for_each(say)?;
            judge::notes(passed.iter().copied()).iter().try_for_each(say)?;
            let counts = format!("{} of {} fixtures pass", passed.len(), reports.len());
            say(format!("{name} from {origin}: {}", paint(&counts, failed.is_empty())))?;
            status = status.max(Status::of(&reports));
        }
    }
    Ok(status)
}
