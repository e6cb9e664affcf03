//! `just stress`, with references that misbehave. Each is a plain program, which builds quickly.

use crate::project::{Project, printed};
use crate::solver_x::{ECHO, script, solver_x};

/// A solver that echoes its input. That is `size` copies of a letter, after `generate` has run.
fn project(keys: &str, generate: &str, answer: &str) -> Project {
    let project = solver_x(keys, ECHO, &[]);
    project.skip_bundling("x");
    project.library("reference", "", "");
    let main = format!(
        r#"fn main() {{
            let hang = || loop {{ std::thread::park() }};
            if let Some(size) = std::env::args().nth(2) {{
                let size: usize = size.parse().unwrap();
                {generate}
                return print!("{{}}", "a".repeat(size));
            }}
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            print!("{{}}", {answer});
        }}"#
    );
    project.write("crates/reference/src/bin/x-reference.rs", main);
    project
}

/// The ending and the text of each fixture.
fn saved(project: &Project) -> Vec<(String, String)> {
    let files = project.path("fixtures/x").read_dir().unwrap().map(|file| file.unwrap().path());
    let mut saved: Vec<_> = files
        .map(|path| (path.extension().unwrap().display().to_string(), project.read(&path)))
        .collect();
    saved.sort();
    saved
}

#[test]
fn the_shortest_failure_is_saved_although_the_generator_refuses_small_sizes() {
    let project = project("", "assert!(size >= 2);", r#""b""#);
    let parts = ["size 1 was left out", "saved as"];
    project.run("stress x --seed 2 --seconds 600").never("The file to paste").expect(1, &parts);
    assert_eq!(saved(&project), [("in".into(), "aa".into()), ("out".into(), "b".into())]);

    // A run with such a gap is no pass.
    project.edit("crates/reference/src/bin/x-reference.rs", r#""b""#, "input");
    let parts = ["saved answer may be the wrong one. If so, delete fixtures/x/stress-", ".out\n"];
    project.run("stress x").never("fill in").expect(2, &parts);
    std::fs::remove_dir_all(project.path("fixtures/x")).unwrap();
    project
        .run("stress x --seed 2 --seconds 1")
        .expect(2, &["error: the generator crates/reference/src/bin/x-reference.rs failed"]);
}

#[test]
fn a_slow_reference_is_given_smaller_sizes() {
    let project = project("", "", "if input.len() > 100 { hang() } else { input }");
    project.run("stress x --seed 1 --seconds 2").expect(0, &["too slow at size", "agreed"]);
    project.run("stress x --size 101 --seconds 1").expect(2, &["too slow at size 101"]);
    project.edit("crates/reference/src/bin/x-reference.rs", "> 100", "> 0");
    project.case("x/sample", "a", "a");
    project
        .run("stress x --seconds 1")
        .expect(2, &["cannot finish sample", "too slow at size 1, or hangs"]);
}

#[test]
fn a_checker_needs_no_answers() {
    let project = project("checker = 'check'", "", r#""""#);
    script(&project, "check", r#"cmp -s "$1" "$2""#);
    project.write("fixtures/x/sample.in", "a");
    project.run("stress x --seconds 1").expect(0, &["the checker alone decided", "was accepted"]);
    std::fs::remove_file(project.path("fixtures/x/sample.in")).unwrap();
    script(&project, "check", "exit 1");
    project.run("stress x --size 3").expect(1, &["the checker alone decided", "saved as"]);
    assert_eq!(saved(&project), [("in".into(), "aaa".into())]);
}

#[test]
fn a_missing_reference_is_named() {
    let parts = ["crates/reference/src/bin/x-reference.rs is missing"];
    solver_x("", ECHO, &[]).run("stress x").expect(2, &parts);
}

#[test]
fn the_reference_and_the_solver_must_both_pass_every_fixture() {
    let answer = r#"match &input[..] { "huge" => std::process::exit(2), "bb" => "no".into(), _ => input.replace('c', "d") }"#;
    let project = project("", "", answer);
    for text in ["a", "huge", "bb"] {
        project.case(&format!("x/{text}"), text, text);
    }
    project.run("stress x --seconds 600").expect(2, &["x-reference.rs fails the fixture bb"]);
    assert_eq!(saved(&project).len(), 6);
    project.case("x/bb", "c", "d");
    let parts = ["cannot finish huge", "agreed", "its fixtures do not pass: WA on x/bb"];
    project.run("stress x --seconds 1").expect(1, &parts);
}

/// A solver that is wrong on any list with two equal numbers.
fn with_keys(project: Project) -> Project {
    let main = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let set = std::collections::BTreeSet::from_iter(text.split_whitespace().skip(1));
        println!("{}", set.iter().flat_map(|it| it.parse::<u32>()).sum::<u32>())
    }"#;
    project.solver("x", "", main);
    project.skip_bundling("x");
    project.add_keys("x", "reference = 'brute.py'\ngenerator = 'gen.py'");
    project.case("x/sample", "2\n1 2\n", "3\n");
    project.write("crates/x/gen.py", "import sys\nn = int(sys.argv[2])\nprint(n)\nprint(*[4] * n)");
    project.write("crates/x/brute.py", "input()\nprint(sum(map(int, input().split())))");
    project
}

#[test]
fn a_brute_force_in_any_language_finds_a_failure() {
    let project = with_keys(Project::with_io_fast());
    let rust = r#"fn main() -> std::process::ExitCode { io_fast::run("", |input, output| {
        io_fast::scan!(input, a: [u32]); Ok(output.line(a.iter().sum::<u32>())) }) }"#;
    project.write("crates/x/brute.rs", rust);
    let cpp = r#"#include <cstdio>
        int main() { int x, sum = 0; scanf("%d", &x); while (scanf("%d", &x) == 1) sum += x; printf("%d\n", sum); }"#;
    project.write("crates/x/brute.cpp", cpp);
    for (old, new) in [("py", "py"), ("py", "cpp"), ("cpp", "rs")] {
        project.edit("crates/x/Cargo.toml", &format!("brute.{old}"), &format!("brute.{new}"));
        let report = project.run("stress --size 2 --seconds 600").expect(1, &["x was edited last"]);
        let input = report.split_once("saved as ").unwrap().1.lines().next().unwrap();
        let files = [input.into(), input.replace(".in", ".out")];
        assert_eq!(files.each_ref().map(|file| project.read(file)), ["2\n4 4\n", "8\n"]);
        files.iter().for_each(|file| std::fs::remove_file(project.path(file)).unwrap());
    }
}

