//! The one way in which the tools run and measure a program.

mod job;
mod launcher;
mod streams;
mod supervise;
mod system;

use anyhow::{Context, Result};
pub use job::{Dialogue, End, Job, Log, Outcome, Sandbox};
use launcher::Launcher;
pub use launcher::offer_launcher;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
pub use system::{allow_stack, stack_cap_mib};
use tempfile::TempDir;

/// Runs jobs one at a time, and owns a folder for their files.
pub struct Runner {
    /// A test binary cannot be a launcher, so there the runner starts the programs itself.
    launcher: Option<Launcher>,
    scratch: TempDir,
}

impl Runner {
    /// Makes the folder, and starts a launcher if `main` called [`offer_launcher`].
    pub fn start() -> Result<Self> {
        let scratch = TempDir::with_prefix("judge-")
            .context("could not check: cannot write in the temporary folder")?;
        Ok(Runner { launcher: Launcher::start(scratch.path())?, scratch })
    }

    /// A path in a folder that is removed at the end. A launcher removes it on Ctrl-C too.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs `job` until it ends or exceeds a limit. Its whole process group is then killed.
    pub fn run(&mut self, job: &Job) -> Result<Outcome> {
        Ok(self.run_with(job, None)?.0)
    }

    /// Runs `job` and any `partner`, with the output of each joined to the input of the other.
    pub fn run_with(
        &mut self,
        job: &Job,
        partner: Option<&Job>,
    ) -> Result<(Outcome, Option<Dialogue>)> {
        match &mut self.launcher {
            Some(launcher) => launcher.ask(job, partner),
            None => supervise::run(job, partner, &AtomicBool::new(false)),
        }
        .context("could not check")
    }
}
