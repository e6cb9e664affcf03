//! `just new`, in a copy of the repository without its problems.

use crate::project::{Project, printed};
use cargo_metadata::Message;
use judge::Problem;
use std::fs;
use xtask::workspace::Workspace;

/// The parts share one build of io-fast.
#[test]
fn every_kind_of_new_problem_works() {
    let project = Project::for_new_problems();
    bad_names_change_nothing(&project);
    a_new_problem_passes_and_takes_contest_code(&project);
    an_interrupted_scaffold_is_finished_and_every_kind_works(&project);
}

fn a_new_problem_passes_and_takes_contest_code(project: &Project) {
    project.run("new scratch-sum").expect(0, &["crates/scratch-sum/src/main.rs"]);
    project.run("fixtures scratch-sum").expect(0, &["1 passed, 0 failed"]);
    let advice = ["write crates/scratch-sum/generate.py", "a seed and a size"];
    assert!(!project.path("crates/reference").exists());
    assert!(project.read("crates/scratch-sum/submit.rs").len() <= 19_000);
    project.skip_bundling("scratch-sum");
    project.run("stress scratch-sum").expect(2, &advice);
    printed(&mut project.cargo("metadata --locked --format-version=1")).expect(0, &[]);

    let main = "crates/scratch-sum/src/main.rs";
    let contest_code = "static mut N: i64 = 1;\n#[cfg(ONLINE_JUDGE)]\nconst dx: u8 = 0;\nfn solve";
    project.edit(main, "fn solve", contest_code);
    project.edit(main, "a.iter()", "unsafe { N.pow(3) } * a.iter()");
    project.run("new scratch-sum").expect(2, &["crates/scratch-sum already exists"]);
    let printed = project.run("run scratch-sum fixtures/scratch-sum/sample.in").expect(0, &[]);
    assert_eq!(printed, "3\n");
}

