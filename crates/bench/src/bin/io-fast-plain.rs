//! A contestant's usual work over the plain io-fast, in one crate as in a `submit.rs`.

// io-fast formats it, in the style of its own edition.
#[cfg_attr(rustfmt, rustfmt::skip)]
#[allow(clippy::deprecated_cfg_attr)]
#[allow(unused)]
#[macro_use]
#[path = "../../../io-fast/src/plain.rs"]
mod plain;
mod text;

use plain::*;
use text::digest;

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    scan!(input, n: usize);
    match std::env::args().nth(1).as_deref() {
        Some("kept-i64") => {
            scan!(input, a: [i64; n]);
            output.line(a.iter().sum::<i64>() as u64);
        }
        Some("echo") => {
            scan!(input, a: [i64; n]);
            output.lines(&a);
        }
        Some("a+b") => {
            for _ in 0..n {
                scan!(input, a: i64, b: i64);
                output.line(a + b);
            }
        }
        Some("words") => {
            let digests = (0..n).map(|_| Ok(digest(input.read_word("word")?.as_bytes())));
            output.line(digests.sum::<Result<u64>>()?);
        }
        Some("lines") => {
            let digests = (0..n).map(|_| Ok(digest(input.read_line("line")?.as_bytes())));
            output.line(digests.sum::<Result<u64>>()?);
        }
        task => panic!("there is no task {task:?}"),
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    run("", solve)
}
