fn main() {
    print!("{}", lib::one!())
}
// Prints "1"
