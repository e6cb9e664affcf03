//! Starts a program, or two that talk, and watches them until they end or pass a limit.

use super::streams::{Stderr, Transcript};
use super::{Dialogue, End, Job, Outcome, system};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
/// What recording one turn of a dialogue may cost, which is not the solver's fault.
const RELAY_TIME: Duration = Duration::from_micros(50);

/// The program's outcome, and its partner's if it had one.
pub type Run = (Outcome, Option<Dialogue>);
/// A side, and its outcome but for stderr.
type Ended = (usize, io::Result<Outcome>);

/// Runs `job`, joined to `partner` if there is one. It gives up once `abandoned` is set.
pub fn run(job: &Job, partner: Option<&Job>, abandoned: &AtomicBool) -> Result<Run> {
    let ((sender, endings), transcript) = (mpsc::channel(), Transcript::default());
    let mut sides = match partner {
        Some(partner) => start_pair([job, partner], &transcript, &sender)?,
        None => vec![start_alone(job, &sender)?],
    };
    let mut partner_ended_by_itself = false;
    while sides.iter().any(|side| side.outcome.is_none()) {
        if let Ok((index, outcome)) = endings.recv_timeout(POLL) {
            let could_learn = sides[0].stopped.is_some() || transcript.has_hung_up(0);
            partner_ended_by_itself |= index == 1 && !could_learn;
            sides[index].end(outcome?, transcript.bytes_from(index), index == 1);
            continue;
        }
        for index in 0..sides.len() {
            let idle_time = excused_time(&sides, index, &transcript);
            sides[index].poll(idle_time, transcript.bytes_from(index));
        }
        if abandoned.load(Relaxed) || sides.iter().any(|side| side.stopped.is_some()) {
            sides.iter().for_each(Side::kill);
        }
    }
    let mut outcomes = sides.iter_mut().flat_map(Side::finish);
    let outcome = outcomes.next().context("the program has no outcome")?;
    let dialogue = outcomes.next().map(|partner| Dialogue {
        partner,
        partner_ended_by_itself,
        last_lines: transcript.last_lines(),
    });
    Ok((outcome, dialogue))
}

/// The wall-clock time that a side does not answer for. The solver does not for its
/// partner's work, nor the partner for any time before the solver ends.
fn excused_time(sides: &[Side], index: usize, transcript: &Transcript) -> Duration {
    match (sides, index) {
        ([_, partner], 0) => partner.cpu_time + RELAY_TIME * transcript.turn_count(),
        ([solver, _], _) => solver.outcome.as_ref().map_or(Duration::MAX, |run| run.wall_time),
        _ => Duration::ZERO,
    }
}

/// Files, not pipes: a program cannot block on them, whatever it leaves unread.
fn start_alone<'a>(job: &'a Job, sender: &Sender<Ended>) -> Result<Side<'a>> {
    let file = File::open(&job.input).with_context(|| format!("cannot read {:?}", job.input))?;
    let output =
        File::create(&job.output).with_context(|| format!("cannot write {:?}", job.output))?;
    let mut input = Stdio::from(file);
    if job.piped {
        let mut cat = Command::new("cat").stdin(input).stdout(Stdio::piped()).spawn()?;
        input = cat.stdout.take().context("no pipe from cat")?.into();
        thread::spawn(move || cat.wait());
    }
    Side::start(0, job, input, output.into(), sender)
}

fn start_pair<'a>(
    jobs: [&'a Job; 2],
    transcript: &Transcript,
    sender: &Sender<Ended>,
) -> Result<Vec<Side<'a>>> {
    let [(first_input, to_first), (second_input, to_second)] = [io::pipe()?, io::pipe()?];
    let mut sides = Vec::new();
    for (index, input, listener) in [(0, first_input, to_second), (1, second_input, to_first)] {
        let ((speech, output), (running, ended)) = (io::pipe()?, mpsc::channel());
        let mut side = Side::start(index, jobs[index], input.into(), output.into(), sender)?;
        side.running = Some(running);
        transcript.relay(index, speech, listener, ended);
        sides.push(side);
    }
    Ok(sides)
}

