//! The committed `submit.rs` files.

use crate::project::repository;
use rayon::prelude::*;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use xtask::judges::{OLD_RUSTC_VARIABLE, find_old_rustc};
use xtask::workspace::{Profile, Solver, Workspace};
use xtask::{bundle, cases};

/// A solver that a user adds need only suit its own judge.
const PORTABLE: [&str; 4] = ["p2556-rle", "p3510-ones", "pixel-segments", "ufo-succinct"];

#[test]
fn none_is_stale() {
    let workspace = Workspace::load(&repository()).unwrap();
    for solver in workspace.solvers(None).unwrap() {
        let fresh = bundle::source(&workspace, solver).unwrap();
        let is_fresh = fs::read_to_string(&solver.submission).is_ok_and(|text| text == fresh);
        assert!(is_fresh, "crates/{0}/submit.rs is stale: run `just bundle {0}`", solver.name);
    }
}

#[test]
fn each_is_small_and_has_its_solver_as_written() {
    for name in PORTABLE {
        let read = |file| fs::read_to_string(repository().join("crates").join(name).join(file));
        let (text, main) = (read("submit.rs").unwrap(), read("src/main.rs").unwrap());
        assert!(text.len() <= 48 * 1024, "{name} has {} bytes", text.len());
        assert!(text.split_once("\n\n").unwrap().1.starts_with(&main), "{name}");
        assert!(!text.contains("#[test]") && !text.contains("mod tests"), "{name}");
        assert_ne!(text.contains("mod pixel_segments {"), text.contains("mod ufo_succinct {"));
    }
}

#[test]
fn each_builds_without_warnings_and_behaves_as_its_solver() {
    let old = find_old_rustc(std::env::var_os(OLD_RUSTC_VARIABLE).map(PathBuf::from)).unwrap();
    let mut builds = Vec::from([2015, 2018, 2021, 2024].map(|year| (Path::new("rustc"), year)));
    builds.extend(old.iter().flat_map(|old| [2015, 2018, 2021].map(|year| (old.as_path(), year))));
    let workspace = Workspace::load(&repository()).unwrap();
    let solvers = PORTABLE.map(|name| workspace.solver(name).unwrap());
    for (solver, binary) in solvers.iter().zip(workspace.build(&solvers, Profile::Release).unwrap())
    {
        let expected = behaviour(solver, &binary);
        builds.par_iter().for_each(|(rustc, year)| {
            for flags in [format!("--edition {year}"), format!("--edition {year} -O")] {
                let build = format!("{}: {} {flags}", solver.name, rustc.display());
                let folder = tempfile::tempdir().unwrap();
                let program = folder.path().join("submit");
                let warnings = bundle::compile(rustc, &flags, &solver.submission, &program);
                assert_eq!(warnings.unwrap(), "", "{build}");
                assert_eq!(behaviour(solver, &program), expected, "{build}");
            }
        });
    }
}

fn behaviour(solver: &Solver, program: &Path) -> Vec<Output> {
    let inputs = cases::find(&solver.fixtures).unwrap().into_iter().map(|case| case.input);
    let run = |input| Command::new(program).stdin(File::open(input).unwrap()).output().unwrap();
    inputs.map(run).chain([Command::new(program).arg("--help").output().unwrap()]).collect()
}
