//! The solver's doc stays.
#![forbid(unsafe_code)]
// mod fake; use crate::fake; include!("fake");
use mid_lib::{self, shapes::*};
use base::one as uno;
mod flat;
mod nested;
#[path = "else/where.rs"]
mod moved;
mod inline { pub mod deep; pub fn six() -> u32 { mid_lib::two() * 3 } }
#[cfg(test)]
mod absent;

fn main() {
    let text = r#"mod quoted; crate::x
  #[cfg(test)] 字"#;
    let all = [uno(), mid_lib::two(), square(2), flat::get(), nested::get(), moved::get()];
    println!("{:?} {} {}", all, inline::six() + inline::deep::get(), ::mid_lib::TEXT);
    println!("{} {}", text, tricky::own() + mid_lib::base_lib::one());
}
