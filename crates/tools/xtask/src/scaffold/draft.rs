//! The files of a new problem.

use super::Model;
use crate::sites::{self, Site};
use crate::workspace::kebab_case;
use judge::terminal::without_controls;
use judge::{FileName, Problem};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

/// The text of a template, with `filling` in the place of its one `{{}}`.
macro_rules! template {
    ($file:literal) => {
        include_str!(concat!("../../template/", $file))
    };
    ($file:literal, $filling:expr) => {
        template!($file).replace("{{}}", $filling)
    };
}

/// What decides whether a problem's output is right.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Checked,
    Interactive,
}

impl Kind {
    /// The manifest key and the template of the checker or the interactor, if this kind has one.
    pub fn validator(self) -> Option<(&'static str, &'static str)> {
        match self {
            Kind::Plain => None,
            Kind::Checked => Some(("checker", template!("checker.rs"))),
            Kind::Interactive => Some(("interactor", template!("interactive/interactor.rs"))),
        }
    }
}

#[derive(serde::Deserialize)]
pub struct Sample {
    input: String,
    output: String,
}

/// A solver that is not written yet. Every field except the name is escaped when it is written, so
/// it may hold any text.
pub struct Draft {
    pub name: String,
    pub title: String,
    pub link: String,
    /// The name of the online judge, if the link's host does not identify it.
    pub judge: Option<String>,
    pub time_limit_ms: u32,
    pub memory_limit_mib: u32,
    pub kind: Kind,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    /// The samples. With `None`, the solver gets one sample that the template passes.
    pub samples: Option<Vec<Sample>>,
    /// The solver to copy in place of the template, for `--like`.
    pub model: Option<Model>,
}

impl Draft {
    /// A problem of which only the name and the kind are known.
    pub fn named(name: &str, kind: Kind) -> Self {
        Draft {
            name: name.into(),
            title: name.into(),
            link: format!("https://example.com/{name}"),
            judge: None,
            time_limit_ms: 1000,
            memory_limit_mib: 256,
            kind,
            input_file: None,
            output_file: None,
            samples: None,
            model: None,
        }
    }

    /// The paths of the solver's crate and its fixture folder, relative to the workspace root.
    pub fn places(&self) -> [String; 2] {
        let name = &self.name;
        [format!("crates/{name}"), format!("fixtures/{name}")]
    }

    /// The path and the text of each file.
    pub fn files(&self) -> Vec<(String, String)> {
        let [solver, fixtures] = self.places();
        let (name, is_interactive) = (&self.name, self.kind == Kind::Interactive);
        let run = call_of_run(name, &self.input_file, &self.output_file);
        let main = if is_interactive {
            template!("interactive/main.rs", &run)
        } else {
            template!("main.rs", &run)
        };
        let binary = self
            .renamed_binary()
            .map_or(r#"env!("CARGO_PKG_NAME")"#.into(), |it| format!("{it:?}"));
        let mut in_crate = match &self.model {
            Some(model) => model.sources(name, &run),
            None => vec![("src/main.rs".into(), main)],
        };
        in_crate.push(("Cargo.toml".into(), self.manifest()));
        in_crate.push(("tests/fixtures.rs".into(), template!("fixtures.rs", &binary)));
        in_crate
            .extend(self.kind.validator().map(|(key, text)| (format!("{key}.rs"), text.into())));
        let from_root = |(path, text)| (format!("{solver}/{path}"), text);
        let mut files = Vec::from_iter(in_crate.into_iter().map(from_root));

        let mut add = |path: String, text: &str| files.push((path, text.into()));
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

    /// The name of the solver's binary, if Cargo would not accept the package's name for it.
    fn renamed_binary(&self) -> Option<String> {
        Some(kebab_case(&self.name)).filter(|binary| *binary != self.name)
    }

    /// The text of `Cargo.toml`. The table `[package.metadata.judge]` comes last, and lists each
    /// unset key in a comment.
    fn manifest(&self) -> String {
        let mut manifest: DocumentMut =
            template!("manifest.toml").parse().expect("the template is TOML");
        manifest["package"]["name"] = value(&self.name);
        let site = self.judge.as_ref().and_then(|name| sites::named(name).ok());
        if site.or(sites::of_link(&self.link)).is_some_and(Site::builds_only_in_2024) {
            manifest["package"]["edition"] = value("2024");
        }
        if let Some(binary) = self.renamed_binary() {
            let target = Table::from_iter([("name", binary.as_str()), ("path", "src/main.rs")]);
            manifest["bin"] = ArrayOfTables::from_iter([target]).into();
        }
        let keys = keys_of(&mut manifest);
        keys["title"] = value(without_controls(&self.title));
        keys["link"] = value(without_controls(&self.link));
        keys["judge"] = self.judge.as_ref().map_or(Item::None, value);
        keys["time-limit-ms"] = value(i64::from(self.time_limit_ms));
        keys["memory-limit-mib"] = value(i64::from(self.memory_limit_mib));
        keys["output-limit-mib"] = value(64);
        for (key, name) in [("input-file", &self.input_file), ("output-file", &self.output_file)] {
            keys[key] = name.as_ref().map_or(Item::None, |name| value(name.as_str()));
        }
        if let Some((key, _)) = self.kind.validator() {
            keys[key] = value(format!("{key}.rs"));
        }
        if let Some(table) = keys.as_table_mut() {
            table.set_position(Some(isize::MAX));
        }
        if let Some(model) = &self.model {
            model.pass_on(&mut manifest);
        }
        let mut text = manifest.to_string();
        for (key, example) in Problem::OPTIONAL_KEYS {
            if keys_of(&mut manifest).get(key).is_none() {
                text += &format!("# {key} = {example}\n");
            }
        }
        text
    }
}

/// The table that makes a package a solver.
pub fn keys_of(manifest: &mut DocumentMut) -> &mut Item {
    &mut manifest["package"]["metadata"]["judge"]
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
