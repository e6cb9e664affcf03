//! `just listen`, over real sockets on loopback.

use crate::project::{Project, printed};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Lines, PipeReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;

const JSON: &str = "Host: localhost:1\r\nContent-Type: application/json; charset=utf-8";

struct Listener {
    project: Project,
    process: Child,
    said: Lines<BufReader<PipeReader>>,
    port: u16,
}

impl Listener {
    fn start() -> Self {
        Listener::in_project(Project::for_new_problems(), "listen --port 0")
    }

    /// It reads the port from the listener's own first line, so it talks to no other.
    fn in_project(project: Project, arguments: &str) -> Self {
        let (said, output) = std::io::pipe().unwrap();
        let process =
            project.tool(arguments).stdout(output.try_clone().unwrap()).stderr(output).spawn();
        let mut listener = Listener {
            project,
            process: process.unwrap(),
            said: BufReader::new(said).lines(),
            port: 0,
        };
        let line = listener.wait_for("localhost:");
        listener.port = line.split([':', '.']).nth(1).unwrap().parse().unwrap();
        listener
    }

    /// The next line that has `part`.
    fn wait_for(&mut self, part: &str) -> String {
        let lines = self.said.by_ref().map(Result::unwrap);
        let mut lines = lines.inspect(|line| {
            assert!(!line.contains(['\x1b', '\u{202e}']) && !line.contains("not added"), "{line}")
        });
        lines.find(|line| line.contains(part)).unwrap()
    }

    /// The status that `request` gets.
    fn send(&self, host: &str, request: &str) -> u16 {
        let mut stream = TcpStream::connect((host, self.port)).unwrap();
        let mut reply = String::new();
        stream
            .write_all(request.as_bytes())
            .and_then(|()| stream.read_to_string(&mut reply))
            .unwrap();
        reply.split(' ').nth(1).unwrap().parse().unwrap()
    }

