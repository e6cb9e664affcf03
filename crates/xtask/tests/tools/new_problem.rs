//! `just new` and `just stress`, in one copy of the repository.

use crate::project::{Project, printed};
use std::fs;

#[test]
fn from_a_new_problem_to_a_saved_counterexample() {
    let project = Project::copy_of_repository();
    bad_names_change_nothing(&project);

    project.run("new scratch-sum").expect(0, &["crates/scratch-sum/src/main.rs"]);
    project.run("fixtures scratch-sum").expect(0, &["1 passed, 0 failed"]);
    project.run("stress scratch-sum --seconds 1 --seed 7").expect(0, &["agreed", "seed 7"]);
    printed(&mut project.command("cargo", "metadata --locked --format-version=1")).expect(0, &[]);

    // The sample is now of another problem than the reference solves.
    project.write("fixtures/scratch-sum/sample.out", "-8");
    project.run("stress scratch-sum").expect(2, &["fill in crates/reference/src/bin/scratch-sum-"]);
    project.write("fixtures/scratch-sum/sample.out", "3");

    // An off-by-one that needs four numbers to show.
    let main = "crates/scratch-sum/src/main.rs";
    let sound = project.read(main);
    let faulty = sound.replace(".iter()", ".iter().take(count - usize::from(count > 3))");
    project.write(main, &faulty);
    project.run("new scratch-sum").expect(2, &["crates/scratch-sum already exists"]);
    assert_eq!(project.read(main), faulty);
    let repeat = "just stress scratch-sum --seed 7 --seconds 60";
    let report = project.run(&repeat["just ".len()..]).expect(1, &["WA ", repeat]);
    let saved = report.split_once("saved as ").unwrap().1.lines().next().unwrap();
    let numbers: Vec<i64> = project.read(saved).split_whitespace().flat_map(str::parse).collect();
    assert!((5..=6).contains(&numbers.len()), "{report}");
    let sum: i64 = numbers[1..].iter().sum();
    assert_eq!(project.read(saved.replace(".in", ".out")), format!("{sum}\n"));
    project.run("fixtures scratch-sum").expect(1, &["1 passed, 1 failed"]);
    project.write(main, sound);
    project.run("fixtures scratch-sum").expect(0, &["2 passed, 0 failed"]);

    // And one in a real solver, which shows only on a run of 128 pixels.
    let encoder = "crates/pixel-segments/src/lib.rs";
    let faulty = project.read(encoder).replace("if length > LONGEST", "if length > LONGEST + 1");
    project.write(encoder, faulty);
    let report = project.run("stress pixel-segments --seed 1 --seconds 60").expect(1, &[]);
    let saved = report.split_once("saved as ").unwrap().1.lines().next().unwrap();
    assert!(project.read(saved).split_whitespace().count() < 30, "{report}");
}

fn bad_names_change_nothing(project: &Project) {
    let listing = || fs::read_dir(project.path("crates")).unwrap().count();
    let before = (listing(), project.read("Cargo.lock"));
    for name in ["1st", "a/b", "..", "fn", "test", "build", "x-reference"] {
        project.run(&format!("new {name}")).expect(2, &["cannot name a solver"]);
    }
    for name in ["io_fast", "rug"] {
        project.run(&format!("new {name}")).expect(2, &["already has or uses"]);
    }
    // A failure half way through is undone.
    let library = "crates/io-fast/src/lib.rs";
    let sound = project.read(library);
    project.write(library, "broken");
    project.run("new scratch-sum").expect(2, &["did not build"]);
    project.write(library, sound);
    assert_eq!((listing(), project.read("Cargo.lock")), before);
    assert!(!project.path("fixtures/scratch-sum").exists());
}
