//! The files of a new problem.

use super::Model;
use crate::workspace::{kebab_case, reference_path};
use judge::terminal::without_controls;
use judge::{FileName, Problem};

/// How a problem's output is judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Against an answer file.
    Plain,
    /// By a checker.
    Checked,
    /// By an interactor.
    Interactive,
}

/// A sample's input and output.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Sample {
    /// What the solver reads.
    pub input: String,
    /// What it prints.
    pub output: String,
}

/// All that is known of a problem. Any text is safe in it, but for the name.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The name of its package.
    pub name: String,
    /// Its title.
    pub title: String,
    /// Where its statement is.
    pub link: String,
    /// Its limit on time.
    pub time_limit_ms: u32,
    /// Its limit on memory.
    pub memory_limit_mib: u32,
    /// How it is judged.
    pub kind: Kind,
    /// The file that it reads, if it names one.
    pub input_file: Option<FileName>,
    /// The file that it writes, if it names one.
    pub output_file: Option<FileName>,
    /// Its samples, or `None` for one that the template passes.
    pub samples: Option<Vec<Sample>>,
    /// The solver that it starts from, in place of the template.
    pub model: Option<Model>,
}

impl Draft {
    /// A problem of which only the name and the kind are known.
    pub fn named(name: &str, kind: Kind) -> Self {
        Draft {
            name: name.into(),
            title: name.into(),
            link: format!("https://example.com/{name}"),
            time_limit_ms: 1000,
            memory_limit_mib: 256,
            kind,
            input_file: None,
            output_file: None,
            samples: None,
            model: None,
        }
    }

    /// Its crate, its fixture folder and its reference, from the workspace's root.
    pub fn places(&self) -> [String; 3] {
        let name = &self.name;
        [format!("crates/{name}"), format!("fixtures/{name}"), reference_path(&kebab_case(name))]
    }

    /// Its checker or its interactor: the key that names it, and its text.
    pub fn arbiter(&self) -> Option<(&'static str, &'static str)> {
        match self.kind {
            Kind::Plain => None,
            Kind::Checked => Some(("checker", include_str!("../../template/checker.rs"))),
            Kind::Interactive => {
                Some(("interactor", include_str!("../../template/interactive/interactor.rs")))
            }
        }
    }

    /// The path and the text of each file.
    pub fn files(&self) -> Vec<(String, String)> {
        let [solver, fixtures, reference] = self.places();
        let (main, generator) = match self.kind {
            Kind::Interactive => (
                include_str!("../../template/interactive/main.rs"),
                include_str!("../../template/interactive/reference.rs"),
            ),
            _ => (
                include_str!("../../template/main.rs"),
                include_str!("../../template/reference.rs"),
            ),
        };
        let run = call_of_run(&self.name, &self.input_file, &self.output_file);
        let sources = match &self.model {
            Some(model) => model.sources(&self.name, &run),
            None => vec![("src/main.rs".into(), main.replace("{{run}}", &run))],
        };
        let mut files = vec![
            (format!("{solver}/Cargo.toml"), self.manifest()),
            (format!("{solver}/tests/fixtures.rs"), self.test()),
            (reference, generator.replace("{{name}}", &self.name)),
        ];
        files.extend(sources.into_iter().map(|(path, text)| (format!("{solver}/{path}"), text)));
        files.extend(self.arbiter().map(|(key, text)| (format!("{solver}/{key}.rs"), text.into())));

        let mut add = |path: String, text: &str| files.push((path, text.into()));
        let is_interactive = self.kind == Kind::Interactive;
        if self.samples.is_none() && is_interactive {
            add(format!("{fixtures}/sample.in"), "100 37\n");
        } else if self.samples.is_none() {
            add(format!("{fixtures}/sample.in"), "3\n1 -2 4\n");
            add(format!("{fixtures}/sample.out"), "3\n");
        }
        for (number, Sample { input, output }) in (1..).zip(self.samples.iter().flatten()) {
            if is_interactive {
                let text = format!("The interactor says:\n{input}\nThe solver says:\n{output}");
                add(format!("{solver}/transcript-{number}.txt"), &text);
            } else {
                add(format!("{fixtures}/sample-{number}.in"), input);
                add(format!("{fixtures}/sample-{number}.out"), output);
            }
        }
        files
    }

    /// The name of its binary, if that cannot be the package's.
    fn renamed_binary(&self) -> Option<String> {
        Some(kebab_case(&self.name)).filter(|binary| *binary != self.name)
    }

    fn test(&self) -> String {
        let text = include_str!("../../template/fixtures.rs");
        match self.renamed_binary() {
            Some(binary) => text.replace(r#"env!("CARGO_PKG_NAME")"#, &format!("{binary:?}")),
            None => text.into(),
        }
    }

    fn manifest(&self) -> String {
        let edition = match self.model.as_ref().and_then(Model::edition) {
            Some(year) => format!("edition = {year:?}"),
            None => "edition.workspace = true".into(),
        };
        let dependencies = match &self.model {
            Some(model) => model.dependencies(),
            None => "[dependencies]\nio-fast.workspace = true\n\n".into(),
        };
        let binary = match self.renamed_binary() {
            Some(binary) => format!("[[bin]]\nname = {binary:?}\npath = \"src/main.rs\"\n\n"),
            None => String::new(),
        };
        format!(
            include_str!("../../template/manifest.toml"),
            name = self.name,
            edition = edition,
            keys = self.keys(),
            binary = binary,
            dependencies = dependencies
        )
    }

    /// The lines under `[package.metadata.judge]`. A key that is not set is shown in a comment.
    fn keys(&self) -> String {
        let mut set = vec![
            ("title", quoted(&without_controls(&self.title))),
            ("link", quoted(&without_controls(&self.link))),
            ("time-limit-ms", self.time_limit_ms.to_string()),
            ("memory-limit-mib", self.memory_limit_mib.to_string()),
            ("output-limit-mib", "64".into()),
        ];
        for (key, name) in [("input-file", &self.input_file), ("output-file", &self.output_file)] {
            if let Some(name) = name {
                set.push((key, quoted(name.as_str())));
            }
        }
        if let Some(model) = &self.model
            && !model.judge_crates.is_empty()
        {
            set.push(("judge-crates", toml::Value::from(model.judge_crates.clone()).to_string()));
        }
        if let Some((key, _)) = self.arbiter() {
            set.push((key, quoted(&format!("{key}.rs"))));
        }
        let mut lines =
            String::from_iter(set.iter().map(|(key, value)| format!("{key} = {value}\n")));
        for (key, example) in Problem::OPTIONAL_KEYS {
            if set.iter().all(|(other, _)| *other != key) {
                lines += &format!("# {key} = {example}\n");
            }
        }
        lines
    }
}

/// `text` as a TOML string. Cargo refuses a bare character that steers the direction of text.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}

/// The body of `main`, for the solver called `name`.
pub fn call_of_run(name: &str, input: &Option<FileName>, output: &Option<FileName>) -> String {
    let usage = format!("\"Solves {name}.\"");
    if input.is_none() && output.is_none() {
        return format!("io_fast::run({usage}, solve)");
    }
    let quoted = |name: &FileName| format!("{:?}", name.as_str());
    let [input, output] = [input, output].map(|file| file.as_ref().map_or("None".into(), quoted));
    format!("io_fast::run_on_files({usage}, {input}, {output}, solve)")
}
