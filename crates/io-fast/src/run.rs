//! A solver's `main`: the standard streams and the exit status.

use super::error::Cause;
use super::{Result, Scanner, Writer};
use std::io::{self, Write};
use std::process::ExitCode;

/// Runs `solve` on the standard streams.
///
/// With the feature `help`, one argument names a file to read instead, and `-h` and `--help` print
/// `usage`, which should give the input format and a sample. Without it, arguments are ignored.
///
/// | What happened | Stderr | Exit status |
/// |---|---|---|
/// | Solved, or the reader closed the pipe | nothing | 0 |
/// | Solved, with values left unread | a warning, with `help` | 0 |
/// | A read or a write failed | one line | 1 |
/// | Bad input or arguments | one line | 2 |
///
/// On Unix the output bypasses `io::stdout()`, which would search all of it for line ends.
///
/// On an error the writer is forgotten, since dropping it would send half an answer. Output that
/// has been flushed, or has overflowed the writer's 64 KiB, is already out.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     io_fast::run("Adds two numbers: \"1 2\" gives 3.", |input, output| {
///         let (a, b): (i64, i64) = input.read("term")?;
///         output.line(a + b);
///         Ok(())
///     })
/// }
/// ```
///
/// The scanner and the writer cannot move to another thread. For a larger stack, start the
/// thread around `run`:
///
/// ```no_run
/// # fn solve(_: &mut io_fast::Scanner, _: &mut io_fast::Writer) -> io_fast::Result<()> { Ok(()) }
/// fn main() -> std::process::ExitCode {
///     let thread = std::thread::Builder::new().stack_size(256 << 20);
///     thread.spawn(|| io_fast::run("", solve)).unwrap().join().unwrap()
/// }
/// ```
#[allow(unsafe_code, unused_variables)]
pub fn run(usage: &str, solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>) -> ExitCode {
    #[cfg(unix)]
    let stdout: &mut std::fs::File =
        // SAFETY: descriptor 1 is always open, and a leaked file never closes it.
        Box::leak(Box::new(unsafe { std::os::unix::io::FromRawFd::from_raw_fd(1) }));
    #[cfg(not(unix))]
    let stdout = io::stdout();
    #[cfg(not(feature = "help"))]
    let (mut input, mut output) = (Scanner::new(io::stdin()), Writer::new(stdout));
    #[cfg(feature = "help")]
    let (mut input, mut output) = match super::help::open_streams(usage, stdout) {
        Ok(streams) => streams,
        Err(status) => return status,
    };
    if let Err(error) = solve(&mut input, &mut output).and_then(|()| Ok(output.flush()?)) {
        std::mem::forget(output);
        let status = match &*error.0 {
            Cause::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0.into(),
            Cause::Io(_) => 1,
            _ => 2,
        };
        let _ = io::stderr().write_all(format!("error: {error}\n").as_bytes());
        return status.into();
    }
    #[cfg(feature = "help")]
    super::help::warn_of_unread_values(&input);
    ExitCode::SUCCESS
}

/// Prints a warning on stderr. Unlike `eprintln!`, it cannot panic.
///
/// ```
/// io_fast::warn("a run of over 127 pixels was split");
/// ```
pub fn warn(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("warning: {message}\n").as_bytes());
}
