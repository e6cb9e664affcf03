//! `just copy`, with shell scripts in the place of the clipboards' programs.

use crate::project::{Printed, Project, printed};
use crate::solver_x::script;

const MAIN: &str = "crates/x/src/main.rs";

fn with_clipboards(project: &Project, arguments: &str) -> Printed {
    let path = format!("{}:{}", project.path("crates/x").display(), std::env::var("PATH").unwrap());
    printed(project.tool(arguments).env("PATH", &path))
}

/// The line that says what was copied.
fn copy(project: &Project, arguments: &str) -> String {
    script(project, "pbcopy", "cat > clipboard");
    let printed = with_clipboards(project, arguments).expect(0, &[]);
    printed.lines().find(|line| line.starts_with("Copied ")).unwrap().into()
}

fn set_link(project: &Project, link: &str) {
    let manifest = project.read("crates/x/Cargo.toml");
    let old = manifest.lines().find(|line| line.starts_with("link")).unwrap();
    project.edit("crates/x/Cargo.toml", old, &format!("link = '{link}'"));
}

#[test]
fn only_a_fresh_file_reaches_the_first_clipboard_that_works() {
    let project = Project::empty();
    project.solver("x", "", "fn main() { /* 字 */ }");
    for program in ["pbcopy", "wl-copy", "xclip", "clip.exe"] {
        script(&project, program, "exit 1");
    }
    let copy = |arguments| with_clipboards(&project, arguments);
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

    copy("copy x --short").expect(2, &["there is no crates/x/short.rs"]);
    for (source, cause) in
        [("fn main() { oops }", "did not build"), ("fn main() { env!(\"PATH\"); }", "env! needs")]
    {
        project.write(MAIN, source);
        copy("copy x").expect(2, &["nothing was copied", cause]);
        assert_eq!(project.read("clipboard"), copied);
    }
    project.write("crates/x/short.rs", "// mine");
    copy("copy x --short").expect(0, &[]);
    assert_eq!(project.read("clipboard"), "// mine");
}

#[test]
fn a_failing_case_is_named_each_time_until_it_passes() {
    let project = Project::empty();
    project.solver("x", "", "fn main() { print!(\"1\") }");
    project.case("x/good", "", "1");
    project.case("x/sample", "long", "2");
    for _ in 0..2 {
        assert!(copy(&project, "copy x").ends_with(". But it fails sample (WA)"));
    }
    project.case("x/sample", "long", "1");
    assert!(!copy(&project, "copy x").contains("fails"));
    project.write(MAIN, "fn main() { loop { std::thread::park() } }");
    assert!(copy(&project, "copy x").contains("But it did not finish good"));
}

#[test]
fn the_link_picks_the_edition_that_the_file_must_build_in() {
    let project = Project::empty();
    let main = "static mut A: [i32; 2] = [2, 1];\nfn main() { unsafe { A.sort() } u8::try_from(1_u32).unwrap(); }";
    project.solver("x", "", main);
    for link in ["https://www.luogu.com.cn/problem/P1", "https://nothydro.ac/hydro.ac"] {
        set_link(&project, link);
        assert!(copy(&project, "copy x").ends_with(" bytes)"));
    }
    set_link(&project, "https://hydro.ac/p/1");
    let line = copy(&project, "copy x");
    assert!(
        line.contains("But it would not build on Hydro (edition 2015): submit.rs:5:"),
        "{line}"
    );
    assert!(line.contains("try_from") && project.read("clipboard").contains(main), "{line}");

    set_link(&project, "https://codeforces.com/contest/1/problem/A");
    project.write(MAIN, "fn main() { #[cfg(ONLINE_JUDGE)] oops(); }");
    assert!(copy(&project, "copy x").contains("would not build on Codeforces"));
}

#[test]
fn the_file_that_fits_the_problem_s_judge_is_copied() {
    let project = Project::with_io_fast();
    project.under_run(
        "x",
        &format!("output.line(input.read::<u8>(\"n\")?); // {}", "x".repeat(25_000)),
    );
    set_link(&project, "https://www.luogu.com.cn/problem/P1");
    let line = copy(&project, "copy x");
    assert!(line.ends_with(" bytes), as submit.rs is too long for Luogu (50000)"), "{line}");
    assert_eq!(project.read("clipboard"), project.read("crates/x/short.rs"));

    set_link(&project, "https://codeforces.com/contest/1/problem/A");
    assert!(copy(&project, "copy x").ends_with(" bytes)"));
    assert_eq!(project.read("clipboard"), project.read("crates/x/submit.rs"));
    project.run("bundle x").never("Luogu").expect(0, &[]);

    // A line above the heading is an edit like any other.
    project.write(
        "crates/x/short.rs",
        format!("// Author: me\n{}", project.read("crates/x/short.rs")),
    );
    project.edit(MAIN, "u8", "u16");
    with_clipboards(&project, "copy x --short")
        .expect(0, &["short.rs was edited: its text is kept in"]);
    assert!(project.read("clipboard").contains("input.read::<u16>"));
}
