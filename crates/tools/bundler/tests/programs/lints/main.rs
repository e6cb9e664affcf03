#!/usr/bin/env run-rust
#![deny(unreachable_pub)]
#![forbid(unsafe_code)]
fn main() {
    print!("{}", lib::f())
}
// Prints "0"
