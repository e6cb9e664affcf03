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
    while let Ok(first) = problems.recv() {
        // Bundling is the slow part, so a whole contest is on the disk before it begins.
        let burst: Vec<_> = [first]
            .into_iter()
            .chain(problems.try_iter())
            .map(|sent| (shown(&sent.name), add(root, sent)))
            .collect();
        for (title, added) in burst {
            match added {
                Ok(Added { new, lines }) => {
                    if let Some(Err(error)) = new.map(|name| scaffold::bundle_new(root, &name)) {
                        warn(format!(
                            "{title} has no submit.rs yet: {}",
                            shown(&format!("{error:#}"))
                        ));
                    }
                    say(format!("{title}: {}", lines.join("\n    ")))?;
                }
                Err(error) => {
                    warn(format!("{title} was not added: {}", harmless(&format!("{error:#}"))))
                }
            }
        }
    }
    Ok(())
}

struct Added {
    /// The solver's name, unless it was there already.
    new: Option<String>,
    /// What to tell the user.
    lines: Vec<String>,
}

fn shown(text: &str) -> String {
    harmless(text).chars().take(200).collect()
}

fn add(root: &Path, sent: Sent) -> Result<Added> {
    let workspace = Workspace::load(root)?;
    let (draft, notes) = sent.into_draft();
    let identity = address::identity(&draft.link, &draft.title);
    let is_same =
        |problem: &judge::Problem| address::identity(&problem.link, &problem.title) == identity;
    if let Some(solver) = workspace.solvers.iter().find(|solver| is_same(&solver.problem)) {
        let main = solver.folder.join("src/main.rs");
        let line = format!("already there, and left as it is: {}", workspace.relative(&main));
        return Ok(Added { new: None, lines: vec![line] });
    }
    let draft = scaffold::with_free_name(&workspace, draft)?;
    scaffold::create(&workspace, &draft, || Ok(()))?;
    let main = format!("{}/src/main.rs", draft.places()[0]);
    let notes = notes.iter().map(|note| note.replace("NAME", &draft.name));
    Ok(Added { lines: [main].into_iter().chain(notes).collect(), new: Some(draft.name) })
}
