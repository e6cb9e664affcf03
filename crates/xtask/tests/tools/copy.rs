//! `just copy`, with shell scripts in the place of the clipboards' programs.

use crate::project::{Project, printed};
use crate::solver_x::script;

#[test]
fn only_a_fresh_file_reaches_the_first_clipboard_that_works() {
    let project = Project::empty();
    let main = "crates/x/src/main.rs";
    project.solver("x", "", "fn main() { /* 字 */ }");
    for program in ["pbcopy", "wl-copy", "xclip", "clip.exe"] {
        script(&project, program, "exit 1");
    }
    let path = format!("{}:{}", project.path("crates/x").display(), std::env::var("PATH").unwrap());
    let copy = |arguments| printed(project.tool(arguments).env("PATH", &path));
    copy("copy x").expect(2, &["there is no clipboard", "/crates/x/submit.rs"]);

    script(&project, "clip.exe", "iconv -f utf-16le -t utf-8 > clipboard");
    copy("copy x").expect(0, &["Copied crates/x/submit.rs ("]);
    assert_eq!(project.read("clipboard"), project.read("crates/x/submit.rs"));
    script(&project, "xclip", "[ \"$2\" = clipboard ] && cat > clipboard");
    script(&project, "clip.exe", "exit 1");
    project.edit(main, "字", "new");
    copy("copy x").expect(0, &[]);
    let copied = project.read("clipboard");
    assert!(copied.contains("/* new */"));

    copy("copy x --short").expect(2, &["there is no crates/x/short.rs"]);
    for (source, cause) in
        [("fn main() { oops }", "did not build"), ("fn main() { env!(\"PATH\"); }", "env! needs")]
    {
        project.write(main, source);
        copy("copy x").expect(2, &["nothing was copied", cause]);
        assert_eq!(project.read("clipboard"), copied);
    }
    project.write("crates/x/short.rs", "// mine");
    copy("copy x --short").expect(0, &[]);
    assert_eq!(project.read("clipboard"), "// mine");
}
