mod other {
    pub struct Range;
    pub trait Neg {}
}
use std::ops::{Neg, Range};
pub trait Size {
    fn size(&self) -> u8 {
        1
    }
}
impl Size for Range<u8> {}
#[derive(Default)]
pub struct Hidden(u8);
pub struct Wrap<T>(T);
impl Wrap<Hidden> {
    pub fn new() -> Self {
        Wrap(Hidden(3))
    }
}
impl Neg for Wrap<Hidden> {
    type Output = u8;
    fn neg(self) -> u8 {
        self.0 .0
    }
}
pub fn holder() {
    impl Size for bool {}
}
#[cfg(ONLINE_JUDGE)]
pub fn place() -> u8 {
    there()
}
#[cfg(not(ONLINE_JUDGE))]
pub fn place() -> u8 {
    8
}
fn there() -> u8 {
    8
}
