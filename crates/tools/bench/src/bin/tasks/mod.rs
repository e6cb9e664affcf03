//! The tasks that every library does in the same way, so that only its input and output differ.

/// Runs the task that the argument names: A+B on each line, or the sum of a list of one type, which
/// `kept-TYPE` stores first. `read!(TYPE)` gives the next number, and `print!(VALUE)` prints a line.
macro_rules! run {
    ($read:ident, $print:ident) => {
        tasks::run!($read, $print, u8 u32 u64 usize i64)
    };
    ($read:ident, $print:ident, $($int:ident)*) => {{
        let count = $read!(usize);
        match std::env::args().nth(1).as_deref() {
            Some("a+b") => {
                for _ in 0..count {
                    let sum = $read!(i64) + $read!(i64);
                    $print!(sum);
                }
            }
            $(Some(stringify!($int)) => {
                let mut sum = 0_u64;
                for _ in 0..count {
                    sum = sum.wrapping_add($read!($int) as u64);
                }
                $print!(sum);
            })*
            $(Some(concat!("kept-", stringify!($int))) => {
                let mut values = Vec::with_capacity(count);
                for _ in 0..count {
                    values.push($read!($int));
                }
                $print!(values.iter().fold(0_u64, |sum, &value| sum.wrapping_add(value as u64)));
            })*
            task => panic!("there is no task {task:?}"),
        }
    }};
}
pub(crate) use run;
