//! The process that starts, watches and stops the programs under test.

use super::{End, Job, Outcome, STDERR, system};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
const STDERR_CAP: u64 = 1 << 20;

enum Event {
    Request(String),
    Ended(io::Result<Outcome>),
    RunnerGone,
}

/// Answers each line of standard input, a [`Job`], with its [`Outcome`]. When the
/// input closes, it stops what is running and removes `scratch`.
pub fn serve(scratch: &Path) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let requests = sender.clone();
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok).map(Event::Request);
        lines.chain([Event::RunnerGone]).try_for_each(|event| requests.send(event))
    });
    while let Event::Request(line) = events.recv()? {
        let outcome = supervise(&serde_json::from_str(&line)?, scratch, &sender, &events);
        let reply = serde_json::to_string(&outcome.map_err(|error| format!("{error:#}")))?;
        if writeln!(io::stdout(), "{reply}").is_err() {
            break;
        }
    }
    Ok(fs::remove_dir_all(scratch)?)
}

fn supervise(
    job: &Job,
    scratch: &Path,
    sender: &Sender<Event>,
    events: &Receiver<Event>,
) -> Result<Outcome> {
    // Files, not pipes: a program cannot block on them, whatever it leaves unread.
    let input = File::open(&job.input).with_context(|| format!("cannot read {:?}", job.input))?;
    let output = File::create(&job.output)?;
    let errors = File::options().create(true).append(true).open(scratch.join(STDERR))?;
    errors.set_len(0)?;
    let mut feeder = None;
    let input: Stdio = if job.piped {
        let cat = feeder.insert(Command::new("cat").stdin(input).stdout(Stdio::piped()).spawn()?);
        cat.stdout.take().context("no pipe from cat")?.into()
    } else {
        input.into()
    };
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).process_group(0);
    command.stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    if !job.only_time {
        system::start_by_fork(&mut command);
    }
    let start = Instant::now();
    let pid = command.spawn().with_context(|| format!("cannot run {:?}", job.command[0]))?.id();
    drop(command);
    let waiter = sender.clone();
    thread::spawn(move || waiter.send(Event::Ended(system::wait(pid, start))));

    let exceeded = |time: Duration, memory: u64| {
        let written = output.metadata().map_or(0, |file| file.len());
        let checks = [
            (memory > u64::from(job.limits.memory_limit_mib) << 20, End::OverMemory),
            (written > u64::from(job.limits.output_limit_mib) << 20, End::OverOutput),
            (time > Duration::from_millis(job.limits.time_limit_ms.into()), End::OverTime),
        ];
        checks.into_iter().find_map(|(over, end)| over.then_some(end))
    };
    let (mut stopped, mut abandoned) = (None, false);
    let mut outcome = loop {
        match events.recv_timeout(POLL) {
            Ok(Event::Ended(outcome)) => break outcome?,
            Ok(_) => abandoned = true,
            Err(_) => stopped = stopped.or(exceeded(start.elapsed(), system::resident_bytes(pid))),
        }
        if stopped.is_some() || abandoned {
            system::kill_group(pid);
        } else if errors.metadata().is_ok_and(|file| file.len() > STDERR_CAP) {
            // A flood on stderr is no failure, but must not fill the disk.
            let _ = errors.set_len(0);
        }
    };
    system::kill_group(pid);
    feeder.map(|mut cat| cat.wait()).transpose()?;
    if abandoned {
        sender.send(Event::RunnerGone)?;
    }
    outcome.end = stopped.or(exceeded(outcome.time, outcome.peak_bytes)).unwrap_or(outcome.end);
    Ok(outcome)
}
