//! The generated files in this repository.

use crate::project::repository;
use xtask::generated::{self, FileKind};
use xtask::workspace::Workspace;

/// Others are refreshed whenever they are judged, and must not fail a contestant's tests.
#[test]
fn none_that_is_under_test_is_stale() {
    let workspace = Workspace::load(&repository()).unwrap();
    let mut solvers = Vec::from_iter(&workspace.solvers);
    solvers.retain(|solver| solver.folder.join("tests/submissions.rs").exists());
    // A user may delete our problems.
    let has_ours = repository().join("crates/pixel-segments").exists();
    assert!(!solvers.is_empty() || !has_ours);
    for solver in solvers {
        let is_generated = solver.file(FileKind::Submit).exists()
            && !generated::is_authored(solver, FileKind::Submit).unwrap();
        let is_fresh = is_generated && generated::is_current(&workspace, solver);
        assert!(is_fresh, "the submit.rs of {} is stale: run `just bundle`", solver.name);
        let [main, submit] = ["src/main.rs", "submit.rs"]
            .map(|file| std::fs::read_to_string(solver.folder.join(file)).unwrap());
        assert!(
            submit.split_once("\n\n").unwrap().1.starts_with(&main) && !submit.contains("#[test]")
        );
    }
}
