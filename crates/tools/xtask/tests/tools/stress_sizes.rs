//! The order of sizes in a stress run, with no clock.

use std::time::Duration;
use xtask::commands::stress::sizes::Sizes;

/// The first 1,000 sizes. `time_ms` tells how long one takes, or `None` if it gets no answer.
fn run(mut time_ms: impl FnMut(usize) -> Option<u64>) -> Vec<usize> {
    let mut sizes = Sizes::default();
    let step = || {
        let size = sizes.pick()?;
        let time = time_ms(size);
        sizes.record(size, time.is_some(), Duration::from_millis(time.unwrap_or(1000)));
        Some(size)
    };
    std::iter::from_fn(step).take(1000).collect()
}

fn count(sizes: &[usize], range: std::ops::RangeInclusive<usize>) -> usize {
    sizes.iter().filter(|size| range.contains(size)).count()
}

#[test]
fn the_climb_takes_small_steps_and_then_small_sizes_get_most_of_the_time() {
    let sizes = run(|_| Some(10));
    assert!(sizes[..12].iter().copied().eq(1..=12) && sizes[25] == 200_000);
    for step in sizes[11..26].windows(2) {
        assert!(step[1] <= if step[0] < 64 { step[0] + step[0].div_ceil(4) } else { 4 * step[0] });
    }
    assert!((740..=760).contains(&count(&sizes, 3..=20)));
    assert!((1..=20).chain([200_000]).all(|size| count(&sizes, size..=size) > 10));
}

#[test]
fn a_factorial_reference_gets_no_size_above_its_first_failure_and_few_slow_ones() {
    let sizes = run(|size| (size <= 9).then_some(if size == 9 { 900 } else { 10 }));
    assert_eq!((count(&sizes, 10..=10), count(&sizes, 11..=200_000)), (1, 0));
    assert!(count(&sizes, 5..=8) > 400 && count(&sizes, 9..=9) < 4);
    assert_eq!(run(|_| None), [1]);
}

#[test]
fn a_large_size_that_fails_later_is_dropped_with_all_above_it() {
    let mut turns = 0..;
    let sizes = run(|size| (turns.next() < Some(26) || size < 33).then_some(10));
    assert_eq!(count(&sizes[26..], 33..=200_000), 1);
}

#[test]
fn the_time_of_a_slow_climb_is_not_made_up_to_the_other_sizes() {
    let sizes = run(|size| (size <= 18).then_some(if size < 10 { 100 } else { 900 }));
    assert!(count(&sizes[15..27], 3..=9) >= 9, "{:?}", &sizes[15..27]);
}
