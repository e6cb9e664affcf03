//! The ways to name a solver.

use crate::workspace::{Workspace, is_solver};
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::Path;
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

/// An edit counts as recent for this long, which is the length of the longest usual contest.
const RECENT: Duration = Duration::from_secs(5 * 3600);

/// The longest letter of a problem, such as `a` or `f2`. Every contest uses the same letters again.
pub const PROBLEM_LETTER_LEN: usize = 2;

impl Workspace {
    /// The name of the solver that `given` stands for. That may be the name itself, the path of
    /// one of the solver's files or folders, a suffix, or a whole part between dashes.
    pub fn full_name(&self, given: &str) -> Result<&str> {
        let solvers = self.solver_packages();
        let fitting = self.fitting(given);
        let is_problem_letter = given.len() <= PROBLEM_LETTER_LEN;
        if let Some(exact) = solvers.iter().find(|solver| solver.name == given) {
            if let Some(recent) = edited_last(&fitting)
                .filter(|_| is_problem_letter && edited_last(&[exact]).is_none())
            {
                bail!(
                    "{given:?} may mean {}, or the older solver crates/{given}: give one of those",
                    recent.name
                );
            }
            return Ok(&exact.name);
        }
        let path = self.called_from.join(given).canonicalize().ok();
        if let Some(owner) =
            solvers.iter().find(|it| path.as_ref().is_some_and(|path| self.owns(it, path)))
        {
            return Ok(&owner.name);
        }
        let list = |all: &[&Package]| all.iter().map(|it| &it.name).join(", ");
        match (&fitting[..], edited_last(&fitting)) {
            ([], _) => bail!("there is no solver {given:?}; the solvers are {}", list(&solvers)),
            ([only], None) if is_problem_letter => {
                bail!(
                    "{given:?} fits only {}, which was not edited in the last five hours: give its whole name",
                    only.name
                )
            }
            ([only], _) => Ok(&only.name),
            (_, Some(last)) if has_suffix(&last.name, given) => {
                eprintln!("{given:?} means {}, which was edited last", last.name);
                Ok(&last.name)
            }
            _ => bail!("{given:?} fits several solvers: {}", list(&fitting)),
        }
    }

    /// The name of the solver that was edited last, which is printed.
    pub(super) fn latest(&self) -> Result<&str> {
        let all = self.solver_packages();
        let worked_on = Vec::from_iter(all.iter().copied().filter(|it| !is_untouched(it)));
        let latest = edited_last(&worked_on).or(edited_last(&all));
        let latest = latest.context("name a solver: none was edited in the last five hours")?;
        eprintln!("{} was edited last", latest.name);
        Ok(&latest.name)
    }

    /// The other solvers whose names end in the suffix `given`. If there are none, those that have
    /// it as a whole part between dashes.
    pub fn fitting(&self, given: &str) -> Vec<&Package> {
        let those = |fits: fn(&str, &str) -> bool| {
            let others = self.solver_packages().into_iter().filter(|it| it.name != given);
            Vec::from_iter(others.filter(|it| fits(&it.name, given)))
        };
        let by_suffix = those(has_suffix);
        if by_suffix.is_empty() { those(has_whole_part) } else { by_suffix }
    }

    fn solver_packages(&self) -> Vec<&Package> {
        self.packages.iter().filter(|it| is_solver(it)).sorted_by_key(|it| &it.name).collect()
    }

    /// Whether the canonical `path` is in the crate, the fixtures or the reference of `solver`.
    fn owns(&self, solver: &Package, path: &Path) -> bool {
        let name = &solver.name;
        let places = [
            solver.manifest_path.with_file_name("").into(),
            self.root.join("fixtures").join(name.as_str()),
            self.root.join(self.reference_path(name)),
        ];
        places.iter().flat_map(|place| place.canonicalize()).any(|place| path.starts_with(place))
    }
}

/// Whether `name` ends in `suffix`. A suffix must start after a dash, or where digits and letters
/// meet.
fn has_suffix(name: &str, suffix: &str) -> bool {
    let (name, suffix) = (name.to_lowercase(), suffix.to_lowercase());
    let Some((rest, first)) = name.strip_suffix(&suffix).zip(suffix.chars().next()) else {
        return false;
    };
    rest.chars()
        .next_back()
        .is_none_or(|last| "-_".contains(last) || last.is_numeric() != first.is_numeric())
}

fn has_whole_part(name: &str, part: &str) -> bool {
    let between_dashes = |text: &str| format!("-{}-", text.replace('_', "-").to_lowercase());
    between_dashes(name).contains(&between_dashes(part))
}

/// The solver among `solvers` whose source was edited last, if that edit is recent.
fn edited_last<'a>(solvers: &[&'a Package]) -> Option<&'a Package> {
    let mut dated: Vec<_> = solvers.iter().map(|&solver| (edited_at(solver), solver)).collect();
    dated.sort_by_key(|(date, _)| *date);
    let (last, solver) = dated.pop()?;
    (last > dated.last().and_then(|(date, _)| *date)
        && last > SystemTime::now().checked_sub(RECENT))
    .then_some(solver)
}

fn edited_at(solver: &Package) -> Option<SystemTime> {
    let files = WalkDir::new(solver.manifest_path.with_file_name("src")).into_iter().flatten();
    let sources = files.filter(|file| file.path().extension() == Some("rs".as_ref()));
    sources.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
}

/// Whether the solver's source is unedited. The scaffold writes the test file after the source, so
/// an edit makes the source the newer one.
fn is_untouched(solver: &Package) -> bool {
    let test = solver.manifest_path.with_file_name("tests/fixtures.rs");
    edited_at(solver) <= test.metadata().and_then(|file| file.modified()).ok()
}
