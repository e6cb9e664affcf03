//! `just stress`. Most helpers are shell scripts, which start quickly and need no build.

use crate::project::{Project, printed};
use crate::solver_x::{ECHO, script, solver_x};

/// It prints as many letters as its size.
const LETTERS: &str = r#"printf "%$2s" '' | tr ' ' a"#;

/// A solver that echoes its input, with a generator of letters.
fn project(keys: &str, brute: &str) -> Project {
    let project = solver_x(keys, ECHO, &[]);
    project.skip_bundling("x");
    script(&project, "generate", LETTERS);
    script(&project, "brute", brute);
    project
}

/// Removes the cases that a run saved, and gives the text of each of their files, in order.
fn take_saved(project: &Project) -> Vec<String> {
    let files = project.path("fixtures/x").read_dir().into_iter().flatten();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.file_name().unwrap().to_str().unwrap().starts_with("stress-"));
    files.sort();
    let texts = files.iter().map(|file| project.read(file)).collect();
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
    texts
}

#[test]
fn a_fault_on_large_inputs_is_found_however_slow_the_start_and_is_shrunk() {
    let project = project("", "sleep 0.1; head -c 20");
    project.run("stress x --seconds 1").never("The file to paste").expect(1, &["WA ", "saved as"]);
    assert_eq!(take_saved(&project)[1], "a".repeat(20));

    script(&project, "brute", "head -c 20");
    let parts = [
        "tried against the reference crates/x/brute",
        "Repeat the case:   just fixtures x stress-",
    ];
    project.run("stress x --seed 2 --seconds 600").expect(1, &parts);
    project.run("fixtures x").expect(1, &["0 passed, 1 failed"]);
    script(&project, "brute", "cat");
    project.run("stress x").expect(2, &["or delete fixtures/x/stress-", "input:\n    aaa"]);
    assert_eq!(take_saved(&project), ["a".repeat(21), "a".repeat(20)]);

    let tried = "inputs from the generator crates/x/generate, up to size 200000, with seed 7";
    project
        .run("stress x --seed 7 --seconds 1")
        .never("--size")
        .expect(0, &["agreed with the reference", tried]);
    script(&project, "brute", "echo no");
    project
        .run("stress x --size 999")
        .expect(1, &["To see the whole input: cat fixtures/x/stress-"]);
}

