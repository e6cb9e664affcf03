//! Lists, with vectors and without, against the same values one at a time.

use super::{in_pieces, written};
use crate::kernel::tests::{has_vectors, on_both_paths};
use crate::kernel::write_small;
use crate::{sparse, Scanner};
use fastrand::Rng;

/// Each is too large for a vector, refused, or spelled in an unusual way.
const ODD_TOKENS: [&str; 10] =
    ["10000", "123456789012", "00007", "+7", "-7", "0", "7x", "7:", "7\u{a0}7", "\u{feff}7"];

/// A list gives the values or the message that single reads do, and leaves the same behind.
fn check_reading(text: &str, count: usize, most: u64, piece: usize) {
    let mut singly = Scanner::new(text.as_bytes());
    let expected = singly.each(count, |input| input.read_in("n", 1..=most));
    let expected = expected.map_err(|error| error.to_string());
    let rest = singly.read_line("rest").ok();
    on_both_paths(|| {
        let mut input = in_pieces(text.as_bytes(), || piece);
        let got = input.read_vec_in("n", count, 1..=most).map_err(|error| error.to_string());
        assert!(got == expected, "{count} of {text:?}");
        assert_eq!(input.read_line("rest").ok(), rest);
    });
}

fn smalls(count: usize, most: u64, rng: &mut Rng) -> String {
    (0..count).map(|_| format!("{} ", rng.u64(1..=most))).collect()
}

#[test]
fn an_odd_token_may_be_anywhere_in_a_vector() {
    let rng = &mut Rng::with_seed(1);
    for odd in ODD_TOKENS {
        for (before, most) in (0..70).flat_map(|before| [(before, 9), (before, 9999)]) {
            let (pad, before) = (" ".repeat(before % 3), smalls(before, most, rng));
            let text = format!("{pad}{before}{odd} {}", smalls(80, most, rng));
            check_reading(&text, 80, 1 << 40, 1 << 16);
            check_reading(&text, 80, most - most / 100 - 1, 1 << 16);
        }
    }
}

#[test]
fn a_list_may_end_anywhere_in_a_vector_or_a_batch() {
    let rng = &mut Rng::with_seed(2);
    for count in (0..70).chain(1000..1060) {
        for most in [9, 120, 9999] {
            let list = smalls(count, most, rng);
            check_reading(&format!("{list} \r\n{}", smalls(40, most, rng)), count, most, 1 << 16);
            check_reading(list.trim_end(), count, most, 1 << 16);
            check_reading(&list, count + 20, most, 1 << 16);
        }
    }
}

#[test]
fn the_buffer_may_end_anywhere_in_a_vector() {
    let rng = &mut Rng::with_seed(3);
    for shift in 0..70 {
        let text = smalls(200, 2000, rng);
        check_reading(&text, 200, 2000, 30 + shift);
        check_reading(&(" ".repeat(65_200 + shift) + &text), 200, 2000, 1 << 16);
    }
}

fn check_writing(padding: usize, values: &[u16]) {
    let padding = "x".repeat(padding);
    let expected: String = values.iter().map(|value| format!(",{value}")).collect();
    on_both_paths(|| {
        let text = written(|output| {
            output.put(&padding);
            output.put_each(',', values);
        });
        assert!(text.strip_prefix(&padding) == Some(&expected), "{values:?}");
    });
}

#[test]
fn every_number_is_written_beside_every_mix_of_lengths() {
    check_writing(0, &(0..=u16::MAX).collect::<Vec<_>>());
    let four = |mix: u32| [0, 2, 4, 6].map(|shift| 10_u16.pow((mix >> shift) % 4));
    for offset in 0..16 {
        check_writing(0, &(0..256).flat_map(four).skip(offset).collect::<Vec<_>>());
    }
}

#[test]
fn a_long_number_or_the_end_may_be_anywhere_in_a_vector() {
    for large in [10_000, 1 << 15, u16::MAX] {
        for place in 0..50 {
            let mut values = [9999; 70];
            values[place] = large;
            check_writing(0, &values);
            check_writing(0, &values[..place]);
        }
    }
}

#[test]
fn a_list_may_fill_the_buffer_anywhere_in_a_vector() {
    let values: Vec<u16> = (0..3000).map(|n: u32| (n * n % 9999) as u16).collect();
    (65_440..65_540).for_each(|padding| check_writing(padding, &values));
}

#[test]
fn sparse_keeps_what_a_filter_does() {
    let mut rng = Rng::with_seed(4);
    let every_set = (0..2048).map(|bit| ((bit / 8) >> (bit % 8)) & 1).collect();
    let random = (0..100).map(|len| (0..len).map(|_| rng.u16(..) >> rng.u32(..16)).collect());
    for values in random.chain([every_set]).collect::<Vec<Vec<u16>>>() {
        let expected: Vec<_> = (0..).zip(values.clone()).filter(|&(_, value)| value != 1).collect();
        on_both_paths(|| {
            let (mut indices, mut kept) = (values.clone(), values.clone());
            let count = sparse(&values, 1, &mut indices, &mut kept);
            assert_eq!(indices.into_iter().zip(kept).take(count).collect::<Vec<_>>(), expected);
        });
    }
}

/// The slow ways would hide vectors that are never used.
#[test]
fn short_numbers_take_the_vectors_if_there_are_any() {
    on_both_paths(|| {
        let text: String = (0..=10_000).map(|n| format!(" {n}")).collect();
        let mut input = Scanner::new(text.as_bytes());
        assert_eq!(input.read::<u16>("n").unwrap(), 0);
        let mut slots = [0; 1000];
        let count = input.fill_with_small(&mut slots, &.., &mut |value: u16| value);
        assert!(slots[..count].iter().copied().eq(1..=count as u16));
        assert_eq!(count > 980, has_vectors());
        assert_eq!(write_small(&[9999_u16; 32], b' ', &mut [0; 200]).taken == 32, has_vectors());
    });
}
