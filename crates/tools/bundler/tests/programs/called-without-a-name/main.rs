use lib::*;
fn main() {
    write!(make(), "");
    print!("{} {} {} {}", make().count(), 0_u8.call(), text(), through_linker())
}
// Prints "wdroppeddropped4 2 007 5"
