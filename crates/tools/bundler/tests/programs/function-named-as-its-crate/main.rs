use gcd::gcd;
use gcd::lcm;
mod inner {
    use gcd::gcd;
    use gcd::lcm;
    pub fn f() -> u8 {
        gcd() + lcm()
    }
}
fn main() {
    print!("{}{}{}", gcd(), lcm(), inner::f())
}
// Prints "123"
