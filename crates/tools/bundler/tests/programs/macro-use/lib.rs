#[macro_export]
macro_rules! outer {
    ($x:expr) => {
        inner!($x) + crate::CALLERS
    };
}
#[macro_export]
macro_rules! inner {
    ($x:expr) => {
        $crate::id($x)
    };
}
#[macro_export]
macro_rules! mine {
    () => {
        0
    };
}
#[macro_export]
macro_rules! line {
    () => {
        9
    };
}
pub fn id(x: u8) -> u8 {
    x
}
