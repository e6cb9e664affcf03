//! `just listen`: scaffolds each problem that the Competitive Companion extension sends.

pub mod address;
mod problem;
mod server;

use crate::scaffold::{self, Model};
use crate::sites;
use crate::workspace::Workspace;
use crate::workspace::naming;
use anyhow::Result;
use judge::View;
use judge::terminal::{say, warn, without_controls};
use problem::Sent;
use std::path::Path;

/// The ports that the extension sends to.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

/// Where to listen, and what to start each solver from.
#[derive(clap::Args)]
pub struct Options {
    /// [default: the first free one of the extension's]
    #[arg(long)]
    port: Option<u16>,
    /// Start from this solver's source, dependencies and edition, and its keys for building
    #[arg(long, value_name = "SOLVER")]
    like: Option<String>,
}

/// Listens until Ctrl-C. The server thread answers each request at once, and this thread scaffolds
/// the problems one at a time.
pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let like = options.like.as_ref().map(|like| workspace.select_one(like)).transpose()?;
    let like = like.map(|solver| solver.name.as_str());
    let ports = options.port.as_ref().map_or(&PORTS[..], std::slice::from_ref);
    let (port, problems) = server::start::<Sent>(ports)?;
    say(format!(
        "Listening on localhost:{port}. Click Competitive Companion's plus; Ctrl-C stops."
    ))?;
    while let Ok(first) = problems.recv() {
        for sent in [first].into_iter().chain(problems.try_iter()) {
            let title = shown(&sent.name);
            match add(&workspace.root, sent, like) {
                Ok(lines) => say(format!("{title}: {}", lines.join("\n    ")))?,
                Err(error) => warn(format!(
                    "{title} was not added: {}",
                    without_controls(&format!("{error:#}"))
                )),
            }
        }
        // Once for a whole contest, and after its paths, since nobody waits for it.
        if let Err(error) = crate::cargo::update_lock(&workspace.root) {
            warn(format!("{error:#}"));
        }
    }
    Ok(())
}

fn shown(text: &str) -> String {
    View::BRIEF.of(without_controls(text).as_bytes())
}

/// Scaffolds the problem, and returns the lines to print about it.
fn add(root: &Path, sent: Sent, like: Option<&str>) -> Result<Vec<String>> {
    let workspace = Workspace::load(root)?;
    let (mut draft, mut notes) = sent.into_draft();
    let identity = address::identity(&draft.link, &draft.title);
    let is_same =
        |problem: &judge::Problem| address::identity(&problem.link, &problem.title) == identity;
    if let Some(solver) = workspace.solvers.iter().find(|solver| is_same(&solver.problem)) {
        let main = solver.folder.join("src/main.rs");
        return Ok(vec![format!(
            "already there, and left as it is: {}",
            workspace.relative(&main)
        )]);
    }
    if let Some(like) = like {
        draft.model = Some(Model::of(workspace.select_one(like)?)?);
        if draft.input_file.is_some() || draft.output_file.is_some() {
            notes.push(
                "It uses the files that crates/NAME/Cargo.toml names: see that main.rs does too."
                    .into(),
            );
        }
    }
    // A whole name wins, so it must not be one that the user would type for another solver.
    if draft.name.len() <= naming::PROBLEM_LETTER_LEN || !workspace.fitting(&draft.name).is_empty()
    {
        draft.name = format!("{}-{}", scaffold::slug(&sites::host(&draft.link)), draft.name);
    }
    let draft = scaffold::with_free_name(&workspace, draft)?;
    scaffold::create(&workspace, &draft, || Ok(()))?;
    let main = format!("{}/src/main.rs", draft.places()[0]);
    let notes = notes.iter().map(|note| note.replace("NAME", &draft.name));
    Ok([main].into_iter().chain(notes).collect())
}
