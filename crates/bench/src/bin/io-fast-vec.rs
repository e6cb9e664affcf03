//! The library workloads over the io-fast calls that keep what they read.

mod text;

use io_fast::{Result, Scanner, Writer};

fn main() -> Result<()> {
    let mut input = Scanner::new(std::io::stdin());
    let count: usize = input.read("count")?;
    macro_rules! sum(($int:ty) => ({
        let values: Vec<$int> = input.read_vec("value", count)?;
        values.iter().fold(0_u64, |sum, &value| sum.wrapping_add(value as u64))
    }));
    let sum = match std::env::args().nth(1).as_deref() {
        Some("kept-u8") => sum!(u8),
        Some("kept-u32") => sum!(u32),
        Some("kept-u64") => sum!(u64),
        Some("kept-usize") => sum!(usize),
        Some("kept-i64") => sum!(i64),
        Some("words") => (0..count)
            .map(|_| Ok(text::digest(input.read::<String>("word")?.as_bytes())))
            .sum::<Result<_>>()?,
        task => panic!("there is no task {task:?}"),
    };
    Writer::new(std::io::stdout()).line(sum);
    Ok(())
}
