//! `just copy`, with shell scripts in the place of the clipboards' programs.

use crate::project::{Project, is_running, printed, start_job, wait_until};
use crate::solver_x::{ECHO, script, solver_x};
use std::process::Command;

const MAIN: &str = "crates/x/src/main.rs";

/// The line that says what was copied, and the last one.
#[track_caller]
fn copy(project: &Project, status: i32) -> [String; 2] {
    script(project, "pbcopy", "cat > clipboard");
    let printed = project.run("copy x").expect(status, &[]);
    let copied = printed.lines().find(|line| line.starts_with("Copied "));
    [copied, printed.lines().last()].map(|line| line.unwrap().into())
}

#[track_caller]
fn assert_result(project: &Project, status: i32, part: &str) {
    let [_, result] = copy(project, status);
    assert!(result.starts_with("crates/x/") && result.contains(part), "{result}");
}

#[test]
fn only_a_fresh_file_reaches_the_first_clipboard_that_works() {
    let project = Project::empty();
    project.solver("x", "", "fn main() { /* 字 */ }");
    project.case("x/a", "", "");
    for program in ["pbcopy", "wl-copy", "xclip", "clip.exe"] {
        script(&project, program, "exit 1");
    }
    let copy = |arguments| project.run(arguments);
    copy("copy x").expect(2, &["there is no clipboard", "/crates/x/submit.rs"]);

    script(&project, "clip.exe", "iconv -f utf-16le -t utf-8 > clipboard");
    copy("copy x").expect(0, &["Copied crates/x/submit.rs ("]);
    assert_eq!(project.read("clipboard"), project.read("crates/x/submit.rs"));
    script(&project, "xclip", "[ \"$2\" = clipboard ] && cat > clipboard");
    script(&project, "clip.exe", "exit 1");
    project.edit(MAIN, "字", "new");
    copy("copy x").expect(0, &[]);
    let copied = project.read("clipboard");
    assert!(copied.contains("/* new */"));

    copy("copy x --short").expect(0, &["Copied crates/x/submit.rs"]);
    for (source, cause) in
        [("fn main() { oops }", "did not build"), ("fn main() { env!(\"PATH\"); }", "env! needs")]
    {
        project.write(MAIN, source);
        copy("copy x").expect(2, &["nothing was copied", cause]);
        assert_eq!(project.read("clipboard"), copied);
    }
    let mine = "fn main() { print!(\"2\") }";
    project.write("crates/x/short.rs", mine);
    project.case("x/a", "", "1");
    copy("copy x --short")
        .expect(1, &["short.rs on an unknown judge (rustc --edition 2021 -O): WA on x/a\n"]);
    assert_eq!(project.read("clipboard"), mine);
    project.write("crates/x/short.rs", b"fn main() {} // \xff");
    copy("copy x --short").expect(2, &["nothing was copied: cannot read crates/x/short.rs"]);
    assert_eq!(project.read("clipboard"), mine);
}

#[test]
fn the_last_line_gives_the_result_of_every_case_each_time() {
    let project = solver_x("", ECHO, &[]);
    assert_result(&project, 1, ": x was not checked: no cases");
    let large = "1\n".repeat(40_000);
    project.write("fixtures/x/a-lone.in", "");
    project.case("x/b-good", "1", "1");
    project.case("x/c-large", &large, &format!("{large}2"));
    project.case("x/d-later", "1", "2");
    assert_result(&project, 1, ": WA on x/c-large");
    project.case("x/c-large", &large, &large);
    project.case("x/d-later", "2", "2");
    assert_result(&project, 1, ": x/a-lone was not checked: there is no answer");
    project.write("fixtures/x/a-lone.out", "");
    assert_result(&project, 0, ": 4 cases passed");

    project.add_keys("x", "checker = 'check'");
    assert_result(&project, 2, ": x was not checked: the checker");
    script(&project, "check", &format!("echo >> '{}'; exit 1", project.path("calls").display()));
    assert_result(&project, 1, ": WA on x/a-lone");
    project.write("calls", "");
    assert_result(&project, 1, ": WA on x/a-lone");
    // The first case is run once as the file, and once with overflow checks.
    assert_eq!(project.read("calls"), "\n\n");
}

