#[macro_export]
macro_rules! n {
    () => {
        crate::N
    };
}
const N: u8 = 1;
pub fn unused() -> u8 {
    n!()
}
