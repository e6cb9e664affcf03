mod early {
    pub fn f() -> u8 {
        outer!(1) + l::id(0)
    }
}
#[macro_use]
extern crate lib as l;
const CALLERS: u8 = 10;
macro_rules! mine {
    () => {
        3
    };
}
fn main() {
    print!("{} {} {}", early::f(), mine!(), l::line!())
}
// Prints "11 3 9"
