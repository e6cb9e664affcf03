#[macro_export]
macro_rules! make {
    ($f:ident) => {
        pub fn $f() -> u8 {
            1
        }
    };
}
pub const N: u8 = 2;
