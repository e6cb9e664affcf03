mod lib {
    pub fn f() -> u8 {
        1
    }
}
mod util {
    pub fn f() -> u8 {
        3
    }
}
fn main() {
    print!("{}{}", lib::f(), ::lib::f());
    use self::util as lib2;
    print!("{}", lib2::f())
}
// Prints "123"
