//! Doc.
#![deny(unused_must_use)]
macro_rules! println {
    ($x:expr) => {
        print!("own {} ", $x)
    };
}
fn main() {
    println!(1);
    lib::f()
}
// Prints "own 1 std\n"
