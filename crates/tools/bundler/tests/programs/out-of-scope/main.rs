use std::io::*;
fn main() {
    write!(stdout(), "{}", lib::new()).unwrap()
}
// Prints "1"
