use io_fast::*;
macro_rules! writeln {
    ($($x:tt)*) => {
        compile_error!("leaked")
    };
}
trait Mine {
    fn discard(&mut self) {}
    fn token(&self) -> u8 {
        3
    }
}
impl Mine for Writer<'_> {
    fn discard(&mut self) {
        self.line(-1)
    }
}
impl Mine for Scanner<'_> {}
fn main() {
    run("", |input, output| {
        output.line(7);
        output.discard();
        output.line(input.token());
        #[cfg(ONLINE_JUDGE)]
        output.line((1, [2.5]));
        #[cfg(not(ONLINE_JUDGE))]
        output.line("1 2.5");
        // With only the impl for f32, inference would pick that.
        let x = 1.0 / 3.0;
        Ok(output.put(x))
    });
}
// Prints "7\n-1\n3\n1 2.5\n0.3333333333333333"
