use lib::a::{S, T, Zero};
fn main() {
    let both = (S, T);
    print!("{}{}{}", u8::zero(), 1 * &both.0, lib::pick!(picked))
}
// Prints "078st"
