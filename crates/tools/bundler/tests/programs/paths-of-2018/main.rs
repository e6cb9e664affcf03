fn main() {
    print!("{}", lib::f())
}
// Prints "2"