#[test]
fn an_interrupt_spares_the_clipboard_and_stops_the_solver() {
    let main = r#"fn main() {
        std::fs::write("solver", std::process::id().to_string()).unwrap();
        loop { std::thread::park() }
    }"#;
    let project = solver_x("", "fn main() {}", &[("a", "")]);
    project.write("crates/x/short.rs", main);
    project.edit("crates/x/Cargo.toml", "1500", "600000");
    // Like xclip, it stays to hold the text.
    script(&project, "pbcopy", "cat > clipboard; sleep 600 & echo $! > holder");
    let mut tool = start_job(&mut project.tool("copy x --short"));
    let pid =
        |file| std::fs::read_to_string(project.path(file)).unwrap_or_default().trim().to_owned();
    let kill = |signal: &str, whom: &str| {
        Command::new("kill").args([signal, "--", whom]).output().unwrap().status.success()
    };
    wait_until("the solver runs", || !pid("solver").is_empty());
    // Like Ctrl-C, this reaches the whole group. A test that runs in the background ignores SIGINT.
    assert!(kill("-TERM", &format!("-{}", tool.id())));
    tool.wait().unwrap();
    wait_until("the solver is gone", || !is_running(&pid("solver")));
    assert!(is_running(&pid("holder")) && kill("-KILL", &pid("holder")));
    assert_eq!(project.read("clipboard"), main);
}

#[test]
fn the_link_picks_the_judge_whose_build_is_run() {
    let project = Project::empty();
    let main = "static mut A: [i32; 2] = [2, 1];\nfn main() { unsafe { A.sort() } u8::try_from(1_u32).unwrap(); }";
    project.solver("x", "", main);
    project.case("x/a", "", "");
    for (link, result) in [
        ("https://www.luogu.com.cn/problem/P1", "on Luogu: 1 case passed"),
        (
            "https://nothydro.ac/hydro.ac",
            "on an unknown judge (rustc --edition 2021 -O): 1 case passed",
        ),
        ("https://loj.ac/p/1", "on LibreOJ: 1 case passed"),
        ("https://oiclass.com/p/1", "submit.rs on Hydro: CE, "),
    ] {
        project.set_link("x", link);
        assert_result(&project, i32::from(!result.ends_with("passed")), result);
        assert!(project.read("clipboard").contains(main));
    }
    for (link, body, result) in [
        (
            "codeforces.com",
            "#[cfg(ONLINE_JUDGE)] compile_error!(\"its own words\");",
            "its own words",
        ),
        ("codeforces.net", "#[cfg(ONLINE_JUDGE)] print!(\"1\");", "on Codeforces: WA on x/a"),
        ("atcoder.jp", "#[cfg(atcoder)] print!(\"1\");", "on AtCoder: WA on x/a"),
    ] {
        project.set_link("x", &format!("https://{link}/1"));
        project.write(MAIN, format!("fn main() {{ {body} }}"));
        assert_result(&project, i32::from(!result.ends_with("passed")), result);
    }
    project.set_link("x", "https://www.luogu.com.cn/problem/P1");
    project.write(MAIN, format!("fn main() {{}} // {}", "x".repeat(50_000)));
    let [_, result] = copy(&project, 1);
    let excess = project.read("clipboard").len() - 50_000;
    assert!(result.ends_with(&format!("Luogu: too long, {excess} bytes over the limit of 50000")));
}

