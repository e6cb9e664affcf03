#![deny(unsafe_code, warnings)]
fn main() {
    match 1 {
        1 => lib::show!(lib::wrapped!()),
        _ => {}
    }
    lib::harmless!();
}
// Prints "-1"