    /// Sends `problem`, and returns the line that reports it.
    fn add(&mut self, problem: Value) -> String {
        assert_eq!(self.send("127.0.0.1", &post(JSON, &problem.to_string())), 200);
        self.wait_for("/src/main.rs")
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn post(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn problem(name: &str, url: &str) -> Value {
    let tests = json!([{ "input": "2\n3 4\n", "output": "7\n" }, { "input": "0", "output": "0" }]);
    json!({ "name": name, "url": url, "timeLimit": 2500, "memoryLimit": 64, "tests": tests })
}

#[test]
fn a_burst_all_arrives_and_nothing_is_overwritten() {
    let mut listener = Listener::start();
    let host = if TcpListener::bind("[::1]:0").is_ok() { "::1" } else { "127.0.0.1" };
    std::thread::scope(|scope| {
        for index in 'A'..='O' {
            let body =
                problem("Same", &format!("https://codeforces.com/contest/9/problem/{index}"));
            let request = post(&format!("{JSON}\r\nOrigin: moz-extension://x"), &body.to_string());
            let listener = &listener;
            scope.spawn(move || assert_eq!(listener.send(host, &request), 200));
        }
    });
    let mut lines: Vec<_> = (0..15).map(|_| listener.wait_for("main.rs")).collect();
    lines.sort();
    assert!(
        lines
            .into_iter()
            .eq(('a'..='o').map(|index| format!("Same: crates/cf-9{index}/src/main.rs")))
    );
    assert!(!listener.project.path("crates/cf-9a/submit.rs").exists());
    listener.project.skip_bundling("cf-9o");
    listener.project.run("fixtures cf-9o").expect(0, &["cf-9o/sample-2", "2 passed"]);
    assert!(
        listener
            .project
            .read("crates/cf-9o/Cargo.toml")
            .contains("-ms = 2500\nmemory-limit-mib = 64\n")
    );

    listener.project.write("crates/cf-9a/src/main.rs", "mine");
    let again =
        listener.add(problem("Other", "https://codeforces.com/problemset/problem/9/A?locale=ru"));
    assert!(
        again.contains("already there")
            && listener.project.read("crates/cf-9a/src/main.rs") == "mine"
    );
    let titles = [
        ("A. Арбуз", "https://oj.example/1", "oj-example-a"),
        ("A", "https://oj.example/2", "oj-example-a-2"),
        ("a", "https://oj.example/2", "oj-example-a-3"),
        ("Test", "", "test-2"),
        ("树", "", "problem"),
        ("Fastrand", "", "fastrand-2"),
        ("Example", "", "problem-example"),
    ];
    for (title, url, name) in titles {
        assert_eq!(
            listener.add(problem(title, url)),
            format!("{title}: crates/{name}/src/main.rs")
        );
    }
}

#[test]
fn what_arrives_stays_text() {
    let mut listener = Listener::start();
    let text = "../x\"\n[lib]\r*/ \\ ''' {{}} name keys \x1b[2J\u{202e}";
    let mut sent = problem(text, text);
    sent["input"] = json!({ "type": "file", "fileName": "a\"{{}}.in" });
    assert!(listener.add(sent.clone()).ends_with(" crates/x-lib-name-keys-2j/src/main.rs"));
    assert!(listener.add(sent).contains("already there"));
    listener.project.write("crates/x-lib-name-keys-2j/submit.rs", "");
    listener.project.run("fixtures").expect(0, &["2 passed", "refreshed"]);
    let manifest: toml_edit::DocumentMut =
        listener.project.read("crates/x-lib-name-keys-2j/Cargo.toml").parse().unwrap();
    assert!(!listener.project.read("crates/x-lib-name-keys-2j/Cargo.toml").contains('\u{202e}'));
    let title = manifest["package"]["metadata"]["judge"]["title"].as_str().unwrap();
    assert!(
        title.starts_with("../x\" [lib] */ \\ ''' {{}} name keys") && !manifest.contains_key("lib")
    );

    let mut sent = problem("Talk", "");
    sent["interactive"] = true.into();
    listener.add(sent);
    listener.wait_for("fill in crates/talk/interactor.rs");
    listener.wait_for("transcripts");
    listener.project.skip_bundling("talk");
    listener.project.run("fixtures talk").expect(1, &["no cases"]);
    listener
        .add(json!({ "name": "Bare", "url": "", "input": { "type": "regex", "pattern": ".*" } }));
    listener.wait_for("no samples");
}

#[test]
fn bad_requests_are_refused_and_it_keeps_listening() {
    let mut listener = Listener::start();
    let body = &problem("Sound", "").to_string();
    let mut escape = problem("Escape", "");
    escape["output"] = json!({ "type": "file", "fileName": "../x" });
    let mut steers = problem("Steers", "");
    steers["input"] = json!({ "type": "file", "fileName": "a\u{202e}.in" });
    let _idle = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    let requests = [
        (post(JSON, body).replace("POST", "OPTIONS"), 405),
        (post(&JSON.replace("localhost", "localhost.example.com"), body), 403),
        (post(&format!("{JSON}\r\nHost: example.com"), body), 403),
        (post("Content-Type: application/json", body), 403),
        (post(&format!("{JSON}\r\nOrigin: http://localhost"), body), 403),
        (post(&format!("{JSON}\r\nOrigin: null"), body), 403),
        (post(&JSON.replace("application/json", "text/plain"), body), 415),
        (post(JSON, "{\"name\": 1}"), 400),
        (post(JSON, &escape.to_string()), 400),
        (post(JSON, &steers.to_string()), 400),
        ("\x1b\0\r\n\r\n".into(), 400),
        (format!("POST / HTTP/1.1\r\n{JSON}\r\n\r\n"), 411),
        (format!("POST / HTTP/1.1\r\n{JSON}\r\nContent-Length: 33554433\r\n\r\n"), 413),
        (format!("POST /{}", "x".repeat(100_000)), 431),
        (format!("POST / HTTP/1.1\r\n{JSON}\r\nContent-Length: 9\r\n\r\n{{"), 408),
    ];
    for (request, status) in requests {
        assert_eq!(listener.send("127.0.0.1", &request), status, "{request:.200}");
    }
    assert_eq!(listener.add(problem("First", "")), "First: crates/first/src/main.rs");
    assert_eq!(listener.project.path("fixtures").read_dir().unwrap().count(), 1);
    let taken = format!("listen --port {}", listener.port);
    printed(&mut listener.project.tool(&taken)).expect(2, &["cannot listen on"]);
}

#[test]
fn each_problem_can_start_from_a_solver() {
    let project = Project::for_new_problems();
    project.solver("start", "", "fn main() { /* mine */ }");
    let mut listener = Listener::in_project(project, "listen --port 0 --like start");
    let mut sent = problem("Tight", "");
    sent["memoryLimit"] = 2.into();
    listener.add(sent);
    listener.wait_for("an empty Rust program needs about 2 MiB");
    assert_eq!(listener.project.read("crates/tight/src/main.rs"), "fn main() { /* mine */ }");
    assert_eq!(listener.project.read("fixtures/tight/sample-1.out"), "7\n");
}

#[test]
fn a_key_names_the_judge_where_the_link_s_host_does_not() {
    let mut listener = Listener::start();
    for (url, group, name, judge) in [
        ("https://icpc.example/1", "DOMjudge", "sum", Some("DOMjudge")),
        ("https://www.luogu.com.cn/problem/CF9A", "Luogu", "luogu-cf9a", Some("Codeforces")),
        ("https://codeforces.com/contest/9/problem/A", "Codeforces - Round 9", "cf-9a", None),
    ] {
        let mut sent = problem("Sum", url);
        sent["group"] = group.into();
        listener.add(sent);
        let problem = judge::Problem::load(&listener.project.path("crates").join(name)).unwrap();
        assert_eq!(problem.judge.as_deref(), judge);
    }
}

#[test]
fn a_problem_gets_the_only_edition_of_its_judge_and_is_not_yet_the_one_that_was_edited() {
    let mut listener = Listener::start();
    listener.add(problem("A", "https://atcoder.jp/contests/abc1/tasks/abc1_a"));
    let main = "fn main() { if let Some(n) = Some(1) && n > 0 { print!(\"mine\") } }";
    listener.project.write("crates/abc1-a/src/main.rs", main);
    let long_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(60);
    let test = std::fs::File::open(listener.project.path("crates/abc1-a/tests/fixtures.rs"));
    test.unwrap().set_modified(long_ago).unwrap();
    listener.add(problem("B", "https://codeforces.com/contest/9/problem/B"));
    assert!(listener.project.read("crates/cf-9b/Cargo.toml").contains("edition.workspace"));
    listener.project.run("stress").expect(2, &["abc1-a was edited last"]);
    assert_eq!(listener.project.run("run abc1-a").expect(0, &[]), "mine");
}

#[test]
fn names_come_from_telling_addresses_or_else_from_titles() {
    let cases = [
        ("https://codeforces.com/contest/1850/problem/A?locale=ru", "cf-1850a"),
        ("https://m1.codeforces.com/problemset/problem/1850/F2#x", "cf-1850f2"),
        ("https://codeforc.es/contest/1850/problem/B", "cf-1850b"),
        ("https://codeforces.com/group/Ab/contest/5/problem/01", "cf-5-01"),
        ("https://atcoder.jp/contests/abc300/tasks/abc300_c?lang=en", "abc300-c"),
        ("https://atcoder.jp/contests/x/tasks/1202Contest_a", "p1202contest-a"),
        ("https://www.luogu.com.cn/problem/P1001?contestId=3", "luogu-p1001"),
        ("https://cses.fi/problemset/task/1068/", "cses-1068"),
        ("https://open.kattis.com/contests/x/problems/hello", "kattis-hello"),
        ("http://usaco.org/index.php?page=viewproblem2&cpid=7", "usaco-7"),
        ("https://notcodeforces.com/contest/1/problem/A", "b-two-sums"),
        ("https://codeforces.com/contest/1850", "b-two-sums"),
        ("", "b-two-sums"),
    ];
    for (link, expected) in cases {
        assert_eq!(xtask::commands::listen::address::name(link, "B. Two 两 Sums!"), expected);
    }
}
