//! `just package`: do the solvers install outside the checkout?

use crate::fixtures::judge_all;
use crate::runner::Runner;
use crate::terminal::{paint, say};
use crate::workspace::{Workspace, succeed};
use anyhow::{Context, Result};
use std::process::Command;

/// Installs each solver from its unpacked package and from the last commit, and tells
/// whether every installed binary passed its fixtures.
pub fn run(workspace: &Workspace) -> Result<bool> {
    // For its scratch folder, which is removed on Ctrl-C too.
    let runner = Runner::start()?;
    let (outside, target) = (runner.scratch(""), runner.scratch("target"));
    let shipped: Vec<_> = workspace.packages.iter().filter(|p| p.publish.is_none()).collect();
    let mut package = workspace.cargo();
    package.args(["package", "--allow-dirty", "--target-dir"]).arg(&target);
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

    let mut all_passed = true;
    for solver in workspace.solvers(None)? {
        let name = solver.name.as_str();
        let Some(folder) = unpacked.get(name) else { continue };
        let from_package = [&patches[..], &[format!("--path={}", folder.display())]].concat();
        let from_git = ["--locked", "--git", &url, name].map(String::from).to_vec();
        for (origin, arguments) in [("package", from_package), ("git", from_git)] {
            let mut install = workspace.cargo();
            install.current_dir(&outside).arg("install").args(arguments);
            succeed(install.args(["--root", origin, "--target-dir", "target"])).with_context(
                || format!("{name} did not install from {origin} (git sees only commits)"),
            )?;
            let program = outside.join(origin).join("bin").join(name);
            let reports = judge_all(solver, &program)?;
            let (passed, failed): (Vec<_>, Vec<_>) = reports.iter().partition(|r| r.passed());
            failed.iter().try_for_each(say)?;
            let counts = format!("{} of {} fixtures pass", passed.len(), reports.len());
            say(format!("{name} from {origin}: {}", paint(&counts, failed.is_empty())))?;
            all_passed &= failed.is_empty();
        }
    }
    Ok(all_passed)
}
