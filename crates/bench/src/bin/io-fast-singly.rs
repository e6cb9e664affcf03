//! The library workloads over io-fast, one value at a time.

mod tasks;

fn main() -> io_fast::Result<()> {
    let mut input = io_fast::Scanner::new(std::io::stdin());
    let mut output = io_fast::Writer::new(std::io::stdout());
    macro_rules! read(($int:ty) => (input.read::<$int>("value")?));
    macro_rules! print(($value:expr) => (output.line($value)));
    tasks::run!(read, print);
    Ok(output.flush()?)
}
