//! A workspace in which a shell script plays the solver.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use tempfile::TempDir;

pub struct ScriptSolver(TempDir);

impl ScriptSolver {
    /// A solver called `x`, with these `keys` in its manifest.
    pub fn new(keys: &str, script: &str) -> Self {
        let solver = ScriptSolver(tempfile::tempdir().unwrap());
        let limits = "time-limit-ms = 1\nmemory-limit-mib = 64\noutput-limit-mib = 1";
        let table = format!("[package.metadata.judge]\ntitle = ''\nlink = ''\n{limits}\n{keys}");
        solver.write("crates/x/Cargo.toml", &table);
        solver.set_script(script);
        solver
    }

    pub fn set_script(&self, script: &str) {
        self.write("bin/x", &format!("#!/bin/sh\n{script}"));
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Runs the snapshot harness. The error is the message of its panic.
    pub fn test(&self) -> Result<(), String> {
        let [folder, program] = ["crates/x", "bin/x"].map(|path| self.path(path));
        let test = || {
            judge::snapshot::assert_fixtures(folder.to_str().unwrap(), program.to_str().unwrap())
        };
        std::panic::catch_unwind(test).map_err(|panic| *panic.downcast().unwrap())
    }
}
