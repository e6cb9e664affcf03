//! Interactive problems.

use crate::solver_x::{assert_verdicts, script, solver_x};

#[test]
fn in_a_dialogue_the_first_to_fail_is_at_fault() {
    let main = r#"fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        match lines.next().unwrap().as_str() {
            "silent" => print!("ping"),
            "crash" => panic!(),
            "rude" => println!("boo"),
            "spin" => loop { std::hint::black_box(()) },
            "flood" => loop { println!("{:9999}", "ping") },
            _ => println!("ping"),
        }
        assert_eq!(lines.next().unwrap(), "pong");
    }"#;
    let cases = [
        ("right", "AC"),
        ("silent", "TLE"),
        ("crash", "RE"),
        ("rude", "WA"),
        ("spin", "TLE"),
        ("flood", "OLE"),
        ("broken", "???"),
    ];
    let project = solver_x("interactor = 'talk'", main, &cases.map(|(name, _)| (name, name)));
    project.edit("crates/x/Cargo.toml", "1500", "700");
    let talk = r#"echo "$(cat "$1")"; read -r said; grep -q broken "$1" && exit 3
        [ "$said" = ping ] || { echo "not a ping" >&2; exit 1; }; echo pong; echo 5 > "$2""#;
    script(&project, "talk", talk);
    let dialogue = "not a ping\n    the dialogue ended with:\n        interactor: rude\n        solver:     boo\n";
    let report = project.run("fixtures").expect(2, &[dialogue, "no checker to read it"]);
    assert_verdicts(&report, cases);
    assert!(report.contains("both sides were waiting: call output.flush()"), "{report}");
    assert_eq!(report.matches("both sides were waiting").count(), 1, "{report}");
    for (name, _) in &cases[1..] {
        std::fs::remove_file(project.path(format!("fixtures/x/{name}.in"))).unwrap();
    }
    project.run("judges --judge Luogu").expect(0, &["note: the interactor wrote a result"]);

    project.add_keys("x", "checker = 'check'");
    script(&project, "check", r#"echo "result $(cat "$2")" >&2; exit 1"#);
    project.run("fixtures x right").expect(1, &["the checker rejects it: result 5"]);
    project.edit("crates/x/Cargo.toml", "checker = 'check'", "protocol = 'kattis'");
    script(&project, "talk", r#"echo go; read -r said; echo pong; [ -d "$3" ] && exit 42"#);
    project.run("fixtures x right").expect(0, &[]);
}
