//! The library workloads over io-fast's list reader, which never holds the whole list.

use io_fast::{Result, Scanner, Writer};

fn main() -> Result<()> {
    let mut input = Scanner::new(std::io::stdin());
    let mut output = Writer::new(std::io::stdout());
    let count: usize = input.read("count")?;
    macro_rules! sum(($int:ty) => ({
        let mut sum = 0_u64;
        input.read_batches("value", count, .., |values: &[$int]| {
            sum = values.iter().fold(sum, |sum, &value| sum.wrapping_add(value as u64));
            Ok(())
        })?;
        output.line(sum);
    }));
    match std::env::args().nth(1).as_deref() {
        Some("a+b") => {
            let mut first: Option<u64> = None;
            input.read_batches("term", 2 * count, .., |terms: &[u64]| {
                for &term in terms {
                    match first.take() {
                        Some(first) => output.line(first + term),
                        None => first = Some(term),
                    }
                }
                Ok(())
            })?;
        }
        Some("u8") => sum!(u8),
        Some("u32") => sum!(u32),
        Some("u64") => sum!(u64),
        Some("usize") => sum!(usize),
        Some("i64") => sum!(i64),
        task => panic!("there is no task {task:?}"),
    }
    Ok(output.flush()?)
}
