//! The floor: what starting a Rust program costs.

fn main() {}
