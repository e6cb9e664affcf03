//! Shows a spinner while Cargo builds, and a message if Cargo seems to be waiting for a lock.

use indicatif::ProgressBar;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Cargo reports its up-to-date libraries as soon as it has the lock. If it is silent for this
/// long, it may be waiting for the lock.
const SILENCE: Duration = Duration::from_millis(2500);
const WAITING: &str = "waiting for Cargo: it is still building, or another Cargo, such as an \
                       editor's check, holds the lock on the build folder";

/// Runs `cargo` to its end.
pub fn output_of(cargo: &mut Command) -> io::Result<Output> {
    let mut child = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut messages = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
    let spinner = &ProgressBar::new_spinner().with_message("building");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let (silence, has_spoken) = mpsc::channel::<()>();
    let mut stdout = Vec::new();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || {
            if has_spoken.recv_timeout(SILENCE) == Err(RecvTimeoutError::Timeout) {
                spinner.suspend(|| eprintln!("{WAITING}"));
            }
        });
        scope.spawn(|| {
            messages.fill_buf()?;
            drop(silence);
            messages.read_to_end(&mut stdout)
        });
        child.wait_with_output()
    });
    spinner.finish_and_clear();
    Ok(Output { stdout, ..output? })
}
