//! The text workloads over io-fast.

mod text;

use io_fast::{Fixed, Result, Scanner, Writer};
use text::{decimals, digest};

fn main() -> Result<()> {
    let mut input = Scanner::new(std::io::stdin());
    let mut output = Writer::new(std::io::stdout());
    let count: usize = input.read("count")?;
    macro_rules! sum(($next:expr) => (
        output.line((0..count).map(|_| Ok(digest($next))).sum::<Result<u64>>()?)
    ));
    match std::env::args().nth(1).as_deref() {
        Some("bytes") => sum!(input.read_bytes("word")?),
        Some("words") => sum!(input.read_word("word")?.as_bytes()),
        Some("lines") => sum!(input.read_line("line")?.as_bytes()),
        Some("grid") => {
            output.line(
                input.read_grid("grid", count, count)?.iter().map(|row| digest(row)).sum::<u64>(),
            );
        }
        Some("fixed") => decimals(count).for_each(|value| output.line(Fixed(value, 12))),
        Some("write") => decimals(count).for_each(|value| writeln!(output, "{value:.12}")),
        task => panic!("there is no task {task:?}"),
    }
    Ok(output.flush()?)
}
