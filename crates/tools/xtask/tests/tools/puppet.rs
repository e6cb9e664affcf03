//! A solver that misbehaves as its input tells it to.

use crate::project::{Project, verdict};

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

pub fn puppet(cases: &[(&str, &str, &str)]) -> Project {
    let project = Project::empty();
    project.solver("puppet", "", PUPPET);
    project.skip_bundling("puppet");
    for (name, input, answer) in cases {
        project.case(&format!("puppet/{name}"), input, answer);
    }
    project
}

pub fn row<'a>(report: &'a str, name: &str) -> &'a str {
    verdict(report, &format!("puppet/{name}"))
}
