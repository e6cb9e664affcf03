//! `just fixtures`, on a solver that misbehaves as its input tells it to.

use crate::project::{Project, printed, verdict};
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

const PUPPET: &str = r#"
use std::{hint::black_box, io::*, process::*};
fn dive(depth: usize) {
    let frame = black_box([0_u8; 64]);
    if depth > 0 { dive(depth - 1) }
    black_box(&frame);
}
fn main() {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    match line.trim_end_matches('\n') {
        "panic" => panic!("the puppet fell"),
        "abort" => abort(),
        "loop" => {
            let child = Command::new("sleep").arg("600").spawn().unwrap();
            std::fs::write("pids.new", format!("{} {}", id(), child.id())).unwrap();
            std::fs::rename("pids.new", "pids").unwrap();
            loop { std::thread::park() }
        }
        "flood" => loop { stdout().write_all(&[b'x'; 65536]).unwrap() },
        "eat" => loop { black_box(vec![1_u8; 1 << 20].leak()); },
        "gulp" => drop(black_box(vec![0_u8; 1 << 60])),
        "chatter" => { eprintln!("{}", "debug\n".repeat(3_000_000)); println!("ok") }
        "spin" => loop { black_box(()) },
        "nap" => { std::thread::sleep(std::time::Duration::from_millis(1600)); println!("ok") }
        "dive" => { dive(200_000); println!("ok") }
        "drown" => dive(usize::MAX),
        "chatter and refuse" => { eprintln!("{}no", "debug\n".repeat(350_000)); exit(2) }
        "overflow" => println!("{}", black_box(255_u8) + 1),
        "refuse" => { eprintln!("no"); exit(2) }
        "refuse silently" => exit(2),
        "refuse late" => { println!("1"); eprintln!("no"); exit(2) }
        other => println!("{other}"),
    }
}"#;

fn puppet(cases: &[(&str, &str, &str)]) -> Project {
    let project = Project::empty();
    project.solver("puppet", "", PUPPET);
    for (name, input, answer) in cases {
        project.case(&format!("puppet/{name}"), input, answer);
    }
    project
}

fn row<'a>(report: &'a str, name: &str) -> &'a str {
    verdict(report, &format!("puppet/{name}"))
}

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    assert!((0..3000).inspect(pause).any(|_| done()), "still waiting until {what}");
}

fn wait_until_the_loop_is_gone(project: &Project) {
    for pid in project.read("pids").split(' ') {
        wait_until("the solver and its child are gone", || {
            let state = printed(Command::new("ps").args(["-o", "stat=", "-p", pid])).1;
            state.trim().is_empty() || state.starts_with('Z')
        });
    }
}

#[test]
fn each_misbehaviour_gets_its_verdict() {
    let unread = format!("ok\n{}", "unread ".repeat(1_000_000));
    let cases = [
        ("right", "ok", "AC"),
        ("unread", &unread, "AC"),
        ("chatter", "chatter", "AC"),
        ("wrong", "o\u{200b}k", "WA"),
        ("panic", "panic", "RE"),
        ("abort", "abort", "RE"),
        ("refused", "refuse", "RE"),
        ("loop", "loop", "TLE"),
        ("spin", "spin", "TLE"),
        ("nap", "nap", "AC"),
        ("dive", "dive", "AC"),
        ("drown", "drown", "MLE"),
        ("cr", "ok\r", "AC"),
        ("invalid/chatter", "chatter and refuse", "AC"),
        ("eat", "eat", "MLE"),
        ("gulp", "gulp", "MLE"),
        ("flood", "flood", "OLE"),
        ("invalid/refused", "refuse", "AC"),
        ("invalid/answered", "ok", "WA"),
        ("invalid/silent", "refuse silently", "WA"),
        ("invalid/late", "refuse late", "WA"),
        ("invalid/panic", "panic", "RE"),
    ];
    let project = puppet(&cases.map(|(name, input, _)| (name, input, "ok\n")));
    let parts =
        ["the puppet fell", r#"expected "ok", got "o\u{200b}k""#, "\n8 passed, 14 failed\n"];
    let report = project.run("fixtures").expect(1, &parts);
    for (name, _, verdict) in cases {
        assert_eq!(row(&report, name), verdict, "{name}");
    }
    assert!(!report.contains('\x1b') && !report.contains("debug"), "{report}");
    wait_until_the_loop_is_gone(&project);

    let mut run = project.tool("run puppet");
    printed(run.stdin(File::open(project.path("fixtures/puppet/dive.in")).unwrap()))
        .expect(0, &["ok"]);
}

#[test]
fn ctrl_c_leaves_no_process_and_no_file() {
    let project = puppet(&[("loop", "loop", "")]);
    let manifest = "crates/puppet/Cargo.toml";
    project.write(manifest, project.read(manifest).replace("1500", "600000"));
    std::fs::create_dir(project.path("tmp")).unwrap();
    let mut tool = project.tool("fixtures");
    tool.env("TMPDIR", project.path("tmp")).process_group(0).stdout(Stdio::null());
    let mut tool = tool.spawn().unwrap();
    wait_until("the solver runs", || project.path("pids").exists());
    printed(Command::new("sh").args(["-c", &format!("kill -INT -{}", tool.id())])).expect(0, &[]);
    assert!(!tool.wait().unwrap().success());
    wait_until_the_loop_is_gone(&project);
    wait_until("the files are gone", || project.path("tmp").read_dir().unwrap().count() == 0);
}

#[test]
fn a_solver_is_not_charged_for_the_runner_s_memory() {
    // The runner holds this answer during the run, and it exceeds the solver's 32 MiB.
    let project = puppet(&[("padded", "ok", &("ok".to_owned() + &" ".repeat(40_000_000)))]);
    project.run("fixtures").expect(0, &["1 passed, 0 failed"]);
}

#[test]
fn files_from_windows_are_cases_and_incomplete_ones_are_reported() {
    let project = puppet(&[("样例 1", "好\r\n", "\u{feff}好 \r\n\r\n\x1a"), ("twice", "a", "a")]);
    let utf16: Vec<u8> = "\u{feff}b\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8]); 10] = [
        ("v1.2.IN", b"b"),
        ("v1.2.ans", &utf16),
        ("notepad.in.txt", b"c"),
        ("notepad.out.txt", b"c"),
        ("lonely.in", b"d"),
        ("orphan.out", b"e"),
        ("twice.ans", b"f"),
        ("README.md", b""),
        ("notes.txt", b""),
        ("._hidden.in", b""),
    ];
    files.iter().for_each(|(name, bytes)| project.write(format!("fixtures/puppet/{name}"), bytes));
    let parts = [
        "add lonely.out",
        "add orphan.in",
        "twice.ans and twice.out differ",
        "3 passed, 3 failed",
        r#"no case: "README.md", "notes.txt""#,
    ];
    let report = project.run("fixtures puppet").expect(1, &parts);
    assert_eq!(["样例 1", "v1.2", "notepad"].map(|name| row(&report, name)), ["AC"; 3]);
}