/// One program, and its process group.
struct Side<'a> {
    job: &'a Job,
    pid: u32,
    start: Instant,
    /// As of the last poll.
    cpu_time: Duration,
    stderr: Stderr,
    /// Dropped when it ends, which tells its relay.
    running: Option<Sender<()>>,
    /// The limit that it was stopped for.
    stopped: Option<End>,
    outcome: Option<Outcome>,
}

impl<'a> Side<'a> {
    fn start(
        index: usize,
        job: &'a Job,
        input: Stdio,
        output: Stdio,
        sender: &Sender<Ended>,
    ) -> Result<Self> {
        let (errors, error_pipe) = io::pipe()?;
        let stderr = Stderr::collect(errors);
        let mut command = Command::new(&job.command[0]);
        command.args(&job.command[1..]).process_group(0);
        command.stdin(input).stdout(output).stderr(error_pipe);
        // Cargo's library path slows every start, and a backtrace buries the panic.
        command.env_remove("LD_LIBRARY_PATH").env_remove("RUST_BACKTRACE");
        command.envs(job.backtrace.then_some(("RUST_BACKTRACE", "1")));
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        if job.only_time {
            system::allow_stack(job.stack_mib)?;
        } else {
            system::start_by_fork(&mut command, job.stack_mib);
        }
        let start = Instant::now();
        let sender = sender.clone();
        let pid = command.spawn().with_context(|| format!("cannot run {:?}", job.command[0]))?.id();
        thread::spawn(move || sender.send((index, system::wait(pid, start))));
        let cpu_time = Duration::ZERO;
        Ok(Side { job, pid, start, cpu_time, stderr, running: None, stopped: None, outcome: None })
    }

    /// Finds out whether it has to be stopped.
    fn poll(&mut self, excused_time: Duration, bytes_said: u64) {
        if self.outcome.is_none() && self.stopped.is_none() {
            let (cpu_time, memory) = system::usage(self.pid).unwrap_or((self.cpu_time, 0));
            let is_late = self.start.elapsed().saturating_sub(excused_time) > self.job.wall_limit;
            self.cpu_time = cpu_time;
            self.stopped =
                self.excess(cpu_time, memory, bytes_said).or(is_late.then_some(End::OverWallTime));
        }
    }

    fn excess(&self, cpu_time: Duration, memory: u64, bytes_said: u64) -> Option<End> {
        let Job { limits, output, named_output, .. } = self.job;
        let files = [output].into_iter().chain(named_output).flat_map(fs::metadata);
        let written = files.map(|file| file.len()).fold(bytes_said, u64::max);
        let checks = [
            (memory > u64::from(limits.memory_limit_mib) << 20, End::OverMemory),
            (written > u64::from(limits.output_limit_mib) << 20, End::OverOutput),
            (cpu_time > Duration::from_millis(limits.time_limit_ms.into()), End::OverTime),
        ];
        checks.into_iter().find_map(|(over, end)| over.then_some(end))
    }

    fn end(&mut self, mut outcome: Outcome, bytes_said: u64, is_partner: bool) {
        // Its children go with it.
        self.kill();
        let excess = self.stopped.or(self.excess(outcome.cpu_time, outcome.peak_bytes, bytes_said));
        outcome.end = excess.unwrap_or(outcome.end);
        // If the program fails, its partner gets a while to end by itself: it may be the cause.
        self.running.take_if(|_| is_partner || outcome.end == End::Exit(0));
        self.outcome = Some(outcome);
    }

    fn kill(&self) {
        if self.outcome.is_none() {
            system::kill_group(self.pid);
        }
    }

    fn finish(&mut self) -> Option<Outcome> {
        let (stderr, stderr_bytes) = self.stderr.text_and_size();
        Some(Outcome { stderr, stderr_bytes, ..self.outcome.clone()? })
    }
}

impl Drop for Side<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}
