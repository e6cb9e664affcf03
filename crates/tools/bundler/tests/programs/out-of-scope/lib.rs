mod a {
    pub trait Unused {
        fn new() -> u8 {
            0
        }
    }
    pub struct UnusedToo;
    macro_rules! unused_impls { ($($t:ty)*) => {$( impl Unused for $t {} )*} }
    unused_impls!(u8 UnusedToo);
    thread_local!(static UNUSED: u8 = 0);
}
pub use a::Unused;
mod b {
    pub fn new() -> u8 {
        1
    }
}
pub use b::new;
