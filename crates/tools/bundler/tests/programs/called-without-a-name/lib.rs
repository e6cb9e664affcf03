use std::fmt::Write as _;
pub struct Noisy;
type Alias = Noisy;
impl Drop for Alias {
    fn drop(&mut self) {
        print!("dropped")
    }
}
impl Iterator for Noisy {
    type Item = u8;
    fn next(&mut self) -> Option<u8> {
        None
    }
    fn count(self) -> usize {
        4
    }
}
impl Noisy {
    pub fn write_fmt(&self, _: std::fmt::Arguments) {
        print!("w")
    }
    pub fn unused(&self) {}
}
pub trait Ext {
    fn name(&self) -> u8 {
        1
    }
    fn call(&self) -> u8 {
        self.name()
    }
    fn unused(&self);
}
impl Ext for u8 {
    fn name(&self) -> u8 {
        2
    }
    fn unused(&self) {}
}
const SHOWN: u8 = 7;
const WIDTH: usize = 3;
const UNUSED: u8 = 0;
pub fn text() -> String {
    let mut s = String::new();
    write!(s, "{SHOWN:0WIDTH$}").unwrap();
    s
}
pub fn make() -> Noisy {
    Noisy
}
#[no_mangle]
pub extern "C" fn linked() -> u8 {
    5
}
pub fn through_linker() -> u8 {
    unsafe { crate::by_symbol() }
}
extern "C" {
    #[link_name = "linked"]
    fn by_symbol() -> u8;
}
pub struct Unused;
impl Drop for Unused {
    fn drop(&mut self) {}
}
