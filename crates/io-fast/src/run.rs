//! A solver's `main`: arguments, standard streams and exit status.

use super::{Result, Scanner, Writer};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::io::FromRawFd;
use std::process::{self, ExitCode};

const IO_FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Runs `solve` on standard input, or on the file that the only argument names.
/// `-h` and `--help` print `usage`, which should give the input format and a sample.
///
/// | What happened | Stderr | Exit status |
/// |---|---|---|
/// | Solved, or the reader closed the pipe | nothing | 0 |
/// | Solved, with values left unread | a warning | 0 |
/// | A read or a write failed | one line | 1 |
/// | Bad input or arguments | one line | 2 |
///
/// On an error, output that is still in the writer's buffer is dropped. What has been
/// flushed, or has overflowed those 64 KiB, is already out.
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
pub fn run(usage: &str, solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>) -> ExitCode {
    let mut output = Writer::new(Stdout);
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let mut input = match &arguments[..] {
        _ if arguments.iter().any(|flag| flag == "-h" || flag == "--help") => {
            output.line(usage.trim_end());
            output.line("\nReads standard input, or the file given as the only argument.");
            return ExitCode::SUCCESS;
        }
        [] => Scanner::new(io::stdin()),
        [path] => match File::open(path) {
            Ok(file) => Scanner::new(file),
            Err(error) => return fail(IO_FAILURE, format!("cannot open {path:?}: {error}")),
        },
        _ => return fail(BAD_INPUT, "too many arguments: give one input file, or --help"),
    };
    if let Err(error) = solve(&mut input, &mut output).and_then(|()| Ok(output.flush()?)) {
        output.discard();
        return fail(if error.is_bad_input() { BAD_INPUT } else { IO_FAILURE }, error);
    }
    if input.holds_more() {
        warn("the input has more values than it declared; the rest were ignored");
    }
    ExitCode::SUCCESS
}

/// Prints a warning on stderr. Unlike `eprintln!`, it cannot panic.
///
/// ```
/// io_fast::warn("a run of over 127 pixels was split");
/// ```
pub fn warn(message: impl Display) {
    report("warning", message);
}

fn fail(status: u8, message: impl Display) -> ExitCode {
    report("error", message);
    status.into()
}

fn report(kind: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}

/// Standard output. A write that fails ends the process, since nobody would see the rest of the
/// work.
struct Stdout;

impl Write for Stdout {
    #[allow(unsafe_code)]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // This goes straight to the file descriptor, since std's stdout searches all bytes for a
        // newline.
        #[cfg(unix)]
        // SAFETY: standard output is open for as long as the process runs, and this never closes
        // it.
        let mut sink = std::mem::ManuallyDrop::new(unsafe { File::from_raw_fd(1) });
        #[cfg(not(unix))]
        let mut sink = io::stdout();
        // Whatever `print!` has left in std's buffer goes first. The last flush leaves nothing in
        // that buffer, where a later failure to write it would not be reported.
        match io::stdout().flush().and(sink.write_all(bytes)).and(sink.flush()) {
            Ok(()) => Ok(bytes.len()),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                fail(IO_FAILURE, format!("cannot write the output: {error}"));
                process::exit(IO_FAILURE.into())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
