//! `just listen`: scaffolds each problem that the Competitive Companion extension sends.

mod address;
mod problem;
mod server;

use crate::scaffold;
use crate::workspace::Workspace;
use anyhow::Result;
use judge::terminal::{harmless, say, warn};
use problem::Sent;
use std::path::Path;

/// The ports that the extension sends to.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

/// Runs until Ctrl-C. Requests are answered at once, and worked on here, one at a time.
pub fn run(root: &Path, port: Option<u16>) -> Result<()> {
    let (port, problems) =
        server::start::<Sent>(port.as_ref().map_or(&PORTS, std::slice::from_ref))?;
    say(format!(
        "Listening on localhost:{port}. Click Competitive Companion's plus; Ctrl-C stops."
    ))?;
    for sent in problems {
        let title = shown(&sent.name);
        match add(root, sent) {
            Ok(lines) => say(format!("{title}: {}", lines.join("\n    ")))?,
            Err(error) => {
                warn(format!("{title} was not added: {}", harmless(&format!("{error:#}"))))
            }
        }
    }
    Ok(())
}

fn shown(text: &str) -> String {
    harmless(text).chars().take(200).collect()
}

/// Returns the lines to print.
fn add(root: &Path, sent: Sent) -> Result<Vec<String>> {
    let workspace = Workspace::load(root)?;
    let (draft, notes) = sent.into_draft();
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
    let draft = scaffold::with_free_name(&workspace, draft)?;
    scaffold::create(&workspace, &draft)?;
    let main = format!("{}/src/main.rs", draft.places()[0]);
    let notes = notes.iter().map(|note| note.replace("NAME", &draft.name));
    Ok([main].into_iter().chain(notes).collect())
}