#[test]
fn a_reference_that_declines_or_is_slow_gets_smaller_inputs() {
    let answer_or =
        |other| format!(r#"text=$(cat); [ ${{#text}} -gt 100 ] && {other}; echo $text"#);
    let project = project("", &answer_or("exit 2"));
    project.case("x/large", &"b".repeat(101), &"b".repeat(101));
    let parts =
        ["cannot finish 1 of", "declined size 256", "agreed", "just stress x --size 200000"];
    project.run("stress x --seconds 1").expect(0, &parts);
    let parts = ["declined size 101", "RE, TLE and MLE on 1 input", "answers were not checked"];
    project.run("stress x --size 101 --seconds 1").never("agreed").expect(0, &parts);
    std::fs::remove_dir_all(project.path("fixtures/x")).unwrap();
    script(&project, "brute", &answer_or("sleep 600"));
    project.run("stress x --seconds 1").expect(0, &["is too slow at size 256", "agreed"]);

    script(&project, "brute", "exit 2");
    project.write("crates/x/src/main.rs", "fn main() { panic!() }");
    project.run("stress x --size 3").expect(1, &["RE ", "saved as"]);
    assert_eq!(take_saved(&project), ["aaa"]);
}

#[test]
fn only_different_inputs_count_and_too_few_are_no_pass() {
    let project = project("", "cat");
    script(&project, "generate", "echo $(($2 % 9))");
    let complaint = "the generator crates/x/generate printed only 9 different inputs";
    project.run("stress x --seconds 1").never("agreed").expect(2, &[complaint]);
    project.run("stress x --seconds 1 --size 5").expect(0, &["agreed", "on 1 input from"]);
    script(&project, "generate", "echo $(($2 % 10))");
    project.run("stress x --seconds 1").expect(0, &["on 10 different inputs"]);
}

#[test]
fn a_short_rs_that_is_the_file_to_paste_must_agree_too() {
    let project = project("paste = 'short'", "cat");
    project.write("crates/x/short.rs", r#"fn main() { print!("a") }"#);
    project.case("x/sample", "a", "a");
    project.run("stress x").never("agreed").expect(1, &["WA ", "the run of short.rs"]);
    assert_eq!(take_saved(&project), ["aa", "aa"]);
}

#[test]
fn a_checker_needs_no_answers() {
    let project = project("checker = 'check'", "");
    script(&project, "check", r#"cmp -s "$1" "$2""#);
    project.write("fixtures/x/sample.in", "a");
    project.run("stress x --seconds 1").expect(0, &["agreed with its checker alone"]);
    std::fs::remove_file(project.path("fixtures/x/sample.in")).unwrap();
    script(&project, "check", "exit 1");
    project.run("stress x --size 3").expect(1, &["its checker alone", "saved as"]);
    assert_eq!(take_saved(&project), ["aaa"]);
    script(&project, "check", "exit 3");
    let parts = ["could not check", "input:\n    aaa\n", "output:\n    aaa\n"];
    project.run("stress x --size 3").expect(2, &parts);
    assert!(take_saved(&project).is_empty());
}

#[test]
fn without_a_reference_only_a_failed_run_is_found() {
    let main =
        "fn main() { assert!(std::io::read_to_string(std::io::stdin()).unwrap().len() < 50) }";
    let project = solver_x("", main, &[]);
    project.skip_bundling("x");
    script(&project, "generate", LETTERS);
    project
        .run("stress x --size 9 --seconds 1")
        .never("agreed")
        .expect(0, &["no answer was checked"]);
    project.run("stress x --seed 1 --seconds 600").expect(1, &["RE ", "saved as"]);
    project.run("fixtures x").expect(1, &["RE "]);
    assert_eq!(take_saved(&project), ["a".repeat(50)]);
}

#[test]
fn a_file_in_the_reference_crate_serves_as_both_helpers_or_as_neither() {
    let project = solver_x("", ECHO, &[]);
    project.skip_bundling("x");
    project.library("reference", "", "");
    let file = "crates/reference/src/bin/x-reference.rs";
    let main =
        r#"fn main() { print!("{}", if std::env::args().count() > 1 { "in" } else { "out" }) }"#;
    project.write(file, main);
    project.run("stress x --size 1").expect(1, &[&format!("the generator {file}")]);
    assert_eq!(take_saved(&project), ["in", "out"]);
    script(&project, "brute", "echo mine");
    let parts = ["x-reference.rs is not used", "x has no generator: write crates/x/generate.py"];
    project.run("stress x").expect(2, &parts);
    std::fs::rename(project.path("crates/x/brute"), project.path("crates/x/generate")).unwrap();
    project.run("stress x --size 1 --seconds 1").expect(0, &["There is no reference"]);
}

#[test]
fn the_reference_and_the_solver_must_both_pass_every_fixture() {
    let project = project("", "tr bc xd");
    project.case("x/b", "b", "b");
    project.run("stress x --seconds 600").expect(2, &["crates/x/brute fails the fixture b"]);
    project.case("x/b", "c", "d");
    project
        .run("stress x --seconds 1")
        .expect(1, &["agreed", "its fixtures do not pass: WA on x/b"]);
}

/// A solver that is wrong on any list with two equal numbers, and a generator of such lists.
fn with_lists(project: Project) -> Project {
    let main = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let set = std::collections::BTreeSet::from_iter(text.split_whitespace().skip(1));
        println!("{}", set.iter().flat_map(|it| it.parse::<u64>()).sum::<u64>())
    }"#;
    project.solver("x", "", main);
    project.skip_bundling("x");
    project.case("x/sample", "2\n1 2\n", "3\n");
    project.write(
        "crates/x/generate.py",
        "import sys\nn = int(sys.argv[2])\nprint(n)\nprint(*[10**9] * n)",
    );
    project.write("crates/x/brute.py", "input()\nprint(sum(map(int, input().split())))");
    project
}

#[test]
fn a_brute_force_in_any_language_finds_a_failure_and_spoils_nothing() {
    let project = with_lists(Project::empty());
    let cpp = r#"#include <cstdio>
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("output.txt", "w", stdout);
        #endif
            fopen("output.txt", "w");
            int x, sum = 0; scanf("%d", &x); while (scanf("%d", &x) == 1) sum += x; printf("%d\n", sum);
        }"#;
    project.write("output.txt", "mine");
    let assert_finds_it = || {
        project.run("stress --size 2 --seconds 600").expect(1, &["x was edited last"]);
        assert_eq!(take_saved(&project), ["2\n1000000000 1000000000\n", "2000000000\n"]);
    };
    assert_finds_it();
    project.write("crates/x/brute.cpp", cpp);
    project
        .run("stress x")
        .expect(2, &[r#"both "brute.cpp" and "brute.py" are there: set reference"#]);
    project.add_keys("x", "reference = 'brute.cpp'");
    assert_finds_it();
    assert_eq!(project.read("output.txt"), "mine");

    let parts = ["reference crates/x/brute.cpp failed", "undefined behaviour", "input:\n    3\n"];
    project.run("stress x --size 3").expect(2, &parts);
    assert!(take_saved(&project).is_empty());
}

#[test]
fn undefined_behaviour_in_a_reference_is_never_an_answer() {
    let project = project("", "");
    let with_line = |line: &str| {
        let start = "#include <cstdio>\n#include <array>\nchar s[1 << 18]; int main() { int n; scanf(\"%s%n\", s, &n);";
        project.write("crates/x/brute.cpp", format!("{start} {line} puts(s); }}"));
    };
    // From 32 on, an unchecked shift would wrap, and this would print a wrong answer.
    with_line("if ((1 << n) >> n != 1 || 1 << n < n) return 0;");
    project
        .run("stress x --seconds 1")
        .expect(0, &["stopped at size 33", "agreed", "up to size 27"]);
    for line in ["int a[4] = {}; s[0] += a[n];", "std::array<int, 4> a{}; s[0] += a[n];"] {
        with_line(line);
        project.run("stress x").expect(2, &["and size 4", "undefined behaviour"]);
    }
    assert!(take_saved(&project).is_empty());
}

#[test]
fn a_reference_may_use_the_problem_s_named_files_or_the_standard_streams() {
    let project = Project::with_io_fast();
    let copy = r#"fn main() { std::fs::copy("a.in", "a.out").unwrap(); }"#;
    project.solver("x", "", copy);
    project.skip_bundling("x");
    project.add_keys("x", "input-file = 'a.in'\noutput-file = 'a.out'");
    project.case("x/sample", "b", "b");
    script(&project, "generate", LETTERS);
    script(&project, "brute", "tr a c");
    project.run("stress x --size 2").expect(1, &[]);
    assert_eq!(take_saved(&project), ["aa", "cc"]);
    let rust = r#"fn main() { io_fast::run_on_files("", "a.in", "a.out", |input, output| {
        Ok(output.put(input.read_word("s")?.replace('a', "d"))) }); }"#;
    project.write("crates/x/brute.rs", rust);
    project.run("stress x --size 2").expect(1, &[]);
    assert_eq!(take_saved(&project), ["aa", "dd"]);
}

