//! The text workloads over io-fast.

mod text;

use io_fast::{Fixed, Result, Scanner, Writer};
use text::{decimals, digest};

/// `count` scattered numbers below 1,024.
fn shorts(count: usize) -> impl Iterator<Item = u32> {
    // Seen through, they would need no test for being short.
    let shift = std::hint::black_box(22);
    (0..count as u32).map(move |index| index.wrapping_mul(0x9e37_79b9) >> shift)
}

fn main() -> Result<()> {
    let mut input = Scanner::new(std::io::stdin());
    let mut output = Writer::new(std::io::stdout());
    let count: usize = input.read("count")?;
    macro_rules! sum(($next:expr) => (
        output.line((0..count).map(|_| Ok(digest($next))).sum::<Result<u64>>()?)
    ));
    macro_rules! sum_to_end(($next:expr) => ({
        let mut sum = 0_u64;
        while input.has_more()? {
            sum = sum.wrapping_add($next);
        }
        output.line(sum)
    }));
    match std::env::args().nth(1).as_deref() {
        Some("bytes") => sum!(input.read_bytes("word")?),
        Some("words") => sum!(input.read_word("word")?.as_bytes()),
        Some("lines") => sum!(input.read_line("line")?.as_bytes()),
        Some("chars") => sum!(&[input.read::<char>("cell")? as u8]),
        Some("grid") => {
            output.line(
                input.read_grid("grid", count, count)?.iter().map(|row| digest(row)).sum::<u64>(),
            );
        }
        Some("all-chars") => sum_to_end!(input.read::<char>("cell")?.into()),
        Some("all-bytes") => sum_to_end!(digest(input.read_bytes("word")?)),
        Some("all-words") => sum_to_end!(digest(input.read_word("word")?.as_bytes())),
        Some("all-lines") => sum_to_end!(digest(input.read_line("line")?.as_bytes())),
        Some("all-decimals") => sum_to_end!(input.read::<f64>("x")?.to_bits()),
        Some("all-queries") => sum_to_end!({
            let (kind, place, value): (char, u64, u64) = input.read("query")?;
            u64::from(kind) + place + value
        }),
        Some("all-commands") => {
            sum_to_end!(digest(input.read_bytes("command")?) + input.read::<u64>("value")?)
        }
        Some("list") => output.join(shorts(count), ' '),
        Some("signed-list") => output.join(shorts(count).map(|short| short as i32), ' '),
        Some("fixed") => decimals(count).for_each(|value| output.line(Fixed(value, 12))),
        Some("write") => decimals(count).for_each(|value| writeln!(output, "{value:.12}")),
        task => panic!("there is no task {task:?}"),
    }
    Ok(output.flush()?)
}