#[test]
fn a_broken_helper_is_named_and_nothing_is_saved() {
    let project = with_keys(Project::empty());
    for (file, text, seconds, part) in [
        ("brute.py", "print(4)", 600, "fails the fixture sample"),
        ("brute.py", "1 / 0", 600, "fails the fixture sample"),
        ("brute.py", "assert input() == '2'\nprint(3)", 600, "failed for seed"),
        ("gen.py", "1 / 0", 600, "failed for seed"),
        ("gen.py", "import time\ntime.sleep(600)", 1, "is too slow at size 1, or hangs"),
    ] {
        let (path, sound) = (format!("crates/x/{file}"), project.read(format!("crates/x/{file}")));
        project.write(&path, text);
        let command = format!("stress x --seconds {seconds}");
        project.run(&command).expect(2, &[&format!("{path} {part}")]);
        project.write(&path, sound);
    }
    project.edit("crates/x/Cargo.toml", "gen.py", "gen.cpp");
    project.write("crates/x/gen.cpp", "int main() {}");
    let without_compiler = printed(project.tool("stress x").env("CXX", "no-such-compiler"));
    without_compiler
        .expect(2, &["the generator crates/x/gen.cpp is not usable", "no-such-compiler"]);
    assert_eq!(saved(&project).len(), 2);
}
