pub fn lib() -> u8 {
    1
}
pub fn f() -> u8 {
    2
}
