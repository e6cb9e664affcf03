//! Every task in plain Rust. The argument names the task.

mod data;
mod tasks;

use data::{decimals, digest, row, scattered, total};
use std::hint::black_box;
use std::io::{self, BufRead, BufWriter, Write};

fn main() -> io::Result<()> {
    let task = std::env::args().nth(1).unwrap_or_default();
    let mut output = BufWriter::new(io::stdout().lock());
    if task == "lines" {
        return writeln!(output, "{}", digest_lines()?);
    }
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    macro_rules! read(($kind:ty) => (words.next().unwrap().parse::<$kind>().unwrap()));
    macro_rules! print(($value:expr) => (writeln!(output, "{}", $value)?));
    macro_rules! each(($next:expr) => ((0..read!(usize)).map(|_| $next)));
    macro_rules! kept(($next:expr, $value:expr) => (print!(total(&Vec::from_iter(each!($next)), $value))));
    match task.as_str() {
        "kept-f32" => kept!(read!(f32), |value| value.to_bits().into()),
        "kept-f64" => kept!(read!(f64), |value| value.to_bits()),
        "kept-char" => kept!(read!(char), |&value| value.into()),
        "kept-string" | "grid" => kept!(read!(String), |word| digest(word.as_bytes())),
        "edges" => kept!((read!(usize) - 1, read!(usize) - 1, read!(u64)), |edge| {
            (edge.0 ^ edge.1) as u64 + edge.2
        }),
        "bytes" | "words" => print!(each!(digest(words.next().unwrap().as_bytes())).sum::<u64>()),
        "commands" => {
            let values =
                each!(if words.next() == Some("push") { read!(u64) } else { read!(u64) / 2 });
            print!(values.sum::<u64>());
        }
        "a+b-i128" => {
            for sum in each!(read!(i128) + read!(i128)) {
                print!(sum);
            }
        }
        "queries" => {
            for (kind, a, b) in each!((read!(char), read!(u32), read!(u32))) {
                if kind == 'Q' {
                    print!(a + b);
                }
            }
        }
        "yes-no" => {
            for value in each!(read!(u32)) {
                print!(if value % 2 == 0 { "YES" } else { "NO" });
            }
        }
        "print-9-decimals" => {
            decimals(read!(usize)).try_for_each(|x| writeln!(output, "{x:.9}"))?
        }
        "print-12-decimals" => {
            decimals(read!(usize)).try_for_each(|x| writeln!(output, "{x:.12}"))?
        }
        "print-integers" => {
            scattered(read!(usize), 30).try_for_each(|x| writeln!(output, "{x}"))?
        }
        "print-rows" => {
            let row = row(read!(usize));
            for _ in 0..row.len() {
                print!(black_box(&row).iter().collect::<String>());
            }
        }
        _ => tasks::run!(read, print),
    }
    output.flush()
}

/// Reads each line into one reused buffer, which is the fastest way that `std` has.
fn digest_lines() -> io::Result<u64> {
    let (mut input, mut line, mut sum) = (io::stdin().lock(), Vec::new(), 0);
    // The first line has the count.
    input.skip_until(b'\n')?;
    while input.read_until(b'\n', &mut line)? > 0 {
        line.pop();
        sum += digest(&line);
        line.clear();
    }
    Ok(sum)
}
