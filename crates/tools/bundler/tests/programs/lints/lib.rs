mod m {
    pub fn f() -> u8 {
        unsafe { std::mem::zeroed() }
    }
}
pub fn f() -> u8 {
    m::f()
}
