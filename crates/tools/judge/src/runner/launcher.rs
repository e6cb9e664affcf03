//! The *launcher*, a small second process that starts each program for the runner.
//!
//! A child's peak memory includes the pages of the process that forked it, and the launcher has few
//! pages. The launcher also outlives the runner, even after a kill, for long enough to clean up.

use super::Job;
use super::supervise::{self, Run};
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::{env, fs, thread};

const FLAG: &str = "--be-the-launcher";
static OFFERED: AtomicBool = AtomicBool::new(false);

/// Lets this binary act as its own launcher. Call it first in `main`. In the launcher process it
/// never returns.
pub fn offer_launcher() {
    if let [_, flag, scratch] = &env::args_os().collect::<Vec<_>>()[..]
        && flag == FLAG
    {
        let served = serve();
        process::exit(i32::from(fs::remove_dir_all(scratch).is_err() || served.is_err()));
    }
    OFFERED.store(true, Relaxed);
}

/// Runs the job on each line of stdin, and writes its outcome. When stdin closes, it stops the
/// running job.
fn serve() -> Result<()> {
    static RUNNER_GONE: AtomicBool = AtomicBool::new(false);
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        RUNNER_GONE.store(true, Relaxed);
    });
    for request in requests {
        let (job, partner): (Job, Option<Job>) = serde_json::from_str(&request)?;
        let run = supervise::run(&job, partner.as_ref(), &RUNNER_GONE);
        let reply = serde_json::to_string(&run.map_err(|error| format!("{error:#}")))?;
        writeln!(io::stdout(), "{reply}")?;
    }
    Ok(())
}

/// The runner's handle on the launcher process.
pub struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Launcher {
    /// Starts a launcher, if this binary can act as one. The launcher removes `scratch` when it
    /// ends.
    pub fn start(scratch: &Path) -> Result<Option<Self>> {
        if !OFFERED.load(Relaxed) {
            return Ok(None);
        }
        let mut command = Command::new(env::current_exe()?);
        // In a group of its own, it is out of reach of Ctrl-C.
        command.arg(FLAG).arg(scratch).process_group(0);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().context("no pipe from the launcher")?);
        Ok(Some(Launcher { process, replies }))
    }

    pub fn ask(&mut self, job: &Job, partner: Option<&Job>) -> Result<Run> {
        let requests = self.process.stdin.as_mut().context("no pipe to the launcher")?;
        requests.write_all((serde_json::to_string(&(job, partner))? + "\n").as_bytes())?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let reply: Result<Run, String> =
            serde_json::from_str(&reply).context("the launcher stopped")?;
        reply.map_err(anyhow::Error::msg)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Waiting closes its input first, which tells it to leave.
        let _ = self.process.wait();
    }
}
