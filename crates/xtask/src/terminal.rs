//! How the tools print.

use anyhow::Result;
use std::io::{IsTerminal, Write};
use std::time::Duration;

/// Prints a line. Unlike `println!`, it returns an error if the pipe is closed.
pub fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Green or red, on a terminal and unless `NO_COLOR` is set.
pub fn paint(text: &str, good: bool) -> String {
    let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let style = console::style(text).force_styling(std::io::stdout().is_terminal() && !declined);
    if good { style.green() } else { style.red().bold() }.to_string()
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// Aligned columns: the first to the left, and the others to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().map(|row| console::measure_text_width(&row[column])).max().unwrap_or(0)
    };
    let pad = |(column, cell): (usize, &String)| {
        let side = if column == 0 { console::Alignment::Left } else { console::Alignment::Right };
        console::pad_str(cell, width(column), side, None).into_owned()
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
