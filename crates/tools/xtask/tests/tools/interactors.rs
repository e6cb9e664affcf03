//! Interactive problems.

use crate::solver_x::{assert_verdicts, script, solver_x};

#[test]
fn in_a_dialogue_the_first_to_fail_is_at_fault() {
    let main = r#"fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        match lines.next().unwrap().as_str() {
            "crash" => panic!(),
            "rude" => println!("boo"),
            "flood" => loop { println!("{:9999}", "ping") },
            _ => println!("ping"),
        }
        assert_eq!(lines.next().unwrap(), "pong");
    }"#;
    let cases =
        [("right", "AC"), ("crash", "RE"), ("rude", "WA"), ("flood", "OLE"), ("broken", "???")];
    let project = solver_x("interactor = 'talk'", main, &cases.map(|(name, _)| (name, name)));
    project.edit("crates/x/Cargo.toml", "1500", "60000");
    let talk = r#"echo "$(cat "$1")"; read -r said; grep -q broken "$1" && exit 3
        [ "$said" = ping ] || { echo "not a ping" >&2; exit 1; }; echo pong; echo 5 > "$2""#;
    script(&project, "talk", talk);
    project.write("fixtures/x/right.ans", "5");
    let dialogue = "not a ping\n    dialogue:\n        interactor: rude\n        solver:     boo\n";
    let report = project.run("fixtures").expect(2, &[dialogue]);
    assert_verdicts(&report, cases);
    assert!(!report.contains("both sides were waiting"), "{report}");
    for (name, _) in &cases[1..] {
        std::fs::remove_file(project.path(format!("fixtures/x/{name}.in"))).unwrap();
    }
    std::fs::remove_file(project.path("fixtures/x/right.ans")).unwrap();
    project
        .run("judges --judge Hydro")
        .expect(2, &["could not check: the interactor wrote a result"]);

    project.add_keys("x", "checker = 'check'");
    script(&project, "check", r#"echo "result $(cat "$2")" >&2; exit 1"#);
    project.run("fixtures x right").expect(1, &["the checker rejects it: result 5"]);
    project.edit("crates/x/Cargo.toml", "checker = 'check'", "protocol = 'kattis'");
    script(&project, "talk", r#"echo go; read -r said; echo pong; [ -d "$3" ] && exit 42"#);
    project.run("fixtures x right").expect(0, &[]);
}

#[test]
fn only_a_wait_for_the_wall_clock_gets_the_hint_to_flush() {
    let main = r#"fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        match lines.next().unwrap().as_str() {
            "spin" => loop { std::hint::black_box(()) },
            "eager" => print!("{}", "query\n".repeat(200_000)),
            _ => {}
        }
        print!("ping");
        lines.next();
    }"#;
    let project = solver_x("interactor = 'talk'", main, &[("silent", "silent"), ("spin", "spin")]);
    project.skip_bundling("x");
    project.edit("crates/x/Cargo.toml", "1500", "200");
    script(&project, "talk", r#"echo "$(cat "$1")"; grep -q eager "$1" && exec cat; read -r said"#);
    let hint = "flush it before every read.";
    project.run("fixtures x silent").expect(1, &["TLE ", hint]);
    project.write("fixtures/x/eager.in", "eager");
    project.run("fixtures x eager").never(hint).expect(1, &["both sides were blocked in writing"]);
    // On a busy machine, the wall clock may stop even a solver that spins.
    let report = project.run("fixtures x spin").expect(1, &["TLE "]);
    assert_eq!(report.contains(hint), report.contains("of wall-clock time"), "{report}");
}

#[test]
fn a_dialogue_is_shown_whole_and_once_and_its_hint_fits_the_solver() {
    let main =
        r#"fn main() { for line in std::io::stdin().lines() { println!("{}", line.unwrap()) } }"#;
    let project = solver_x("interactor = 'talk'", main, &[("a", "")]);
    script(&project, "talk", r#"for n in $(seq 30); do echo "<$n>"; read -r said; done; exit 1"#);
    project.run("fixtures x").expect(1, &["interactor: <1>", "48 of 60 lines left out", "<30>"]);
    project.run("fixtures x --show").times(60, ">\n").expect(1, &["solver:     <15>"]);

    project
        .write("crates/x/src/main.rs", "fn main() { std::io::read_to_string(std::io::stdin()); }");
    project.edit("crates/x/Cargo.toml", "1500", "200");
    project.run("fixtures x").never("lush").expect(1, &["read a line at a time"]);
}
