//! The writer against `Display`.

use super::{boundary_numbers, for_each_integer, written};
use crate::{Fixed, Printable, Writer};
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::str::FromStr;

fn check<T: Printable + Display + FromStr>(numbers: &[String]) {
    let values: Vec<T> = numbers.iter().filter_map(|text| text.parse().ok()).collect();
    let expected: Vec<String> = values.iter().map(T::to_string).collect();
    assert!(written(|output| output.join(&values, ',')) == expected.join(","));
}

#[test]
fn integers_are_written_as_display_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut numbers = boundary_numbers();
    numbers.extend((-10_100..10_100).map(|n| n.to_string()));
    numbers.extend((0..20_000).map(|_| (rng.i128(..) >> rng.u32(..128)).to_string()));
    for_each_integer!(check(&numbers));
}

#[test]
fn anything_may_straddle_the_end_of_the_buffer() {
    for padding in (65_490..65_540).chain([200_000]) {
        let padding = "x".repeat(padding);
        let text = written(|output| {
            output.put(&padding);
            output.put('字');
            output.line(i128::MIN);
            output.put_bytes(b"abd");
            output.join([0_u8; 0], ' ');
            write!(output, "{:>5.1}", 0.25);
        });
        assert!(text == format!("{padding}字{}\nabd{:>5.1}", i128::MIN, 0.25));
    }
}

#[test]
fn flush_reaches_through_a_buffered_sink() {
    let mut sink = io::BufWriter::new(Vec::new());
    let mut output = Writer::new(&mut sink);
    output.line("? 1");
    output.flush().unwrap();
    // Not dropped, since that would flush too.
    std::mem::forget(output);
    assert_eq!(sink.get_ref(), b"? 1\n");
}

#[test]
fn a_failure_is_kept_and_ends_the_output() {
    struct FailsOnce(bool, Vec<u8>);
    impl Write for FailsOnce {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let has_failed = std::mem::replace(&mut self.0, true);
            if has_failed {
                self.1.write(bytes)
            } else {
                Err(ErrorKind::TimedOut.into())
            }
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut sink = FailsOnce(false, Vec::new());
    let mut output = Writer::new(&mut sink);
    output.join(0..100_000, ' ');
    assert_eq!(output.flush().unwrap_err().kind(), ErrorKind::TimedOut);
    assert_eq!(output.flush().unwrap_err().kind(), ErrorKind::TimedOut);
    drop(output);
    assert!(sink.1.is_empty());
}

#[test]
fn a_failing_display_is_reported() {
    struct Broken;
    impl Display for Broken {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            Err(fmt::Error)
        }
    }
    let mut output = Writer::new(io::sink());
    write!(output, "{Broken}");
    assert_eq!(output.flush().unwrap_err().kind(), ErrorKind::InvalidData);
}

#[test]
fn lists_and_tuples_get_a_space_between_their_items() {
    let text = written(|output| {
        output.line((1, -2.5, 'c', "d", String::from("e"), 1e21_f32));
        output.line(&vec![(1, 2), (3, 4)][..]);
        output.line([0_u8; 0]);
        output.line([[5, 6], [7, 8]]);
        output.join([vec![1_u32, 20_000], vec![3]], '\n');
        output.join([7_u8, 8, 9], 'é');
        output.line((f64::NAN, -0.0, f64::INFINITY, Fixed(1.5_f32, 2), Fixed(3, 1)));
    });
    let first = "1 -2.5 c d e 1000000000000000000000";
    assert_eq!(text, format!("{first}\n1 2 3 4\n\n5 6 7 8\n1 20000\n37é8é9NaN -0 inf 1.50 3.0\n"));
}

#[test]
fn a_list_may_fill_the_buffer() {
    let values: Vec<i64> = (0..80_000).map(|n| n * n % 20_200 - 10_100).collect();
    let expected: Vec<String> = values.iter().map(i64::to_string).collect();
    assert!(written(|output| output.join(&values, ',')) == expected.join(","));
    assert!(written(|output| output.join(&values, ", ")) == expected.join(", "));
}

#[test]
fn put_each_starts_with_its_separator_and_sparse_lists_the_unusual() {
    let (mut indices, mut kept) = ([0; 4], [0; 4]);
    let count = crate::sparse(&[1, 0, 1, 65_535], 1, &mut indices, &mut kept);
    let text = written(|output| {
        output.put_each(',', &indices[..count]);
        output.put_each('é', &kept[..count]);
    });
    assert_eq!(text, ",1,3é0é65535");
}

#[test]
fn fixed_prints_what_a_precision_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut values =
        vec![0.0, 0.5, 9.5, 0.999_999_999_999_999_9, 5e-324, 1e300, f64::NAN, f64::INFINITY];
    for _ in 0..1500 {
        // Any bits, any usual size, an exact tie, and a near one.
        values.push(f64::from_bits(rng.u64(..)));
        values.push(rng.f64() * 2_f64.powi(rng.i32(-80..60)));
        values.push(rng.u32(..100_000) as f64 / 2_f64.powi(rng.i32(0..20)));
        values.push((rng.u32(..1000) as f64 + 0.5) / 10_f64.powi(rng.i32(0..18)));
    }
    for decimals in 0..=20 {
        let signed = || values.iter().flat_map(|&value| [value, -value]);
        let text = written(|output| output.join(signed().map(|value| Fixed(value, decimals)), ' '));
        let zero = format!("{:.decimals$}", 0.0);
        let expected: Vec<_> = signed()
            .map(|value| format!("{value:.decimals$}"))
            .map(|text| if text == format!("-{zero}") { zero.clone() } else { text })
            .collect();
        text.split(' ').zip(&expected).for_each(|(got, expected)| assert_eq!(got, expected));
        assert_eq!(text.split(' ').count(), expected.len());
    }
}

#[test]
fn fixed_prints_no_minus_before_a_zero_and_write_keeps_it() {
    let text = written(|output| {
        output.line((Fixed(-0.001, 2), Fixed(-0.0, 1), Fixed(-0.5, 0), Fixed(-1e-30_f32, 17)));
        output.line((Fixed(-0.006, 2), Fixed(-0.6, 0), Fixed(f64::NEG_INFINITY, 2)));
        write!(output, "{:.2}", -0.001);
    });
    assert_eq!(text, "0.00 0.0 0 0.00000000000000000\n-0.01 -1 -inf\n-0.00");
}

#[test]
fn iterators_sets_and_deques_are_printed_in_their_order() {
    let set = std::collections::BTreeSet::from([30, -1, 2]);
    let mut deque = std::collections::VecDeque::from([2_u8, 3]);
    deque.push_front(1);
    let text = written(|output| {
        output.line(&set);
        output.line(&deque);
        output.words(set.iter().rev());
        output.words(0..0);
        output.lines(0..0);
        output.lines([vec![1, 2], vec![]]);
        output.lines(&deque);
        output.line((set, deque));
    });
    assert_eq!(text, "-1 2 30\n1 2 3\n30 2 -1\n\n1 2\n\n1\n2\n3\n-1 2 30 1 2 3\n");
}

#[test]
fn it_serves_as_a_write_of_std() {
    fn greet(to: &mut impl Write) -> io::Result<()> {
        to.write_all(b"a ")?;
        writeln!(to, "{}", 2)?;
        to.flush()
    }
    let text = written(|output| {
        output.put(1);
        greet(output).unwrap();
        output.put(3);
    });
    assert_eq!(text, "1a 2\n3");
}
