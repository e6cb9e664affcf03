mod util {
    pub fn f() -> u8 {
        2
    }
}
pub use util::f;
