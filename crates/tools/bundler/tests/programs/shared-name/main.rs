use lib::lib;
mod m {
    pub fn f() -> u8 {
        lib::f()
    }
}
fn main() {
    print!("{}{}{}", lib::f(), ::lib::f(), m::f())
}
// Prints "122"
