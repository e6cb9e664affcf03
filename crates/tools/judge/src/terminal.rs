//! How the tools print.

use crate::Status;
use anyhow::Result;
use itertools::Itertools;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

/// Prints a line. Unlike `println!`, it returns an error if the pipe is closed.
pub fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Prints a warning on stderr.
pub fn warn(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "warning: {text}");
}

/// Ends a tool: prints its error, if any, and gives its exit status.
pub fn conclude(result: Result<Status>) -> ExitCode {
    let is_closed_pipe = |error: &std::io::Error| error.kind() == std::io::ErrorKind::BrokenPipe;
    let status = result.unwrap_or_else(|error| {
        // A closed pipe means that whoever was reading, such as `head`, has seen enough.
        if !error.downcast_ref().is_some_and(is_closed_pipe) {
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
        }
        Status::Unchecked
    });
    ExitCode::from(status as u8)
}

/// The cause of an error, without the rest of a compiler's message.
pub fn first_line(error: &anyhow::Error) -> String {
    format!("{error:#}").lines().next().unwrap_or_default().into()
}

/// Whether `stream` is a terminal, and `NO_COLOR` is not set.
pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Colours `text` green for a pass or red for a failure, if stdout takes colour.
pub fn paint(text: &str, good: bool) -> String {
    let style = console::style(text).force_styling(takes_colour(&std::io::stdout()));
    if good { style.green() } else { style.red().bold() }.to_string()
}

/// Returns `text` as one line, without characters that control a terminal or the direction of text.
pub fn without_controls(text: &str) -> String {
    let steers = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || steers(c), " ")
}

/// A time, with its unit.
pub fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

/// A size, with its unit.
pub fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// Indents each line by four spaces.
pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).join("\n")
}

/// `text` under its `label`, on new lines below a report.
pub fn section(label: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("\n    {label}: none");
    }
    format!("\n    {label}:\n{}", indent(&indent(text)))
}

/// Formats rows as a table. The first column is aligned to the left, and the others to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().map(|row| console::measure_text_width(&row[column])).max().unwrap_or(0)
    };
    let pad = |(column, cell): (usize, &String)| {
        let side = if column == 0 { console::Alignment::Left } else { console::Alignment::Right };
        console::pad_str(cell, width(column), side, None).into_owned()
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).join("\n")
}
