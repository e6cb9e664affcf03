use io_fast::*;

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    scan!(input, n: usize, a: [i64; n]);
    output.line(a.iter().sum::<i64>());
    Ok(())
}

fn main() -> std::process::ExitCode {
    {{}}
}
