//! The workloads over io-fast's calls for whole lists, and for text.

mod text;

use io_fast::{Fixed, Result, Scanner, Writer};
use text::{decimals, digest};

fn main() -> Result<()> {
    let mut input = Scanner::new(std::io::stdin());
    let mut output = Writer::new(std::io::stdout());
    let count: usize = input.read("count")?;
    macro_rules! sum_list(($int:ty) => ({
        let values: Vec<$int> = input.read_vec("value", count)?;
        output.line(values.iter().fold(0_u64, |sum, &value| sum.wrapping_add(value as u64)))
    }));
    macro_rules! sum(($next:expr) => (
        output.line((0..count).map(|_| Ok(digest($next))).sum::<Result<u64>>()?)
    ));
    match std::env::args().nth(1).as_deref() {
        Some("kept-u8") => sum_list!(u8),
        Some("kept-u32") => sum_list!(u32),
        Some("kept-u64") => sum_list!(u64),
        Some("kept-usize") => sum_list!(usize),
        Some("kept-i64") => sum_list!(i64),
        Some("bytes") => sum!(input.read_bytes("word")?),
        Some("strings") => sum!(input.read::<String>("word")?.as_bytes()),
        Some("lines") => sum!(input.read_line("line")?.as_bytes()),
        Some("fixed") => decimals(count).for_each(|value| output.line(Fixed(value, 12))),
        task => panic!("there is no task {task:?}"),
    }
    Ok(output.flush()?)
}
