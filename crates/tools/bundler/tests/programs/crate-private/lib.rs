pub mod a {
    pub mod b {
        pub struct S;
        impl S {
            pub(crate) fn m(&self) -> u8 {
                1
            }
        }
    }
}
macro_rules! n {
    () => {
        impl a::b::S {
            pub(crate) fn n(&self) -> u8 {
                1
            }
        }
    };
}
n!();
pub(crate) fn drop(_: u8) {
    print!("leaked")
}
pub fn own() -> u8 {
    drop(0);
    a::b::S.m() + a::b::S.n()
}
