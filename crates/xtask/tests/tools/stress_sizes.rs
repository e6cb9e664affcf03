//! The order of sizes in a stress run, with no clock.

use fastrand::Rng;
use std::time::Duration;
use xtask::commands::stress::sizes::Sizes;

/// The sizes of a run of ten seconds, in which each input takes `each_ms`.
fn run(each_ms: u64, mut is_answered: impl FnMut(usize) -> bool) -> Vec<usize> {
    let (mut sizes, mut rng) = (Sizes::default(), Rng::with_seed(1));
    let step = |_| {
        let size = sizes.pick(&mut rng);
        sizes.record(size, is_answered(size), Duration::from_millis(each_ms));
        size
    };
    (0..10_000 / each_ms).map(step).collect()
}

#[test]
fn large_sizes_come_early_and_small_ones_take_most_of_the_time() {
    for each_ms in [10, 400] {
        let sizes = run(each_ms, |_| true);
        assert!(sizes[..10].contains(&40_000));
        assert!(2 * sizes.iter().filter(|&&size| size <= 32).count() > sizes.len());
    }
}

#[test]
fn a_stall_caps_nothing_for_good_and_a_real_bound_is_neared() {
    for stall in [3..4, 3..9] {
        let mut counts = 0..;
        assert!(run(10, |_| !stall.contains(&counts.next().unwrap())).contains(&40_000));
    }
    let sizes = run(10, |size| size <= 1000);
    assert!(sizes.iter().any(|size| (850..=1000).contains(size)));
    assert!(5 * sizes.iter().filter(|&&size| size > 1000).count() < sizes.len());
}
