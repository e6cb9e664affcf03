//! A problem as the extension describes it.

use super::{address, shown};
use crate::scaffold::{Draft, Kind, Sample};
use crate::sites;
use judge::FileName;
use serde::Deserialize;

const TIGHT_MEMORY_MIB: u32 = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sent {
    pub name: String,
    url: String,
    /// The judge, and perhaps a dash and the contest.
    #[serde(default)]
    group: String,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<Sample>,
    #[serde(default)]
    input: Stream,
    #[serde(default)]
    output: Stream,
}

#[derive(Default, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Stream {
    #[default]
    #[serde(alias = "stdin", alias = "stdout")]
    Standard,
    File {
        #[serde(rename = "fileName")]
        name: FileName,
    },
    Regex {
        pattern: String,
    },
}

impl Sent {
    /// Converts the problem to a draft. Also returns notes for the user, in which `NAME` stands for
    /// the solver's final name.
    pub fn into_draft(self) -> (Draft, Vec<String>) {
        let mut notes = Vec::new();
        let is_interactive = self.interactive == Some(true);
        let kind = if is_interactive { Kind::Interactive } else { Kind::Plain };
        let usual = Draft::named(&address::name(&self.url, &self.name), kind);
        let mut limit = |sent: Option<f64>, usual: u32, unit| {
            sent.filter(|limit| *limit >= 1.0).map(|limit| limit.round() as u32).unwrap_or_else(
                || {
                    notes.push(format!("A limit is missing, so {usual} {unit} is assumed."));
                    usual
                },
            )
        };
        let time_limit_ms = limit(self.time_limit, usual.time_limit_ms, "ms");
        let memory_limit_mib = limit(self.memory_limit, usual.memory_limit_mib, "MiB");
        if memory_limit_mib <= TIGHT_MEMORY_MIB {
            notes.push(format!(
                "Its limit is {memory_limit_mib} MiB, and an empty Rust program needs about 2 MiB: expect MLE."
            ));
        }
        let [input_file, output_file] = [self.input, self.output].map(|stream| match stream {
            Stream::File { name } if !is_interactive => Some(name),
            Stream::Regex { pattern } => {
                let pattern = shown(&pattern);
                notes
                    .push(format!("Its file's name matches {pattern}; this reads standard input."));
                None
            }
            _ => None,
        });
        if is_interactive {
            notes.push("It is interactive: fill in crates/NAME/interactor.rs, and put what that reads in fixtures/NAME/1.in.".into());
        }
        if self.tests.is_empty() {
            notes.push("It came with no samples: add cases to fixtures/NAME/.".into());
        } else if is_interactive {
            notes.push(
                "Its samples are transcripts, not cases: see crates/NAME/transcript-1.txt.".into(),
            );
        }
        let by_group = sites::named(self.group.split(" - ").next().unwrap_or_default()).ok();
        let site = sites::of_link(&self.url).or(by_group).map(|site| site.name.clone());
        let judge = site.filter(|name| sites::of_host(&self.url).is_none_or(|it| it.name != *name));
        let title = self.name;
        let link = self.url;
        let samples = Some(self.tests);
        let draft = Draft {
            title,
            link,
            judge,
            time_limit_ms,
            memory_limit_mib,
            input_file,
            output_file,
            samples,
            ..usual
        };
        (draft, notes)
    }
}
