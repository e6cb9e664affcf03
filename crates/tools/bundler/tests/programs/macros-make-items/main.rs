use lib::make;
make!(a);
mod m {
    use lib::make;
    make!(b);
}
macro_rules! module { ($m:ident, $item:item) => { mod $m { use lib::N; pub const C: u8 = N; $item } } }
module!(n, pub const D: u8 = lib::N;);
fn main() {
    print!("{}{}{}{}", a(), m::b(), n::C, n::D)
}
// Prints "1122"
