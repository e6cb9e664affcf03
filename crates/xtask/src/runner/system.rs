//! The system calls that `std` lacks.

#![allow(unsafe_code)]

use super::{End, Outcome};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Instant;

/// Makes `command` start by `fork`. Otherwise the child would share this process's
/// memory until `exec`, and its peak would count all of that.
pub fn start_by_fork(command: &mut Command) {
    // SAFETY: the hook does nothing; having one is what makes `std` fork.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Waits for the child `pid`, which began at `start`.
pub fn wait(pid: u32, start: Instant) -> io::Result<Outcome> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    if unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = start.elapsed();
    let end = match libc::WIFEXITED(status) {
        true => End::Exit(libc::WEXITSTATUS(status)),
        false => End::Signal(libc::WTERMSIG(status)),
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok(Outcome { end, time, peak_bytes: usage.ru_maxrss as u64 * unit })
}

/// Kills whatever is left of the process group that `pid` led.
pub fn kill_group(pid: u32) {
    // SAFETY: the call takes no pointers, and fails harmlessly on an empty group.
    unsafe { libc::killpg(pid as libc::pid_t, libc::SIGKILL) };
}

/// The memory that `pid` holds now, or 0 if it has ended.
pub fn resident_bytes(pid: u32) -> u64 {
    let kibibytes = || -> Option<u64> {
        let text = if cfg!(target_os = "linux") {
            let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
            status.split_once("VmRSS:")?.1.to_owned()
        } else {
            let ps = Command::new("ps").args(["-o", "rss=", "-p", &pid.to_string()]).output();
            String::from_utf8(ps.ok()?.stdout).ok()?
        };
        text.split_whitespace().next()?.parse().ok()
    };
    kibibytes().unwrap_or(0) * 1024
}
