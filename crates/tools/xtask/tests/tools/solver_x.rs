//! A solver called `x`, for the tests of the keys that say how a problem is checked.

use crate::project::{Project, verdict};
use std::fs;
use std::os::unix::fs::PermissionsExt;

pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A solver called `x`, with these keys. A case with no answer has only an input.
pub fn solver_x(keys: &str, main: &str, inputs: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.solver("x", "", main);
    project.add_keys("x", keys);
    inputs.iter().for_each(|(name, text)| project.write(format!("fixtures/x/{name}.in"), text));
    project
}

pub fn script(project: &Project, name: &str, text: &str) {
    project.write(format!("crates/x/{name}"), format!("#!/bin/sh\n{text}"));
    fs::set_permissions(project.path(format!("crates/x/{name}")), PermissionsExt::from_mode(0o755))
        .unwrap();
}

#[track_caller]
pub fn assert_verdicts<'a>(report: &str, cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    for (name, expected) in cases {
        assert_eq!(verdict(report, &format!("x/{name}")), expected, "{name} in:\n{report}");
    }
}
