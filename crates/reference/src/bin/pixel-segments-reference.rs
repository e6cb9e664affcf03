//! The reference and generator for `pixel-segments`.

use reference::{Result, Rng, Words, line, pixels};

fn answer(input: &mut Words) -> Result<String> {
    let count = input.read()?;
    Ok(line(pixels::encode(&input.read_vec(count)?)))
}

fn generate(rng: &mut Rng, size: usize) -> String {
    let bitmap = pixels::generate(rng, size);
    line([bitmap.len()]) + &line(bitmap)
}

fn main() -> std::process::ExitCode {
    reference::run(answer, generate)
}
