use lib::add;
mod m {
    use lib::{twice as t};
    pub fn f() -> u8 {
        t!(1) + lib::add!(0)
    }
}
fn main() {
    print!("{} {} {} {}", add!(1, 2), lib::twice!(5), m::f(), lib::two())
}
// Prints "4 7 4 2"
