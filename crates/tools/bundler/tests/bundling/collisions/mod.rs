//! Random workspaces whose names collide. Each bundle prints the same, or is refused.

mod generate;
mod model;
mod themes;

use crate::program::run;
use rayon::prelude::*;
use std::collections::BTreeMap;
use themes::{LIBRARIES, THEMES};

/// `BUNDLER_SEEDS` asks for a longer run.
const SEEDS: u64 = 100;

#[derive(Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Outcome {
    Same,
    /// By the bundler, for this cause.
    Refused(String),
    /// That includes a file that does not build, and a refusal of an ordinary workspace.
    Different,
    /// The model of names is simpler than rustc, which refuses a few of its workspaces.
    NoProgram,
}

fn outcome(seed: u64) -> Outcome {
    let theme = &THEMES[seed as usize % THEMES.len()];
    let program = generate::program(theme, seed);
    let Ok(expected) = program.run_unbundled() else { return Outcome::NoProgram };
    let text = program.bundle().map(|bundle| bundle.program.text);
    let text = text.map_err(|error| error.to_string());
    match text.clone().and_then(|text| run(&text, "--edition 2021")) {
        Ok(printed) if printed == expected => Outcome::Same,
        Err(refusal) if theme.is_exotic && text.is_err() => {
            let (place, cause) = refusal.split_once(": ").unwrap();
            assert!(place.contains(".rs:"), "{refusal}");
            Outcome::Refused(
                LIBRARIES.iter().fold(cause.into(), |cause, name| cause.replace(name, "NAME")),
            )
        }
        got => {
            eprintln!(
                "Seed {seed} should print {expected:?}, and gives {got:?}:\n{}",
                text.unwrap_or_default()
            );
            Outcome::Different
        }
    }
}

#[test]
#[ignore = "builds hundreds of crates: .ci/run runs it"]
fn a_bundle_is_never_another_program() {
    let seeds = std::env::var("BUNDLER_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    let mut counts = BTreeMap::new();
    for outcome in (0..seeds).into_par_iter().map(outcome).collect::<Vec<_>>() {
        *counts.entry(outcome).or_insert(0) += 1;
    }
    println!("{counts:?}");
    assert!(!counts.contains_key(&Outcome::Different), "{counts:?}");
    assert!(counts[&Outcome::Same] > seeds * 2 / 3, "{counts:?}");
}
