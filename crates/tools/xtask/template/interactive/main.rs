use io_fast::*;

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    scan!(input, n: u64);
    let (mut low, mut high) = (1, n);
    while low < high {
        let middle = (low + high) / 2;
        writeln!(output, "? {middle}");
        output.flush()?;
        match input.read_word("reply")? {
            "higher" => low = middle + 1,
            _ => high = middle,
        }
    }
    writeln!(output, "! {low}");
    Ok(())
}

fn main() -> std::process::ExitCode {
    {{}}
}
