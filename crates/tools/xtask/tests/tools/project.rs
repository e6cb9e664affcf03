//! A scratch workspace, and the tools run in it.

use cargo_metadata::Artifact;
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use walkdir::WalkDir;

pub struct Project {
    folder: PathBuf,
    /// Removes the folder at the end, unless it is kept.
    _temporary: Option<TempDir>,
    pub target: PathBuf,
}

/// How a command ended. Its stderr may hold anything that Cargo has to say, so it can be searched
/// for our own words, and never read whole.
pub struct Printed {
    status: i32,
    pub stdout: String,
    stderr: String,
}

impl Printed {
    /// Checks the status, and that each of `parts` is on either stream. Returns stdout.
    #[track_caller]
    pub fn expect(self, status: i32, parts: &[&str]) -> String {
        let both = self.both();
        assert_eq!(self.status, status, "{both}");
        for part in parts {
            assert!(both.contains(part), "no {part:?} in:\n{both}");
        }
        self.stdout
    }

    /// Checks how often `part` is on stdout, where Cargo has no say.
    #[track_caller]
    pub fn times(self, count: usize, part: &str) -> Self {
        assert_eq!(self.stdout.matches(part).count(), count, "{part:?} in:\n{}", self.both());
        self
    }

    /// Checks how many lines of stderr have `sentence`, which only our own tools could say.
    #[track_caller]
    pub fn warns(self, count: usize, sentence: &str) -> Self {
        assert_eq!(self.stderr.matches(sentence).count(), count, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never(self, part: &str) -> Self {
        self.times(0, part)
    }

    fn both(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap().into()
}

/// The Cargo that the tools call. `.ci/run` names one that adds a warning to each call.
pub fn cargo() -> String {
    std::env::var("CARGO_UNDER_TEST").unwrap_or(env!("CARGO").into())
}

impl Project {
    pub fn empty() -> Self {
        let folder = TempDir::with_prefix("a project ").unwrap();
        Project::at(folder.path().into(), folder.path().join("target"), Some(folder))
    }

    /// With io-fast, and no more. Each test always gets the same two folders, and its build
    /// folder is kept, which spares the next run most of its compiling.
    pub fn with_io_fast() -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        let _ = fs::remove_dir_all(home.join("a project"));
        let project = Project::at(home.join("a project"), home.join("target"), None);
        project.copy(&["Cargo.lock", "README.md", ".config", "crates/io-fast"]);
        project
    }

    /// With all that a new problem depends on. Nothing builds its tests, so `judge` is a stub,
    /// which spares each call of Cargo a hundred packages.
    pub fn for_new_problems() -> Self {
        let project = Project::with_io_fast();
        project.library("judge", "", "");
        project
    }

    /// What is left for a user who deletes all our problems.
    pub fn without_problems() -> Self {
        let project = Project::with_io_fast();
        project.copy(&["Cargo.toml", "crates/reference", "crates/tools"]);
        project
    }

    fn at(folder: PathBuf, target: PathBuf, temporary: Option<TempDir>) -> Self {
        let project = Project { folder, _temporary: temporary, target };
        // It has none of the tools, though a test may put a stub for one in `crates`.
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        let mut manifest: toml_edit::DocumentMut =
            manifest.replace("crates/tools/", "crates/").parse().unwrap();
        manifest["workspace"]["members"] =
            toml_edit::value(toml_edit::Array::from_iter(["crates/*"]));
        manifest["workspace"]["exclude"] = toml_edit::Item::None;
        project.write("Cargo.toml", manifest.to_string());
        project
    }

    /// Claims the `submit.rs` of `solver`, so that no time goes into refreshing it.
    pub fn skip_bundling(&self, solver: &str) {
        self.write(format!("crates/{solver}/submit.rs"), "");
    }

    /// Modification times are kept, so that Cargo need not build again what it has built before.
    fn copy(&self, parts: &[&str]) {
        let root = repository();
        let entries =
            parts.iter().flat_map(|part| WalkDir::new(root.join(part))).map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let path = file.path().strip_prefix(&root).unwrap();
            self.write(path, fs::read(file.path()).unwrap());
            let date = file.metadata().unwrap().modified().unwrap();
            fs::File::open(self.path(path)).unwrap().set_modified(date).unwrap();
        }
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "no {old:?} in {path}");
        self.write(path, self.read(path).replace(old, new));
    }

