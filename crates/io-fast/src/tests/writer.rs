//! The writer against `Display`.

use super::{boundary_numbers, for_each_integer};
use crate::{Printable, Writer};
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::str::FromStr;

fn written(write: impl FnOnce(&mut Writer)) -> String {
    let mut text = Vec::new();
    write(&mut Writer::new(&mut text));
    String::from_utf8(text).unwrap()
}

fn check<T: Printable + Display + FromStr>(numbers: &[String]) {
    let values: Vec<T> = numbers.iter().filter_map(|text| text.parse().ok()).collect();
    let expected: Vec<String> = values.iter().map(T::to_string).collect();
    assert!(written(|output| output.join(&values, ", ")) == expected.join(", "));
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
            match std::mem::replace(&mut self.0, true) {
                false => Err(ErrorKind::TimedOut.into()),
                true => self.1.write(bytes),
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
fn discarded_output_is_never_sent() {
    let text = written(|output| {
        output.put("half an answer");
        output.discard();
    });
    assert_eq!(text, "");
}