#[test]
fn a_broken_helper_is_named_and_nothing_is_saved() {
    let project = with_lists(Project::empty());
    for (file, text, seconds, part) in [
        ("brute.py", "print(4)", 600, "fails the fixture sample"),
        ("brute.py", "1 / 0", 600, "fails the fixture sample"),
        ("brute.py", "assert input() == '2'\nprint(3)", 600, "failed for seed"),
        ("brute.py", "exit(2)", 600, "declined size 1"),
        ("generate.py", "1 / 0", 600, "failed for seed"),
        ("generate.py", "", 600, "printed nothing"),
        ("generate.py", "while True: pass", 1, "is too slow at size 1"),
    ] {
        let (path, sound) = (format!("crates/x/{file}"), project.read(format!("crates/x/{file}")));
        project.write(&path, text);
        let command = format!("stress x --seconds {seconds}");
        project.run(&command).expect(2, &[&format!("{path} {part}")]);
        project.write(&path, sound);
    }
    project.add_keys("x", "generator = 'gen.cpp'");
    project.write("crates/x/gen.cpp", "int main() {}");
    let without_compiler = printed(project.tool("stress x").env("CXX", "no-such-compiler"));
    without_compiler
        .expect(2, &["the generator crates/x/gen.cpp is not usable", "no-such-compiler"]);
    assert!(take_saved(&project).is_empty());
}
