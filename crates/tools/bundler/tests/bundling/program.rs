//! A solver and its libraries, as text.

use bundler::{Bundle, Crate, Dependency};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const EDITIONS: [u32; 4] = [2015, 2018, 2021, 2024];

pub struct Program {
    /// The solver, called `main`, and then each library before those that it uses.
    pub crates: Vec<Crate>,
    files: BTreeMap<PathBuf, String>,
}

impl Program {
    pub fn new(main: &str) -> Self {
        Program { crates: Vec::new(), files: BTreeMap::new() }.with_crate("main", main)
    }

    /// A solver that depends on one library, `lib`.
    pub fn over(library: &str, main: &str) -> Self {
        Program::new(main).library("main", "lib", library)
    }

    /// Adds a library that `user` depends on.
    pub fn library(self, user: &str, name: &str, text: &str) -> Self {
        self.with_crate(name, text).dependency(user, name, Dependency::Bundled(name.into()))
    }

    pub fn dependency(mut self, user: &str, name: &str, dependency: Dependency) -> Self {
        self.named(user).dependencies.insert(name.into(), dependency);
        self
    }

    pub fn feature(mut self, user: &str, name: &str) -> Self {
        self.named(user).features.insert(name.into());
        self
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.into(), text.into());
        self
    }

    pub fn named(&mut self, name: &str) -> &mut Crate {
        self.crates.iter_mut().find(|member| member.name == name).unwrap()
    }

    pub fn with_crate(mut self, name: &str, text: &str) -> Self {
        let root = format!("{name}/root.rs");
        self.crates.push(Crate { name: name.into(), root: (&root).into(), ..Crate::default() });
        self.file(&root, text)
    }

    /// No file fits in 0 bytes, so the libraries lose their comments.
    pub fn bundle(&self) -> anyhow::Result<Bundle> {
        self.bundle_within(0)
    }

    pub fn bundle_within(&self, most_bytes: usize) -> anyhow::Result<Bundle> {
        bundler::bundle(&self.crates[0], &self.crates[1..], most_bytes, &mut |path| self.read(path))
    }

    /// Only a file with an absolute path is read from the disk.
    fn read(&self, path: &Path) -> std::io::Result<String> {
        match self.files.get(path) {
            Some(text) => Ok(text.clone()),
            None if path.is_absolute() => std::fs::read_to_string(path),
            None => Err(std::io::ErrorKind::NotFound.into()),
        }
    }

    /// The file that would be submitted.
    #[track_caller]
    pub fn text(&self) -> String {
        self.bundle().unwrap().program.text
    }

    #[track_caller]
    pub fn assert_refused(&self, part: &str) {
        let refusal = format!("{:#}", self.bundle().map(|bundle| bundle.program.text).unwrap_err());
        assert!(refusal.contains(part), "no {part:?} in {refusal}");
    }

    /// Builds the bundle in each of `editions`, and runs it. Returns its text.
    #[track_caller]
    pub fn assert_prints(&self, expected: &str, editions: &[u32]) -> String {
        let text = self.text();
        for edition in editions {
            let printed = run(&text, &format!("--edition {edition}"));
            assert_eq!(printed.as_deref(), Ok(expected), "edition {edition}:\n{text}");
        }
        text
    }

    /// What it prints when each crate is built apart, as Cargo would.
    pub fn printed_unbundled(&self) -> String {
        self.run_unbundled().unwrap()
    }

    /// The same, or else why a crate does not build.
    pub fn run_unbundled(&self) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in &self.files {
            std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(path), text).unwrap();
        }
        for member in self.crates.iter().rev() {
            let kind = if member.name == "main" { "bin -o program" } else { "lib" };
            let edition = if member.is_edition_2015 { 2015 } else { 2021 };
            let mut flags = format!(
                "--edition {edition} --crate-type {kind} --crate-name {} -L . -D ambiguous_glob_imports",
                member.name
            );
            for (name, dependency) in &member.dependencies {
                if let Dependency::Bundled(library) = dependency {
                    flags += &format!(" --extern {name}=lib{library}.rlib");
                }
            }
            flags.extend(member.features.iter().map(|name| format!(" --cfg feature={name:?}")));
            rustc(folder.path(), &member.root, &flags)?;
        }
        Ok(output_of(&folder.path().join("program")))
    }
}

/// What `text` prints, or else why it does not build with `flags`.
pub fn run(text: &str, flags: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bundle.rs"), text).unwrap();
    rustc(folder.path(), "bundle.rs".as_ref(), flags)?;
    Ok(output_of(&folder.path().join("bundle")))
}

fn rustc(folder: &Path, source: &Path, flags: &str) -> Result<(), String> {
    let mut command = Command::new("rustc");
    let output = command.current_dir(folder).arg(source).args(flags.split(' ')).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn output_of(program: &Path) -> String {
    String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
}
