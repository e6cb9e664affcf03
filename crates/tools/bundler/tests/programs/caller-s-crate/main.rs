const N: u8 = 2;
fn main() {
    print!("{}", lib::n!())
}
// Prints "2"