/// `judge`'s own tests cover the harness. This is the same through Cargo and insta's settings.
#[test]
#[ignore = "builds the harness in a second workspace: .ci/run runs it"]
fn a_new_problem_s_test_records_snapshots_and_holds_the_solver_to_them() {
    let project = Project::without_problems();
    project.run("new scratch_sum").expect(0, &[]);
    let test = || {
        let mut cargo = project.cargo("test --package scratch_sum --message-format=json");
        // A harness that an earlier run built would look for its settings in that run's folder.
        cargo.env("INSTA_WORKSPACE_ROOT", project.path(""));
        printed(cargo.env_remove("INSTA_UPDATE").env_remove("CI"))
    };
    let snapshot = || project.read("crates/scratch_sum/tests/snapshots/sample.snap");
    let messages = test().expect(0, &[]);
    let mut messages = Message::parse_stream(messages.as_bytes()).map(Result::unwrap);
    assert!(!messages.any(|message| matches!(message, Message::CompilerMessage(_))));
    assert!(snapshot().contains(r#"stdout: "3\n""#));
    project.case("scratch_sum/sample", "1 5", "5");
    test().expect(0, &[]);
    assert!(snapshot().contains(r#"stdout: "5\n""#));
    project.edit("crates/scratch_sum/src/main.rs", "Ok(())", "Ok(warn(1))");
    test().expect(101, &["accept it with `just snapshots`"]);
}

fn an_interrupted_scaffold_is_finished_and_every_kind_works(project: &Project) {
    for (name, flag, input, sound, faulty) in [
        ("c", "--checker", "1 -5", "sum::<i64>()", "sum::<i64>().abs()"),
        ("I_2", "--interactive", "9 6", "middle + 1", "middle + 2"),
    ] {
        let new = format!("new {name} {flag}");
        project.run(&new).expect(0, &[]);
        if name == "c" {
            fs::remove_file(project.path("crates/c/submit.rs")).unwrap();
            project.run(&new).expect(0, &[]);
        }
        project.run(&new).expect(2, &["already exists"]);
        project.run(&format!("judges {name} --judge Hydro")).expect(0, &["AC"]);
        project.skip_bundling(name);
        project.write(format!("crates/{name}/generate.py"), format!("print('{input}')"));
        project.edit(&format!("crates/{name}/src/main.rs"), sound, faulty);
        project
            .run(&format!("stress {name} --seed 1 --size 9 --seconds 60"))
            .expect(1, &["WA ", "rejects it"]);
    }
    // Cargo would warn of a binary whose name is not in kebab case.
    let packages = Workspace::load(&project.path("")).unwrap().packages;
    let targets = packages.iter().flat_map(|package| &package.targets);
    let binaries: Vec<_> = targets.filter(|it| it.is_bin()).map(|it| it.name.as_str()).collect();
    assert!(binaries.contains(&"i-2"), "{binaries:?}");
}

fn bad_names_change_nothing(project: &Project) {
    printed(&mut project.cargo("update --workspace --offline")).expect(0, &[]);
    let listing = || fs::read_dir(project.path("crates")).unwrap().count();
    let before = (listing(), project.read("Cargo.lock"));
    for name in ["1st", "a/b", "..", "fn", "test", "build", "Build"] {
        project.run(&format!("new {name}")).expect(2, &["cannot name a solver"]);
    }
    for name in ["io_fast", "fastrand"] {
        project.run(&format!("new {name}")).expect(2, &["already has or uses"]);
    }
    // A failure half way through is undone.
    project.run("new 1850A").expect(2, &["This would do: just new p1850a"]);
    let library = "crates/io-fast/src/lib.rs";
    let sound = project.read(library);
    project.write(library, "broken");
    project.run("new scratch-sum").expect(2, &["io-fast/src/lib.rs:1"]);
    project.write(library, sound);
    assert_eq!((listing(), project.read("Cargo.lock")), before);
    assert!(!project.path("fixtures/scratch-sum").exists());
}

#[test]
fn a_new_solver_can_start_from_another() {
    let project = Project::for_new_problems();
    project.library("mine", "", "pub const N: u8 = 1;");
    let dependencies = "mine = { path = '../mine' }\n[features]\nlocal = []";
    project.solver(
        "my-start",
        dependencies,
        "mod m; fn main() { print!(\"{}\", my_start::f() + m::N) }",
    );
    project.write("crates/my-start/src/lib.rs", "pub fn f() -> u8 { mine::N }");
    project.write("crates/my-start/src/m.rs", "pub const N: u8 = 2;");
    project.edit("crates/my-start/Cargo.toml", "2021", "2024");
    project.add_keys(
        "my-start",
        "judge-crates = ['itertools']\noverflow-checks = false\ntuned-io = true\npaste = 'short'\nchecker = 'none'",
    );
    project.case("my-start/a", "", "");
    project.run("new x --like start").expect(0, &["copy of my-start"]);
    let manifest = project.read("crates/x/Cargo.toml");
    for part in [
        "edition = '2024'",
        "judge-crates = ['itertools']",
        "local = []",
        "-ms = 1000",
        "paste = 'short'",
        "\ntuned-io = true",
        "\noverflow-checks = false",
    ] {
        assert!(manifest.contains(part) && !manifest.contains("\nchecker"), "{manifest}");
    }
    // Each key that is shown works where it stands, and so does one at the end.
    let shown = manifest.lines().filter(|line| line.starts_with("# ") && line.contains(" = "));
    assert_eq!(shown.clone().count(), 14);
    let parse = |text: &str| format!("{:?}", Problem::parse(text).unwrap());
    for line in shown {
        let edited = manifest.replace(line, &line[2..]);
        assert!(
            parse(&edited) != parse(&manifest) && parse(&edited).contains("unknown: {}"),
            "{line}"
        );
        assert_eq!(parse(&edited), parse(&format!("{manifest}{}", &line[2..])));
    }
    assert_eq!(project.path("fixtures/x").read_dir().unwrap().count(), 0);
    assert_eq!(project.run("run x").expect(0, &[]), "3");
}

#[test]
fn a_solver_that_exists_gains_a_checker_or_an_interactor_and_nothing_else() {
    let project = Project::for_new_problems();
    project.solver("x", "# A comment.", "mine");
    let manifest = "crates/x/Cargo.toml";
    let before = project.read(manifest);
    project.run("new x --checker").expect(0, &["Added crates/x/checker.rs"]);
    assert_eq!(project.read(manifest).replace("checker = \"checker.rs\"\n", ""), before);
    assert!(
        project.read(manifest) != before
            && project.read("crates/x/checker.rs").contains("fn check")
    );
    project.run("new x --checker").expect(2, &["already exists"]);

    project.write("crates/x/interactor.rs", "mine");
    project.add_keys("x", "input-file = 'a'");
    project.run("new x --interactive").expect(2, &["nothing was changed", "not in named files"]);
    project.edit(manifest, "input-file = 'a'\n", "");
    project.run("new x --interactive").expect(0, &["was already there"]);
    assert!(project.read(manifest).contains("interactor = \"interactor.rs\""));
    assert_eq!(
        ["interactor.rs", "src/main.rs"].map(|file| project.read(format!("crates/x/{file}"))),
        ["mine"; 2]
    );
}
