use lib::a as renamed;
use self::renamed::*;
use lib::{
    prelude::{*},
};
fn main() {
    let _made = (lib::Made, lib::Real);
    print!("{}{}{}", 0_u8.a(), 0_u8.b(), lib::d())
}
// Prints "123xy"
