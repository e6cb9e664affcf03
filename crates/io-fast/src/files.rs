//! Problems that name their files.

use super::{run, Result, Scanner, Writer};

/// As [`run`], for a problem that names its files. `None` leaves that side to [`run`].
/// The two may be one file.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     io_fast::run_on_files("Doubles a number.", "double.in", "double.out", |input, output| {
///         output.line(2 * input.read::<i64>("n")?);
///         Ok(())
///     })
/// }
/// ```
pub fn run_on_files<'a>(
    usage: &str,
    input_file: impl Into<Option<&'a str>>,
    output_file: impl Into<Option<&'a str>>,
    solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<()>,
) -> std::process::ExitCode {
    use std::fs::{self, File};
    use std::io::Cursor;
    let input_file = input_file.into();
    let output_file = output_file.into();
    let real_path = |path: Option<&str>| fs::canonicalize(path?).ok();
    run(usage, |input, output| {
        if let Some(path) = input_file {
            let named = |error| in_file(path, error);
            // Creating the output would empty an input that is the same file.
            *input = if real_path(input_file) == real_path(output_file) {
                Scanner::new(Cursor::new(fs::read(path).map_err(named)?))
            } else {
                Scanner::new(File::open(path).map_err(named)?)
            };
        }
        if let Some(path) = output_file {
            *output = Writer::new(File::create(path).map_err(|error| in_file(path, error))?);
        }
        solve(input, output)
    })
}

fn in_file(path: &str, error: std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("{path:?}: {error}"))
}
