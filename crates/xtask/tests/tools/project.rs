//! A scratch workspace, and the tools run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use walkdir::WalkDir;

pub struct Project {
    folder: TempDir,
    target: PathBuf,
}

/// The exit status, and stdout followed by stderr.
pub struct Printed(pub i32, pub String);

impl Printed {
    #[track_caller]
    pub fn expect(self, status: i32, parts: &[&str]) -> String {
        assert_eq!(self.0, status, "{}", self.1);
        for part in parts {
            assert!(self.1.contains(part), "no {part:?} in:\n{}", self.1);
        }
        self.1
    }
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

impl Project {
    pub fn empty() -> Self {
        let folder = TempDir::with_prefix("a project ").unwrap();
        let project = Project { target: folder.path().join("target"), folder };
        project.write("Cargo.toml", fs::read(repository().join("Cargo.toml")).unwrap());
        project
    }

    /// A copy of this repository. Its build folder is kept, to spare the next run.
    pub fn copy_of_repository() -> Self {
        let mut project = Project::empty();
        project.target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("copy");
        let root = repository();
        for part in ["Cargo.toml", "Cargo.lock", "README.md", ".rustfmt.toml", "crates"] {
            let entries = WalkDir::new(root.join(part)).into_iter().map(Result::unwrap);
            for file in entries.filter(|entry| entry.file_type().is_file()) {
                let bytes = fs::read(file.path()).unwrap();
                project.write(file.path().strip_prefix(&root).unwrap(), bytes);
            }
        }
        project
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn library(&self, name: &str, manifest_end: &str, source: &str) {
        self.package(name, manifest_end);
        self.write(format!("crates/{name}/src/lib.rs"), source);
    }

    pub fn solver(&self, name: &str, manifest_end: &str, source: &str) {
        let judge = "[package.metadata.judge]\ntitle = 'A title'\nlink = 'https://example.com/a'\n\
                     time-limit-ms = 1500\nmemory-limit-mib = 32\noutput-limit-mib = 16";
        self.package(name, &format!("{manifest_end}\n{judge}"));
        self.write(format!("crates/{name}/src/main.rs"), source);
    }

    fn package(&self, name: &str, end: &str) {
        let start = format!("[package]\nname = '{name}'\nedition = '2021'\n[dependencies]");
        self.write(format!("crates/{name}/Cargo.toml"), format!("{start}\n{end}\n"));
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.folder.path());
        command.env("CARGO_TARGET_DIR", &self.target);
        command
    }

    pub fn tool(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"), arguments)
    }

    pub fn run(&self, arguments: &str) -> Printed {
        printed(&mut self.tool(arguments))
    }
}

pub fn printed(command: &mut Command) -> Printed {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Printed(output.status.code().unwrap(), text)
}
