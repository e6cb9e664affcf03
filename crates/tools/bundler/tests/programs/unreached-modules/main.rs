use lib::{
    a::{self, Node},
    b::g,
};
fn main() {
    print!("{}{}{}{}", lib::one(), Node::new(), a::util::f(), g())
}
#[cfg(test)]
mod unused {
    #[test]
    fn t() {
        lib::big::unused();
    }
}
// Prints "1234"
