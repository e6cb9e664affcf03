//! The reference and generator for `p3510-ones`.

use reference::ufo;

fn main() -> std::process::ExitCode {
    reference::run(
        |input| Ok(ufo::text(&ufo::answer(input)?)),
        |rng, size| ufo::text(&ufo::generate(rng, size)),
    )
}
