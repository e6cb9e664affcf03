use lib::{a::b::S, *};
trait T {
    fn m(&self) -> u8 {
        5
    }
    fn n(&self) -> u8 {
        6
    }
}
impl T for S {}
fn main() {
    drop(String::new());
    print!("{}{}{}", S.m(), S.n(), own())
}
// Prints "leaked562"
