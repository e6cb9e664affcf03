use lib::Size;
fn main() {
    print!("{}{}{}{}", (0..1_u8).size(), true.size(), -lib::Wrap::new(), lib::place())
}
// Prints "1138"
