//! The programs in `tests/programs`, each written to trip a bundler.
//!
//! The last line of a `main.rs` says what it prints. Each file beside it is a library that it
//! depends on. Whatever is called `unused` must be dropped.

use crate::program::{Program, run};
use rayon::prelude::*;
use std::fs;
use std::path::Path;

struct Example {
    program: Program,
    prints: String,
}

/// A program that uses io-fast comes twice, without and with the feature `simd`.
fn examples_in(folder: &Path) -> Vec<Example> {
    let main = fs::read_to_string(folder.join("main.rs")).unwrap();
    let literal = main.rsplit_once("// Prints ").unwrap().1;
    let prints = syn::parse_str::<syn::LitStr>(literal).unwrap().value();
    let mut program = Program::new(&main);
    for path in folder.read_dir().unwrap().map(|file| file.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != "main" {
            program = program.library("main", name, &fs::read_to_string(&path).unwrap());
        }
    }
    if !main.contains("io_fast") {
        return vec![Example { program, prints }];
    }
    let over = |features: &[&str]| {
        let mut program = Program::new(&main).library("main", "io_fast", "");
        let io = program.named("io_fast");
        io.root = format!("{}/../../io-fast/src/lib.rs", env!("CARGO_MANIFEST_DIR")).into();
        io.features = features.iter().map(|name| name.to_string()).collect();
        io.is_io = true;
        Example { program, prints: prints.clone() }
    };
    vec![over(&[]), over(&["simd"])]
}

fn examples() -> Vec<Example> {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").read_dir().unwrap();
    folders.flat_map(|folder| examples_in(&folder.unwrap().path())).collect()
}

#[test]
fn each_bundle_prints_the_same_in_the_oldest_edition() {
    examples().par_iter().for_each(|Example { program, prints }| {
        let text = program.assert_prints(prints, &[2015]);
        let code = text.replace("allow(unused", "").replace("unused_must_use", "");
        assert!(!code.to_lowercase().contains("unused"), "{text}");
    });
}

#[test]
#[ignore = "builds in more editions: .ci/run runs it"]
fn each_program_prints_the_same_unbundled_and_in_later_editions() {
    examples().par_iter().for_each(|Example { program, prints }| {
        assert_eq!(program.printed_unbundled(), *prints);
        let text = program.assert_prints(prints, &[2018]);
        // 2024 would ask the library for `unsafe(no_mangle)`.
        let newest = if text.contains("no_mangle") { 2021 } else { 2024 };
        let printed = run(&text, &format!("--edition {newest} --cfg ONLINE_JUDGE"));
        assert_eq!(printed.as_deref(), Ok(prints.as_str()), "{text}");
    });
}