    /// Adds `keys` under the `[package.metadata.judge]` of `solver`.
    pub fn add_keys(&self, solver: &str, keys: &str) {
        let heading = "[package.metadata.judge]\n";
        self.edit(&format!("crates/{solver}/Cargo.toml"), heading, &format!("{heading}{keys}\n"));
    }

    pub fn set_link(&self, solver: &str, link: &str) {
        let path = format!("crates/{solver}/Cargo.toml");
        let manifest = self.read(&path);
        let old = manifest.lines().find(|line| line.starts_with("link")).unwrap();
        self.edit(&path, old, &format!("link = '{link}'"));
    }

    pub fn is_stale(&self, path: &str) -> bool {
        self.read(path).contains("compile_error!(\"This file is stale")
    }

    pub fn case(&self, name: &str, input: &str, answer: &str) {
        self.write(format!("fixtures/{name}.in"), input);
        self.write(format!("fixtures/{name}.out"), answer);
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.join(path)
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

    /// A solver with this `body` under `io_fast::run`, from its second line on.
    pub fn under_run(&self, name: &str, body: &str) {
        let main = format!(
            "fn main() -> std::process::ExitCode {{ io_fast::run(\"\", |input, output| {{\n{body}\nOk(()) }}) }}"
        );
        self.solver(name, "io-fast.workspace = true", &main);
    }

    fn package(&self, name: &str, end: &str) {
        let start = format!("[package]\nname = '{name}'\nedition = '2021'\n[dependencies]");
        self.write(format!("crates/{name}/Cargo.toml"), format!("{start}\n{end}\n"));
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command.env("CARGO_TARGET_DIR", &self.target).env_remove("CARGO_BUILD_BUILD_DIR");
        command.env("CARGO", cargo());
        // This spares each call of the compiler a round through rustup.
        let toolchain = Path::new(env!("CARGO")).with_file_name("");
        command.env("RUSTC", toolchain.join("rustc")).env("REAL_RUSTC", toolchain.join("rustc"));
        // A test may put scripts beside the solver `x`, in the place of other programs.
        let wrappers = repository().join("crates/tools/xtask/tests/tools/bin");
        let folders =
            [&self.path("crates/x"), &wrappers, &toolchain].map(|path| path.display().to_string());
        command.env("PATH", format!("{}:{}", folders.join(":"), std::env::var("PATH").unwrap()));
        // No test depends on a solver's speed, and optimising would take most of their time.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_INCREMENTAL", "0");
        // The wrapper of rustc answers `--version` with this, and so starts no compiler.
        command.env("RUSTC_VERSION", judge::compiler::version_of(&toolchain.join("rustc")));
        if !judge::compiler::warnings_are_denied() {
            command.env("RUSTFLAGS", "--allow=warnings");
        }
        command
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        self.command(&cargo(), arguments)
    }

    /// Runs `cargo build` with `arguments`, and returns what Cargo says that it built or kept.
    pub fn build(&self, arguments: &str) -> Vec<Artifact> {
        let mut cargo = self.cargo(&format!("build --message-format=json {arguments}"));
        let messages = printed(&mut cargo).expect(0, &[]);
        messages.lines().flat_map(serde_json::from_str).collect()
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
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Printed { status: output.status.code().unwrap(), stdout, stderr }
}

/// Starts `command` in a process group of its own, as a shell would. What it prints is dropped,
/// since Cargo's warnings about a scratch workspace would look like warnings about ours.
pub fn start_job(command: &mut Command) -> Child {
    command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// The verdict on the case called `name` in `report`.
#[track_caller]
pub fn verdict<'a>(report: &'a str, name: &str) -> &'a str {
    let row = report.lines().find(|line| line.ends_with(&format!("  {name}")));
    row.and_then(|row| row.split(' ').next()).unwrap_or_else(|| panic!("no {name} in:\n{report}"))
}

/// The deadline only keeps a broken test from hanging.
pub fn wait_until(what: &str, done: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    assert!((0..15_000).inspect(pause).any(|_| done()), "still waiting until {what}");
}

pub fn is_running(pid: &str) -> bool {
    let state = printed(Command::new("ps").args(["-o", "stat=", "-p", pid])).stdout;
    !state.trim().is_empty() && !state.starts_with('Z')
}
