//! The reference and generator for `released-sum`.

use reference::{Result, Rng, Words, line};
use rug::Integer;

/// The most obvious solution, however slow. It shares no code with the solver.
fn answer(input: &mut Words) -> Result<String> {
    let count = input.read()?;
    let numbers: Vec<Integer> = input.read_vec(count)?;
    Ok(line([numbers.iter().sum::<Integer>()]))
}

/// A valid input of up to `size` values. Sizes run from 1 to 40,000: cap `size` here
/// if the statement or a slow `answer` needs it. Aim at ties and at the extremes.
fn generate(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size);
    let largest = if rng.bool() { 3 } else { 1_000_000_000 };
    line([count]) + &line((0..count).map(|_| rng.i64(-largest..=largest)))
}

fn main() -> std::process::ExitCode {
    reference::run(answer, generate)
}
