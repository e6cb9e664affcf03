fn main() {
    print!("{}", lib::a::f())
}
// Prints "2"
