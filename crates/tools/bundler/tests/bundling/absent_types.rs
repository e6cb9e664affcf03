//! Which types a program keeps io-fast's code for.

use crate::program::Program;

const IO: &str = "pub trait Readable { fn new() -> Self; }
    impl Readable for u8 { fn new() -> u8 { 1 } }
    impl Readable for char { fn new() -> char { 'c' } }
    impl<T: Readable> Readable for [T; 1] { fn new() -> Self { [T::new()] } }
    impl Readable for f64 { fn new() -> f64 { 0.5 } }
    impl Readable for u128 { fn new() -> u128 { 128 } }
    impl std::fmt::Write for Scanner { fn write_str(&mut self, _: &str) -> std::fmt::Result { Ok(()) } }
    macro_rules! readable_tuples { () => { impl Readable for (u8, u8) { fn new() -> Self { (7, 7) } } } }
    readable_tuples!();
    pub struct Scanner;
    impl Scanner { pub fn read<T: Readable>(&self) -> Option<T> { Some(T::new()) } }";

fn text(body: &str) -> String {
    let main = format!(
        "use lib::{{Readable, Scanner}}; fn solve(input: Scanner) -> Option<()> {{ {body}; None }}
        fn main() {{ solve(Scanner); }}"
    );
    let mut program = Program::over(IO, &main);
    program.named("lib").is_io = true;
    program.text()
}

#[test]
fn a_type_that_no_read_can_have_is_left_out() {
    let body = "let a: [u8; 1] = input.read()?; if true {} let b: u8 = input.read()?;
        let unread: char = 'x'; struct Own; impl Readable for Own { fn new() -> Own { Own } }
        print!(\"{}\", a[0] + b + input.read::<u8>()?)";
    let text = text(body);
    assert!(!text.contains("'c'") && !text.contains("0.5"), "{text}");
    assert_eq!(crate::program::run(&text, "--edition 2021").as_deref(), Ok("3"));
}

#[test]
fn a_type_that_is_named_or_could_be_inferred_is_kept() {
    for body in [
        "let c: char = input.read()?",
        "type Letter = char; input.read::<Letter>()?",
        "use std::primitive::{char as Letter}; input.read::<Letter>()?",
        "scan!(input, c: [char; 2])",
        "String::new().push(input.read()?)",
        "let mut c = 'a'; c = input.read()?",
        "let c = input.read()?",
        "let Option::Some(c) = input.read()? else { panic!() }",
        "let c: [_; 1] = input.read()?",
        "let n: usize = count(input.read()?)",
        "let b: bool = input.read()? == 'a'",
        "let n: u8 = 1; let c = input.read_vec()?",
        "input.read::<[_; 1]>()?",
        "macro_rules! get { ($kind:ty) => { input.read::<$kind>()? } }",
        "scan!(input, c: _)",
        "use lib::scan as get",
        "fn get<T: Readable>(input: &Scanner) -> Option<T> { input.read::<T>() }",
        "use lib::Readable as Any",
    ] {
        let text = text(&format!("{body}; input.read::<u8>()"));
        assert!(text.contains("'c'"), "{body}");
    }
}

#[test]
fn floats_are_kept_for_any_sign_of_one() {
    for sign in ["1.", "2e3", "1f32", "n as f64", "time.as_secs_f64()", "const X: f64 = Y"] {
        assert!(text(&format!("{sign}; input.read()")).contains("0.5"), "{sign}");
    }
    assert!(!text("(0..1).len(); input.read()").contains("0.5"));
}

#[test]
fn wide_integers_and_the_write_traits_are_kept_for_any_sign_of_them() {
    let has = |code: &str, sign: &str| text(&format!("{sign}; input.read()")).contains(code);
    for sign in ["1_i128", "u128::MAX", "time.as_millis()", "time.as_nanos()"] {
        assert!(has("for u128", sign) && !has("Write for", sign), "{sign}");
    }
    for sign in ["writeln!(out)", "use std::io::Write", "BufWriter::new(out)", "io::copy(a, out)"] {
        assert!(has("Write for", sign) && !has("for u128", sign), "{sign}");
    }
    assert!(!has("Write for", "let out: Writer"));
}

#[test]
fn arrays_are_kept_for_a_read_that_spells_one() {
    let has_arrays = |body| text(body).contains("for [T;");
    assert!(
        has_arrays("input.read::<[u8; 1]>()") && has_arrays("type A = [u8; 1]; input.read::<A>()")
    );
    assert!(!has_arrays("let a = [input.read::<u8>()?]; scan!(input, b: [u8; 2])"));
}

#[test]
fn tuples_are_kept_for_a_read_that_may_be_of_one() {
    let has_tuples = |body| text(body).contains("readable_tuples!()");
    assert!(has_tuples("input.read::<(u8, u8)>()") && has_tuples("let (a, b) = input.read()?"));
    assert!(!has_tuples("let pair = (input.read::<u8>()?, 1)"));
}
