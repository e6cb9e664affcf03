pub fn two() -> u8 {
    crate::add!(1) + add!(0) - 1
}
mod inner {
    #[macro_export]
    macro_rules! add {
        ($x:expr) => {
            $x + $crate::ONE
        };
        ($x:expr, $y:expr) => {
            $x + $crate::add!($y)
        };
    }
    #[rustfmt::skip] #[macro_export(local_inner_macros)] macro_rules! twice { ($x:expr) => { add!(add!($x)) } }
    #[macro_export]
    macro_rules! unused {
        () => {
            $crate::unused_too()
        };
    }
}
pub const ONE: u8 = 1;
pub fn unused_too() {}
