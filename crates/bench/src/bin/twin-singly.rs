//! The library workloads over io-fast's plain twin.

mod tasks;
#[rustfmt::skip]
#[allow(unused)]
#[path = "../../../io-fast/src/twin.rs"]
mod twin;

fn main() -> twin::Result<()> {
    let mut input = twin::Scanner::new(std::io::stdin());
    let mut output = twin::Writer::new(std::io::stdout());
    macro_rules! read(($int:ty) => (input.read::<$int>("value")?));
    macro_rules! print(($value:expr) => (output.line($value)));
    tasks::run!(read, print);
    Ok(output.flush()?)
}
