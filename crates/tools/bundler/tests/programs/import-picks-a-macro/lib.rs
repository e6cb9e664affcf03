#[macro_export]
macro_rules! dbg {
    ($x:expr) => {
        $x + 1
    };
}
pub mod a {
    use crate::dbg;
    pub fn f() -> u8 {
        dbg!(1)
    }
}
