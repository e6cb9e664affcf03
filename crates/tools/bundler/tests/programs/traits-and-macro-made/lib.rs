pub mod a {
    pub trait A {
        fn a(&self) -> u8 {
            1
        }
    }
    impl A for u8 {}
}
pub mod b {
    pub trait B {
        fn b(&self) -> u8 {
            2
        }
    }
    impl B for u8 {}
}
pub mod prelude {
    pub use crate::b::B as _;
}
mod c {
    pub trait C {
        fn c(&self) -> u8 {
            3
        }
    }
    impl C for u8 {}
}
mod d {
    use crate::c::C;
    pub fn d() -> u8 {
        0_u8.c()
    }
}
pub use d::d;
macro_rules! declare {
    ($name:ident) => {
        pub struct $name;
    };
}
declare!(Made);
pub struct Never;
pub struct Real;
type Alias = Real;
macro_rules! noisy { ($($t:ty)*) => {$( impl Drop for $t { fn drop(&mut self) { print!("x") } } )*} }
noisy!(Never Made);
macro_rules! loud { ($($t:ty)*) => {$( impl Drop for $t { fn drop(&mut self) { print!("y") } } )*} }
pub struct Idle;
loud!(Idle Alias);
