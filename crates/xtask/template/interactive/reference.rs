//! The generator for `{{}}`. Its interactor decides, so it needs no answer.

use reference::{Rng, line};

/// What the interactor reads as its case. Sizes run from 1 to 40,000.
fn generate(rng: &mut Rng, size: usize) -> String {
    line([size, rng.usize(1..=size)])
}

fn main() -> std::process::ExitCode {
    reference::run(|_| Ok(String::new()), generate)
}
