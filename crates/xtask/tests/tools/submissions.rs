//! The generated files in this repository.

use crate::project::repository;
use rayon::prelude::*;
use xtask::bundle::{self, FileKind};
use xtask::workspace::Workspace;

/// Others are refreshed whenever they are judged, and must not fail a contestant's tests.
#[test]
fn none_that_is_under_test_is_stale() {
    let workspace = Workspace::load(&repository()).unwrap();
    let solvers = workspace.solvers.par_iter();
    solvers.filter(|solver| solver.folder.join("tests/submissions.rs").exists()).for_each(
        |solver| {
            for kind in [FileKind::Submit, FileKind::Short] {
                let path = kind.path(solver);
                let fresh = bundle::source(&workspace, solver, kind);
                let is_fresh = std::fs::read_to_string(&path).ok() == fresh.unwrap();
                assert!(is_fresh, "{path:?} is stale: run `just bundle`");
            }
        },
    );
}
