extern crate alloc;
mod m {
    use alloc::vec::Vec;
    use core::cmp::max;
    enum E {
        A,
    }
    use E::*;
    pub fn f() -> usize {
        let A = A;
        max(Vec::<u8>::new().len(), 2)
    }
}
pub use m::f;
