//! What helps a person at a terminal, and is of no use to a judge: arguments, warnings and long
//! error messages.

mod messages;

use crate::{warn, Scanner, Writer};
use std::fs::File;
use std::io::{self, Write};
use std::process::{self, ExitCode};

const IO_FAILURE: u8 = 1;
const BAD_ARGUMENTS: u8 = 2;

/// The streams that the arguments ask for. The error is the status of a run that is already over,
/// as after `--help`.
pub fn open_streams<'a>(
    usage: &str,
    stdout: impl Write + 'a,
) -> Result<(Scanner<'a>, Writer<'a>), ExitCode> {
    let mut output = Writer::new(ExitOnFailure(stdout));
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if arguments.iter().any(|flag| flag == "-h" || flag == "--help") {
        output.line(usage.trim_end());
        output.line("\nReads standard input, or the file given as the only argument.");
        return Err(ExitCode::SUCCESS);
    }
    match &arguments[..] {
        [] => Ok((Scanner::new(io::stdin()), output)),
        [path] => match File::open(path) {
            Ok(file) => Ok((Scanner::new(file), output)),
            Err(error) => Err(fail(IO_FAILURE, &format!("cannot open {path:?}: {error}"))),
        },
        _ => Err(fail(BAD_ARGUMENTS, "too many arguments: give one input file, or --help")),
    }
}

/// Warns if the buffer holds another value. This never waits for input.
pub fn warn_of_unread_values(input: &Scanner) {
    if input.text[input.position..input.filled].iter().any(u8::is_ascii_alphanumeric) {
        warn("the input has more values than it declared; the rest were ignored");
    }
}

fn fail(status: u8, message: &str) -> ExitCode {
    let _ = io::stderr().write_all(format!("error: {message}\n").as_bytes());
    status.into()
}

/// Standard output, where a write that fails ends the process at once. Nobody would see the rest of
/// the work.
struct ExitOnFailure<W>(W);

impl<W: Write> Write for ExitOnFailure<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Whatever `print!` has left in std's buffer goes first.
        match io::stdout().flush().and(self.0.write_all(bytes)).and(self.0.flush()) {
            Ok(()) => Ok(bytes.len()),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                fail(IO_FAILURE, &format!("cannot write the output: {error}"));
                process::exit(IO_FAILURE.into())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