#[test]
fn many_cases_are_each_judged_once_and_listed_in_order() {
    let names: Vec<_> = (100..301).map(|number| number.to_string()).collect();
    let cases: Vec<_> = names.iter().map(|name| (&name[..], &name[..], &name[..])).collect();
    let report = puppet(&cases).run("fixtures").expect(0, &["201 passed, 0 failed"]);
    assert!(report.lines().filter_map(|row| Some(row.split_once(" puppet/")?.1)).eq(&names));
}

#[test]
fn debug_turns_overflow_checks_on() {
    let project = puppet(&[("sum", "overflow", "0")]);
    project.run("fixtures").expect(0, &["1 passed"]);
    project.run("fixtures --debug").expect(1, &["RE ", "attempt to add with overflow"]);
    let input = File::open(project.path("fixtures/puppet/sum.in")).unwrap();
    printed(project.tool("run puppet --debug").stdin(input)).expect(101, &["with overflow"]);
}

#[test]
fn having_nothing_to_judge_is_a_failure() {
    let project = puppet(&[]);
    project.run("fixtures").expect(1, &["no cases"]);
    project.run("fixtures pupet").expect(2, &["no solver \"pupet\"; the solvers are puppet"]);
}

#[test]
fn a_solver_that_does_not_build_is_ce_and_the_others_are_judged() {
    let project = puppet(&[("a", "ok", "ok")]);
    project.solver("broken", "", "fn main() { oops }");
    project.case("broken/a", "", "");
    let report =
        project.run("fixtures").expect(2, &["cannot find value `oops`", "1 passed, 1 failed"]);
    assert_eq!((verdict(&report, "broken"), row(&report, "a")), ("CE", "AC"));
    project.run("judges --judge kattis").expect(2, &["CE broken:", "Kattis      AC"]);
}

#[test]
fn cases_can_be_picked_and_shown() {
    let long = format!("chatter\n{}\n{}", "x".repeat(5000), "more\n".repeat(5000));
    let project = puppet(&[("long-one", &long, "ok"), ("other", "\x1b[2J", "")]);
    let parts = [
        "input:\n        chatter\n",
        "x...\n",
        "and 4990 more lines",
        "output:\n        ok\n",
        "debug\n1 passed",
    ];
    let report = project.run("fixtures puppet g-o --show").expect(0, &parts);
    assert!(report.lines().count() < 40 && report.len() < 1000, "{report}");
    assert!(
        !project.run("fixtures puppet other --show").expect(1, &["\\u{1b}[2J"]).contains('\x1b')
    );
    project.run("fixtures puppet none").expect(2, &["no case whose name contains \"none\""]);
}

#[test]
fn no_room_for_the_output_is_no_verdict() {
    let project = puppet(&[("long", &"x".repeat(100_000), &"x".repeat(100_000))]);
    project.run("fixtures").expect(0, &["1 passed"]);
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    for trap in ["", "trap '' XFSZ;"] {
        let mut shell = project.command("sh", "-c");
        shell
            .arg(format!("{trap} ulimit -f 16; exec \"$0\" fixtures"))
            .arg(env!("CARGO_BIN_EXE_xtask"));
        printed(&mut shell).expect(2, &["could not check"]);
    }
}
