//! The ways to name a solver.

use crate::workspace::{Workspace, is_solver, reference_path};
use anyhow::{Result, bail};
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::Path;
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

/// As long as the longest usual round.
const RECENT: Duration = Duration::from_secs(5 * 3600);

impl Workspace {
    /// The name of the solver that `given` stands for. That may be the name itself, the path of
    /// one of the solver's files or folders, a suffix, or a whole part between dashes.
    pub fn full_name(&self, given: &str) -> Result<&str> {
        let mut solvers: Vec<_> = self.packages.iter().filter(|it| is_solver(it)).collect();
        solvers.sort_by_key(|solver| &solver.name);
        let path = self.called_from.join(given).canonicalize().ok();
        let exact = solvers.iter().find(|solver| solver.name == given);
        let owner =
            || solvers.iter().find(|it| path.as_ref().is_some_and(|path| self.owns(it, path)));
        if let Some(solver) = exact.or_else(owner) {
            return Ok(&solver.name);
        }
        let those = |fits: fn(&str, &str) -> bool| {
            let fits = |it: &&Package| fits(&it.name.to_lowercase(), &given.to_lowercase());
            Vec::from_iter(solvers.iter().copied().filter(fits))
        };
        let by_suffix = those(|name, given| name.ends_with(given));
        if by_suffix.len() > 1
            && let Some(solver) = edited_last(&by_suffix)
        {
            eprintln!("{given:?} means {}, which was edited last", solver.name);
            return Ok(&solver.name);
        }
        let fitting = if by_suffix.is_empty() { those(has_whole_part) } else { by_suffix };
        let list = |all: &[&Package]| all.iter().map(|it| &it.name).join(", ");
        match fitting[..] {
            [solver] => Ok(&solver.name),
            [] => bail!("there is no solver {given:?}; the solvers are {}", list(&solvers)),
            _ => bail!("{given:?} fits several solvers: {}", list(&fitting)),
        }
    }

    /// Whether the canonical `path` is in the crate, the fixtures or the reference of `solver`.
    fn owns(&self, solver: &Package, path: &Path) -> bool {
        let name = &solver.name;
        let places = [
            solver.manifest_path.with_file_name("").into(),
            self.root.join("fixtures").join(name.as_str()),
            self.root.join(reference_path(&self.reference_of(name))),
        ];
        places.iter().flat_map(|place| place.canonicalize()).any(|place| path.starts_with(place))
    }
}

fn has_whole_part(name: &str, part: &str) -> bool {
    let between_dashes = |text: &str| format!("-{}-", text.replace('_', "-"));
    between_dashes(name).contains(&between_dashes(part))
}

/// The one of `solvers` whose source was edited after that of all others, if that is recent.
fn edited_last<'a>(solvers: &[&'a Package]) -> Option<&'a Package> {
    let edited_at = |solver: &Package| {
        let files = WalkDir::new(solver.manifest_path.with_file_name("src")).into_iter().flatten();
        let sources = files.filter(|file| file.path().extension() == Some("rs".as_ref()));
        sources.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
    };
    let mut dated: Vec<_> = solvers.iter().map(|&solver| (edited_at(solver), solver)).collect();
    dated.sort_by_key(|(date, _)| *date);
    let [.., (before, _), (last, solver)] = dated[..] else { return None };
    (last > before && last > SystemTime::now().checked_sub(RECENT)).then_some(solver)
}