#[test]
fn a_pasted_io_fast_has_short_errors_ignores_arguments_and_is_tuned_only_on_request() {
    let project = Project::with_io_fast();
    let main = r#"fn twice<T: io_fast::Number + std::ops::Add<Output = T>>(n: T) -> Option<T> {
        Some(T::try_from(1_u16).ok()? + n + n)
    }
    fn main() -> std::process::ExitCode { io_fast::run("", |input, output| {
        Ok(output.line(twice(input.read_vec::<u8>("size", 1)?[0]).unwrap()))
    }) }"#;
    project.solver("x", "io-fast.workspace = true", main);
    project.case("x/a", "1", "3");
    project.write("bad.in", "x");
    project.set_link("x", "https://codeforces.com/contest/1/problem/A");
    for is_tuned in [false, true] {
        if is_tuned {
            project.add_keys("x", "tuned-io = true");
        }
        assert_result(&project, 0, "on Codeforces: 1 case passed");
        let text = project.read("clipboard");
        assert_eq!(text.contains("avx2"), is_tuned);
        assert!(text.lines().all(|line| line.len() < 140) && !text.contains("\"help\""), "{text}");

        printed(&mut project.command("rustc", "--edition=2021 crates/x/submit.rs")).expect(0, &[]);
        let run = |input: &str| {
            let mut program = project.command(project.path("submit").to_str().unwrap(), "--help b");
            printed(program.stdin(std::fs::File::open(project.path(input)).unwrap()))
        };
        assert_eq!(run("fixtures/x/a.in").expect(0, &[]), "3\n");
        assert_eq!(run("bad.in").expect(2, &["error: bad or missing size\n"]), "");
    }
}

#[test]
fn a_call_that_the_judge_lacks_is_a_compile_error() {
    let project =
        solver_x("", "#[allow(clippy::all)] fn main() { 4_u8.isqrt().strict_add(1); }", &[]);
    project.case("x/a", "", "");
    project.set_link("x", "https://codeforces.com/1");
    let [_, result] = copy(&project, 1);
    assert!(result.ends_with("needs a later Rust, and Codeforces has 1.89"), "{result}");
    project.run("fixtures").expect(1, &["1 passed", "No file to paste", "strict_add"]);
    project.write(MAIN, "fn main() { if let Some(n) = Some(4_u8) && n.isqrt() > 1 {} }");
    project.edit("crates/x/Cargo.toml", "2021", "2024");
    assert_result(&project, 0, "on Codeforces (edition 2024): 1 case passed");

    project.set_link("x", "https://loj.ac/p/1");
    project.write(MAIN, "fn main() { std::thread::spawn(|| ()); }");
    assert_result(&project, 1, "starts a thread, and LibreOJ allows none");
    project.set_link("x", "https://atcoder.jp/1");
    script(&project, "clippy-driver", "exit 1");
    assert_result(
        &project,
        2,
        "was not checked: checking the file takes clippy: run `rustup component add clippy`",
    );
}

#[test]
fn a_key_adds_to_the_judge_s_comparison_and_its_sandbox_holds() {
    let project = solver_x("float-tolerance = 1e-6", r#"fn main() { print!("yes 0.5") }"#, &[]);
    project.case("x/a", "", "YES 0.5000001");
    project.set_link("x", "https://open.kattis.com/problems/a");
    assert_result(&project, 0, "on Kattis: 1 case passed");
    let main = r#"fn main() {
        std::hint::black_box(Vec::<u8>::with_capacity(64 << 20));
        print!("{}", std::env::var("ONLINE_JUDGE").unwrap_or_default())
    }"#;
    project.write(MAIN, main);
    project.case("x/a", "", "luogu");
    assert_result(&project, 1, if cfg!(target_os = "linux") { "on Kattis: MLE" } else { "WA" });
    project.set_link("x", "https://www.luogu.com.cn/problem/P1");
    assert_result(&project, 0, "on Luogu: 1 case passed");
}

#[test]
fn an_output_that_varies_and_a_line_that_debugs_are_named() {
    let main = r#"fn main() { for n in std::collections::HashSet::<u8>::from_iter(0..20) {
        print!("{}", dbg!(n)) } }"#;
    let project = solver_x("", main, &[]);
    project.case("x/a", "", "");
    assert_result(&project, 1, "WA on x/a, where the solver's output varies between runs");
    project.run("copy").expect(1, &["note: crates/x/src/main.rs:2: dbg! and eprintln! take time"]);
}
