pub mod lib {
    pub fn f() -> u8 {
        1
    }
}
pub fn f() -> u8 {
    2
}
