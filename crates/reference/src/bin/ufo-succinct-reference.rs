//! The reference and generator for `ufo-succinct`.

use reference::{Result, Words, ufo};

fn answer(input: &mut Words) -> Result<String> {
    Ok(format!("({})\n", itertools::join(ufo::answer(input)?, ",")))
}

fn main() -> std::process::ExitCode {
    reference::run(answer, |rng, size| ufo::text(&ufo::generate(rng, size)))
}
