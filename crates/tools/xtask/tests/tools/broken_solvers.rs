//! What `just fixtures` makes of a solver that misbehaves, or is interrupted.

use crate::project::{Project, is_running, printed, start_job, wait_until};
use crate::puppet::{puppet, row};
use std::fs::File;
use std::process::Command;

fn wait_until_the_loop_is_gone(project: &Project) {
    for pid in project.read("pids").split(' ') {
        wait_until("the solver and its child are gone", || !is_running(pid));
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
    let parts = [
        "the puppet fell",
        r#"expected "ok", got "o\u{200b}k""#,
        "chatter\n    note: it wrote 17578 KiB to stderr",
        "\n8 passed, 14 failed\n",
    ];
    let report = project.run("fixtures").expect(1, &parts);
    for (name, _, verdict) in cases {
        assert_eq!(row(&report, name), verdict, "{name}");
    }
    assert!(!report.contains('\x1b') && !report.contains("debug\n"), "{report}");
    wait_until_the_loop_is_gone(&project);

    let mut capped = project.command("sh", "-c");
    capped.arg("ulimit -s 4096; exec \"$0\" fixtures puppet dive").arg(env!("CARGO_BIN_EXE_xtask"));
    printed(&mut capped)
        .expect(1, &["RE ", "this machine caps the stack at 4 MiB, and the judge allows 32"]);

    let mut run = project.tool("run puppet");
    printed(run.stdin(File::open(project.path("fixtures/puppet/dive.in")).unwrap()))
        .expect(0, &["ok"]);
}

#[test]
fn an_interruption_leaves_no_process_and_no_file() {
    let project = puppet(&[("loop", "loop", "")]);
    let manifest = "crates/puppet/Cargo.toml";
    project.write(manifest, project.read(manifest).replace("1500", "600000"));
    std::fs::create_dir(project.path("tmp")).unwrap();
    let mut tool = start_job(project.tool("fixtures").env("TMPDIR", project.path("tmp")));
    wait_until("the solver runs", || project.path("pids").exists());
    // Ctrl-C's own signal is ignored when a script runs the tests in the background.
    printed(Command::new("sh").args(["-c", &format!("kill -TERM -{}", tool.id())])).expect(0, &[]);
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
fn just_run_checks_overflow_only_with_debug() {
    let project = puppet(&[("sum", "overflow", "0")]);
    project.run("run puppet fixtures/puppet/sum.in").expect(0, &["0\n"]);
    let input = File::open(project.path("fixtures/puppet/sum.in")).unwrap();
    printed(project.tool("run puppet --debug").stdin(input)).expect(101, &[]);
}

#[test]
fn no_room_for_the_output_is_no_verdict() {
    let project = puppet(&[("long", &"x".repeat(5_000_000), &"x".repeat(5_000_000))]);
    project.run("fixtures").expect(0, &["1 passed"]);
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    for trap in ["", "trap '' XFSZ;"] {
        let mut shell = project.command("sh", "-c");
        shell
            .arg(format!("{trap} ulimit -f 4000; exec \"$0\" fixtures"))
            .arg(env!("CARGO_BIN_EXE_xtask"));
        printed(&mut shell).expect(2, &["could not check"]);
    }
}

#[test]
fn debug_shows_the_solver_s_line_that_led_to_a_panic() {
    let project = Project::empty();
    project.library(
        "lib",
        "",
        "pub fn at(index: usize) -> u8 {\n*[1, 2].get(index).expect(\"too far\") }",
    );
    project.solver("x", "lib = { path = '../lib' }", "fn main() {\n\nprint!(\"{}\", lib::at(2)) }");
    // Looking up the lines takes more memory than this.
    project.edit("crates/x/Cargo.toml", "mib = 32", "mib = 8");
    project.skip_bundling("x");
    project.case("x/a", "", "");
    let run = |arguments| {
        printed(
            project
                .tool(arguments)
                .env_remove("RUST_BACKTRACE")
                .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3"),
        )
    };
    project.run("fixtures x").expect(1, &["RE ", "\nAdd --debug"]);
    let report = run("fixtures x --debug").expect(1, &["RE ", "too far", "crates/x/src/main.rs:3"]);
    assert!(!report.contains("RUST_BACKTRACE") && !report.contains("Add --debug"), "{report}");
    run("run x --debug").expect(101, &["crates/x/src/main.rs:3"]);
}
