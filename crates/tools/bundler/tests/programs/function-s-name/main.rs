use lib::lib;
fn main() {
    print!("{}{}", lib(), lib::f())
}
// Prints "12"
