//! Starts one program, or a solver and its interactor, and watches them until they end or exceed a
//! limit.

use super::streams::{Role, Stderr, Transcript};
use super::{Dialogue, End, Job, Outcome, system};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, PipeReader};
use std::iter::once;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
/// The time allowed for relaying one turn of a dialogue, which is not charged to the solver.
const RELAY_TIME: Duration = Duration::from_micros(50);

/// The program's outcome, and the dialogue if it had an interactor.
pub type Run = (Outcome, Option<Dialogue>);
/// One of the two programs, and its outcome without stderr.
type Ended = (Role, io::Result<Outcome>);

/// Runs `job`, joined to `partner` if there is one. It gives up once `abandoned` is set.
pub fn run(job: &Job, partner: Option<&Job>, abandoned: &AtomicBool) -> Result<Run> {
    let ((sender, endings), transcript) = (mpsc::channel(), Transcript::default());
    let (mut solver, mut partner) = match partner {
        Some(partner) => {
            let (solver, partner) = start_pair(job, partner, &transcript, &sender)?;
            (solver, Some(partner))
        }
        None => (start_alone(job, &sender)?, None),
    };
    let (mut partner_ended_by_itself, mut both_were_writing) = (false, false);
    while once(&solver).chain(&partner).any(|side| side.outcome.is_none()) {
        match (endings.recv_timeout(POLL), &mut partner) {
            (Ok((Role::Partner, outcome)), Some(partner)) => {
                partner_ended_by_itself =
                    solver.stopped.is_none() && !transcript.has_hung_up(Role::Solver);
                partner.end(outcome?, &transcript);
            }
            (Ok((_, outcome)), _) => solver.end(outcome?, &transcript),
            (Err(_), partner) => {
                poll(&mut solver, partner.as_mut(), &transcript);
                let sides = || once(&solver).chain(&*partner);
                if abandoned.load(Relaxed) || sides().any(|side| side.stopped.is_some()) {
                    both_were_writing |= transcript.are_both_undelivered();
                    sides().for_each(Side::kill);
                }
            }
        }
    }
    let outcome = solver.finish().context("the program has no outcome")?;
    let dialogue = partner.as_mut().and_then(Side::finish).map(|partner| Dialogue {
        partner,
        partner_ended_by_itself,
        both_were_writing,
        transcript: transcript.log(),
    });
    Ok((outcome, dialogue))
}

/// Stops a program that has exceeded a limit. The interactor's CPU time does not count towards the
/// solver's wall-clock limit, and the interactor's own clock starts when the solver ends.
fn poll(solver: &mut Side, partner: Option<&mut Side>, transcript: &Transcript) {
    let Some(partner) = partner else { return solver.poll(Duration::ZERO, transcript) };
    solver.poll(partner.cpu_time + RELAY_TIME * transcript.turn_count(), transcript);
    partner.poll(solver.outcome.as_ref().map_or(Duration::MAX, |run| run.wall_time), transcript);
}

/// Starts a program with files as stdin and stdout. Unlike pipes, files never block the program.
fn start_alone<'a>(job: &'a Job, sender: &Sender<Ended>) -> Result<Side<'a>> {
    let file = File::open(&job.input).with_context(|| format!("cannot read {:?}", job.input))?;
    let output =
        File::create(&job.output).with_context(|| format!("cannot write {:?}", job.output))?;
    Side::start(Role::Solver, job, file.into(), output.into(), sender)
}

fn start_pair<'a>(
    solver: &'a Job,
    partner: &'a Job,
    transcript: &Transcript,
    sender: &Sender<Ended>,
) -> Result<(Side<'a>, Side<'a>)> {
    let start = |role, job, input: PipeReader, listener| -> Result<_> {
        let ((speech, output), (running, ended)) = (io::pipe()?, mpsc::channel());
        let mut side = Side::start(role, job, input.into(), output.into(), sender)?;
        side.running = Some(running);
        transcript.relay(role, speech, listener, ended);
        Ok(side)
    };
    let [(solver_input, to_solver), (partner_input, to_partner)] = [io::pipe()?, io::pipe()?];
    let solver = start(Role::Solver, solver, solver_input, to_partner)?;
    Ok((solver, start(Role::Partner, partner, partner_input, to_solver)?))
}

/// One program, and its process group.
struct Side<'a> {
    role: Role,
    job: &'a Job,
    pid: u32,
    start: Instant,
    /// The program's CPU time at the last poll.
    cpu_time: Duration,
    stderr: Stderr,
    /// It is dropped when the program ends, which signals the relay thread.
    running: Option<Sender<()>>,
    /// The limit for which the program was stopped, if it was.
    stopped: Option<End>,
    outcome: Option<Outcome>,
}

impl<'a> Side<'a> {
    fn start(
        role: Role,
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
        // It would give threads a larger stack than they have on a judge.
        command.env_remove("RUST_MIN_STACK").envs(&job.sandbox.environment);
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        if job.only_time {
            system::allow_stack(job.stack_mib());
        } else {
            system::start_by_fork(&mut command, job);
        }
        let start = Instant::now();
        let sender = sender.clone();
        let pid = command.spawn().with_context(|| format!("cannot run {:?}", job.command[0]))?.id();
        thread::spawn(move || sender.send((role, system::wait(pid, start))));
        let cpu_time = Duration::ZERO;
        Ok(Side {
            role,
            job,
            pid,
            start,
            cpu_time,
            stderr,
            running: None,
            stopped: None,
            outcome: None,
        })
    }

    /// Measures the program, and finds out whether it has exceeded a limit.
    fn poll(&mut self, excused_time: Duration, transcript: &Transcript) {
        if self.outcome.is_none() && self.stopped.is_none() {
            let (cpu_time, memory) = system::usage(self.pid).unwrap_or((self.cpu_time, 0));
            let is_late = self.start.elapsed().saturating_sub(excused_time) > self.job.wall_limit;
            self.cpu_time = cpu_time;
            self.stopped =
                self.excess(cpu_time, memory, transcript).or(is_late.then_some(End::OverWallTime));
        }
    }

    fn excess(&self, cpu_time: Duration, memory: u64, transcript: &Transcript) -> Option<End> {
        let Job { limits, output, named_output, .. } = self.job;
        let files = [output].into_iter().chain(named_output).flat_map(fs::metadata);
        let written = files.map(|file| file.len()).fold(transcript.bytes_from(self.role), u64::max);
        let checks = [
            (memory > u64::from(limits.memory_limit_mib) << 20, End::OverMemory),
            (written > u64::from(limits.output_limit_mib) << 20, End::OverOutput),
            (cpu_time > Duration::from_millis(limits.time_limit_ms.into()), End::OverTime),
        ];
        checks.into_iter().find_map(|(over, end)| over.then_some(end))
    }

    fn end(&mut self, mut outcome: Outcome, transcript: &Transcript) {
        // Its children go with it.
        self.kill();
        let excess = self.stopped.or(self.excess(outcome.cpu_time, outcome.peak_bytes, transcript));
        outcome.end = excess.unwrap_or(outcome.end);
        // If the program fails, its partner gets a while to end by itself: it may be the cause.
        if self.role == Role::Partner || outcome.end == End::Exit(0) {
            self.running = None;
        }
        self.outcome = Some(outcome);
    }

    fn kill(&self) {
        if self.outcome.is_none() {
            system::kill_group(self.pid);
        }
    }

    fn finish(&mut self) -> Option<Outcome> {
        Some(Outcome { stderr: self.stderr.log(), ..self.outcome.clone()? })
    }
}

impl Drop for Side<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}
