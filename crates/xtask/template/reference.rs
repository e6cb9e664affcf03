//! The reference and generator for `{{}}`.

use reference::{Result, Rng, Words, line};

/// The most obvious solution, however slow. It shares no code with the solver.
fn answer(input: &mut Words) -> Result<String> {
    let count = input.read()?;
    let numbers: Vec<i128> = input.read_vec(count)?;
    Ok(line([numbers.iter().sum::<i128>()]))
}

/// A valid input of about `size` values. Sizes run from 1 to 40,000: cap `size` here
/// if the statement or a slow `answer` needs it. Aim at ties and at the extremes.
fn generate(rng: &mut Rng, size: usize) -> String {
    let largest = if rng.bool() { 3 } else { 1_000_000_000 };
    line([size]) + &line((0..size).map(|_| rng.i64(-largest..=largest)))
}

fn main() -> std::process::ExitCode {
    reference::run(answer, generate)
}
