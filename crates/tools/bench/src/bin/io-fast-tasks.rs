//! Every task over io-fast, as a contestant would write it. The argument names the task.
//!
//! This program is timed as a `submit.rs`, in which io-fast ignores arguments.

mod data;

use data::{decimals, digest, row, scattered, total};
use io_fast::*;

type Task = fn(&mut Scanner, &mut Writer, usize) -> Result<()>;

macro_rules! kept {
    ($kind:ident, $value:expr) => {
        |input, output, n| {
            let values: Vec<$kind> = input.read_vec("value", n)?;
            output.line(total(&values, $value));
            Ok(())
        }
    };
}

macro_rules! summed {
    ($input:ident => $next:expr) => {
        |$input, output, n| {
            let mut sum = 0_u64;
            for _ in 0..n {
                sum = sum.wrapping_add($next);
            }
            output.line(sum);
            Ok(())
        }
    };
}

macro_rules! a_plus_b {
    ($int:ident) => {
        |input, output, n| {
            for _ in 0..n {
                scan!(input, a: $int, b: $int);
                output.line(a + b);
            }
            Ok(())
        }
    };
}

fn task(name: &str) -> Task {
    match name {
        "kept-u8" => kept!(u8, |&value| value.into()),
        "kept-u32" => kept!(u32, |&value| value.into()),
        "kept-u64" => kept!(u64, |&value| value),
        "kept-usize" => kept!(usize, |&value| value as u64),
        "kept-i64" => kept!(i64, |&value| value as u64),
        "kept-f32" => kept!(f32, |value| value.to_bits().into()),
        "kept-f64" => kept!(f64, |value| value.to_bits()),
        "kept-char" => kept!(char, |&value| value.into()),
        "kept-string" => kept!(String, |word| digest(word.as_bytes())),
        "i64" => summed!(input => input.read::<i64>("value")? as u64),
        "usize" => summed!(input => input.read::<usize>("value")? as u64),
        "bytes" => summed!(input => digest(input.read_bytes("word")?)),
        "words" => summed!(input => digest(input.read_word("word")?.as_bytes())),
        "lines" => summed!(input => digest(input.read_line("line")?.as_bytes())),
        "commands" => summed!(input => match input.read_word("command")? {
            "push" => input.read("value")?,
            _ => input.read::<u64>("value")? / 2,
        }),
        "a+b" => a_plus_b!(i64),
        "a+b-i128" => a_plus_b!(i128),
        "edges" => |input, output, n| {
            scan!(input, edges: [(Usize1, Usize1, u64); n]);
            output.line(total(&edges, |&(from, to, weight)| (from ^ to) as u64 + weight));
            Ok(())
        },
        "queries" => |input, output, n| {
            for _ in 0..n {
                scan!(input, kind: char, a: u32, b: u32);
                if kind == 'Q' {
                    output.line(a + b);
                }
            }
            Ok(())
        },
        "grid" => |input, output, n| {
            scan!(input, grid: [Bytes; n]);
            output.line(total(&grid, |row| digest(row)));
            Ok(())
        },
        "yes-no" => |input, output, n| {
            for _ in 0..n {
                scan!(input, value: u32);
                output.line(if value % 2 == 0 { "YES" } else { "NO" });
            }
            Ok(())
        },
        "print-9-decimals" => |_, output, n| {
            output.lines(decimals(n).map(|value| Fixed(value, 9)));
            Ok(())
        },
        "print-12-decimals" => |_, output, n| {
            output.lines(decimals(n).map(|value| Fixed(value, 12)));
            Ok(())
        },
        "print-integers" => |_, output, n| {
            output.lines(scattered(n, 30));
            Ok(())
        },
        "print-rows" => |_, output, n| {
            let row = row(n);
            for _ in 0..n {
                output.join(&row, "");
                output.put('\n');
            }
            Ok(())
        },
        _ => panic!("there is no task {name:?}"),
    }
}

fn main() -> std::process::ExitCode {
    let task = task(&std::env::args().nth(1).unwrap_or_default());
    io_fast::run("", |input, output| {
        let n = input.read("count")?;
        task(input, output, n)
    })
}
