//! The generated files in this repository.

use crate::project::repository;
use rayon::prelude::*;
use xtask::generated::{self, FileKind};
use xtask::workspace::Workspace;

/// Others are refreshed whenever they are judged, and must not fail a contestant's tests.
#[test]
fn none_that_is_under_test_is_stale() {
    let workspace = Workspace::load(&repository()).unwrap();
    let solvers = workspace.solvers.par_iter();
    solvers.filter(|solver| solver.folder.join("tests/submissions.rs").exists()).for_each(
        |solver| {
            for kind in FileKind::ALL {
                let path = kind.path(solver);
                let text = std::fs::read_to_string(&path).ok();
                // A `short.rs` may be its author's own, and a `submit.rs` under test may not.
                if kind == FileKind::Submit
                    || text.as_ref().is_some_and(|it| it.contains("@generated"))
                {
                    let is_fresh = text == generated::source(&workspace, solver, kind).unwrap();
                    assert!(is_fresh, "{path:?} is stale: run `just bundle`");
                }
            }
        },
    );
}
