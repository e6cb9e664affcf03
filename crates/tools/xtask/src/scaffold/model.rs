//! `--like`: copies the source and the build settings of an existing solver to a new one.

use super::draft::{call_of_run, keys_of};
use crate::workspace::Solver;
use anyhow::{Context, Result};
use std::fs;
use toml_edit::{DocumentMut, Item};
use walkdir::WalkDir;

/// The solver that is copied: its source files and its manifest.
pub struct Model {
    name: String,
    /// Each file under `src`, by its path from the crate.
    sources: Vec<(String, String)>,
    manifest: DocumentMut,
    /// The call of `run` that the scaffold wrote for this solver, which a copy replaces with its
    /// own.
    call_of_run: String,
}

impl Model {
    /// Reads the solver as it is now.
    pub fn of(solver: &Solver) -> Result<Self> {
        let mut sources = Vec::new();
        let walk = WalkDir::new(solver.folder.join("src")).follow_links(true).into_iter();
        // Editors keep their swap files under hidden names.
        for entry in
            walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let path = entry?.into_path();
            if path.is_file() {
                let text =
                    fs::read_to_string(&path).with_context(|| format!("cannot copy {path:?}"))?;
                sources.push((path.strip_prefix(&solver.folder)?.display().to_string(), text));
            }
        }
        let problem = &solver.problem;
        Ok(Model {
            name: solver.name.clone(),
            sources,
            manifest: fs::read_to_string(&solver.package.manifest_path)?.parse()?,
            call_of_run: call_of_run(&solver.name, &problem.input_file, &problem.output_file),
        })
    }

    /// The source files for a new solver called `name`, whose `main` is `call_of_run`.
    pub fn sources(&self, name: &str, call_of_run: &str) -> Vec<(String, String)> {
        let has_library = self.sources.iter().any(|(path, _)| path == "src/lib.rs");
        let adapt = |(path, text): &(String, String)| {
            let mut text = text.replace(&self.call_of_run, call_of_run);
            if has_library {
                text = with_crate_renamed(&text, &self.name, name);
            }
            (path.clone(), text)
        };
        self.sources.iter().map(adapt).collect()
    }

    /// Copies the settings that affect the build into `manifest`. The title, the link and the
    /// limits are not copied.
    pub fn pass_on(&self, manifest: &mut DocumentMut) {
        let own = &mut self.manifest.clone();
        let take = std::mem::take::<Item>;
        manifest["package"]["edition"] = take(&mut own["package"]["edition"]);
        for table in ["dependencies", "features", "target"] {
            manifest[table] = take(&mut own[table]);
        }
        for key in ["judge-crates", "overflow-checks", "tuned-io", "paste"] {
            keys_of(manifest)[key] = take(&mut keys_of(own)[key]);
        }
    }
}

/// Replaces the crate name `old` with `new` at the start of each path in `text`.
fn with_crate_renamed(text: &str, old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|name| name.replace('-', "_") + "::");
    let mut renamed = String::new();
    for part in text.split_inclusive(&old) {
        match part.strip_suffix(&old) {
            Some(before)
                if !before.ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c)) =>
            {
                renamed.extend([before, &new]);
            }
            _ => renamed += part,
        }
    }
    renamed
}
