//! The system calls that `std` lacks. Only `wait4` is not in `rustix`.

#![allow(unsafe_code)]

use super::{End, Job, Outcome};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

/// Lets the stack of each program that this process starts grow this far, or as far as the
/// system allows. macOS may refuse any change, which only a deep recursion would notice.
pub fn allow_stack(mebibytes: u32) {
    let _ = limit(Resource::Stack, mebibytes);
}

/// The largest stack that this machine allows, if that is less than `wanted_mib`.
pub fn stack_cap_mib(wanted_mib: u32) -> Option<u64> {
    let before = process::getrlimit(Resource::Stack);
    allow_stack(wanted_mib);
    let cap = process::getrlimit(Resource::Stack).current;
    let _ = process::setrlimit(Resource::Stack, before);
    cap.map(|bytes| bytes >> 20).filter(|&cap| cap < wanted_mib.into())
}

fn limit(resource: Resource, mebibytes: u32) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(maximum.unwrap_or(u64::MAX).min(u64::from(mebibytes) << 20));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}

/// Makes `command` start by `fork`, in the sandbox of `job`. Otherwise the child would share
/// this process's memory until `exec`, and its peak would count all of that.
pub fn start_by_fork(command: &mut Command, job: &Job) {
    let (stack_mib, memory_mib) = (job.stack_mib(), job.limits.memory_limit_mib);
    // macOS maps gigabytes into every process.
    let limits_address_space = job.sandbox.limits_address_space && cfg!(target_os = "linux");
    let prepare = move || {
        // Without a launcher, nothing else stops a runaway whose test was interrupted.
        #[cfg(target_os = "linux")]
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        allow_stack(stack_mib);
        if limits_address_space { limit(Resource::As, memory_mib) } else { Ok(()) }
    };
    // SAFETY: the hook only makes system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
}

/// Waits for the child `pid`, which began at `start`. The outcome's stderr is left empty.
pub fn wait(pid: u32, start: Instant) -> io::Result<Outcome> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    if unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Outcome {
        wall_time: start.elapsed(),
        end: if libc::WIFEXITED(status) {
            End::Exit(libc::WEXITSTATUS(status))
        } else {
            End::Signal(libc::WTERMSIG(status))
        },
        cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 },
        stderr: Default::default(),
    })
}

/// Kills whatever is left of the process group that `pid` led.
pub fn kill_group(pid: u32) {
    // It fails harmlessly on an empty group.
    let _ = Pid::from_raw(pid as i32).map(|pid| process::kill_process_group(pid, Signal::KILL));
}

/// The CPU time that `pid` has used, and its current resident memory in bytes.
pub fn usage(pid: u32) -> Option<(Duration, u64)> {
    if cfg!(target_os = "linux") { usage_from_proc(pid) } else { usage_from_ps(pid) }
}

fn usage_from_proc(pid: u32) -> Option<(Duration, u64)> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // Field 2, the name, may hold anything.
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks: u64 = (14..=17).map(field).sum::<Option<_>>()?;
    let cpu_time = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some((cpu_time, field(24)? * rustix::param::page_size() as u64))
}

fn usage_from_ps(pid: u32) -> Option<(Duration, u64)> {
    let ps =
        Command::new("ps").args(["-o", "time=", "-o", "rss=", "-p", &pid.to_string()]).output();
    let text = String::from_utf8(ps.ok()?.stdout).ok()?;
    let (clock, kibibytes) = text.trim().split_once(' ')?;
    let seconds =
        clock.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?));
    Some((
        Duration::try_from_secs_f64(seconds?).ok()?,
        kibibytes.trim().parse::<u64>().ok()? * 1024,
    ))
}
