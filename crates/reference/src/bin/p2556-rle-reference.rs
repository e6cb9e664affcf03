//! The reference and generator for `p2556-rle`.

use reference::{Result, Rng, Words, line, pixels};

fn answer(input: &mut Words) -> Result<String> {
    let pixels: usize = input.read()?;
    Ok(line(pixels::encode(&input.read_vec(pixels / 8)?)))
}

fn generate(rng: &mut Rng, size: usize) -> String {
    let bitmap = pixels::generate(rng, size);
    line([8 * bitmap.len()]) + &line(bitmap)
}

fn main() -> std::process::ExitCode {
    reference::run(answer, generate)
}
