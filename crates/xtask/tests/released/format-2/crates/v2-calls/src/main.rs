//! Makes each of io-fast's public calls.

use io_fast::{run, run_on_files, scan, warn};
use io_fast::{Error, Fixed, Number, Printable, Readable, Result, Scanner, Writer};
use std::process::ExitCode;

struct Point(i32, i32);

impl Readable for Point {
    fn read(input: &mut Scanner, name: &str) -> Result<Self> {
        Ok(Point(input.read(name)?, input.read(name)?))
    }
}

impl Printable for Point {
    fn print(&self, output: &mut Writer) {
        write!(output, "<{},{}>", self.0, self.1);
    }
}

fn any_number<T: Number>(input: &mut Scanner) -> Result<T> {
    input.read_in("number", T::MIN..=T::MAX)
}

fn numbers(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    output.line(input.read::<(u8, u16, u32, u64, u128, usize)>("unsigned")?);
    output.line(input.read::<(i8, i16, i32, i64, i128, isize)>("signed")?);
    output.line(input.read::<(f32, f64)>("real")?);
    output.line(input.read::<[u8; 2]>("pair")?);
    output.line((input.read_in("digit", 0..10)?, input.read_in("share", 0.0..=1.0)?));
    output.line((any_number::<i64>(input)?, input.read_index("vertex", 3)?));
    output.line(input.read_vec::<i64>("term", 2)?);
    output.line(&input.read_vec_in("term", 2, 1..=9_u32)?[..]);
    output.line(<Point as Readable>::read_vec(input, "point", 2)?);
    let mut sum = 0;
    input.read_batches("term", 3, .., |terms: &[u64]| {
        sum += terms.iter().sum::<u64>();
        Ok(())
    })?;
    output.line(sum);
    Ok(())
}

fn text(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    output.line(input.read::<(char, u8, String)>("move")?);
    output.line(input.read_word("word")?);
    output.put_bytes(input.read_bytes("word")?);
    output.line(input.read_line("rest")?);
    output.line(input.read_grid("grid", 2, 2)?);
    scan!(input, n: usize, mut a: [i64; n], table: [[u8; 1]; n], edges: [(Usize1, Usize1); 1]);
    scan!(input, bytes: Bytes, letters: Chars, point: Point);
    a.sort();
    output.line((a, table, edges, bytes, letters, point));
    while input.has_more()? {
        output.put(input.read::<char>("letter")?);
    }
    output.put('\n');
    Ok(())
}

fn other_streams(output: &mut Writer) -> Result<()> {
    let mut written = Vec::new();
    let mut writer = Writer::new(&mut written);
    writer.join([Fixed(0.125, 2), Fixed(2.0, 1)], ", ");
    writer.put_with(4, |space| {
        space.copy_from_slice(b" ok?");
        3
    });
    std::fmt::Write::write_str(&mut writer, "\n").unwrap();
    writer.flush()?;
    drop(writer);
    output.put_bytes(&written);

    let refusal = Scanner::new(&b"x"[..]).read::<u8>("byte").unwrap_err();
    let own: Box<dyn std::error::Error> = Box::new(Error::invalid("own"));
    let failure = Error::from(std::io::Error::from(std::io::ErrorKind::Other));
    let no_memory = Error::from(Vec::<u8>::new().try_reserve(usize::MAX).unwrap_err());
    let blames = [refusal, failure, no_memory].map(|error| error.is_bad_input());
    writeln!(output, "{own} {blames:?} {:?}", Fixed(1.5_f32, 3));
    Ok(())
}

fn main() -> ExitCode {
    warn("a warning");
    run("Prints nothing.", |_, _| Ok(()));
    run_on_files("Makes each call.", None, None, |input, output| {
        numbers(input, output)?;
        text(input, output)?;
        other_streams(output)
    })
}
