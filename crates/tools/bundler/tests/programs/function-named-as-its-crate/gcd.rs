pub fn gcd() -> u8 {
    1
}
pub fn lcm() -> u8 {
    2
}
