//! The online judges, which are the rows of `judges.toml`. In code, one is a [`Site`].

use anyhow::{Context, Result};
use cargo_metadata::{
    Edition,
    semver::{Version, VersionReq},
};
use itertools::Itertools;
use judge::compare::Comparison;
use judge::compiler::find_rustc;
use judge::runner::Sandbox;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const OVERFLOW_CHECKS: &str = "-C overflow-checks=on";

/// All known online judges. The comment at the top of `judges.toml` explains the fields.
pub static ALL: LazyLock<Vec<Site>> = LazyLock::new(|| {
    let tables = toml_edit::de::from_str::<BTreeMap<String, _>>(include_str!("../judges.toml"));
    tables.expect("judges.toml is valid").remove("judge").unwrap_or_default()
});

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Site {
    pub name: String,
    hosts: Vec<String>,
    sends_on: BTreeMap<String, String>,
    pub variant: bool,
    flags: String,
    editions: Vec<Edition>,
    pub rust: Option<String>,
    pub forbids_threads: bool,
    source_limit_bytes: Option<usize>,
    pub compile_limit_s: Option<f64>,
    pub output_limit_mib: Option<u64>,
    pub sandbox: Sandbox,
    pub wall_clock: bool,
    pub comparison: Comparison,
    pub crates: BTreeMap<String, Version>,
    crate_features: BTreeMap<String, Vec<String>>,
}

impl Site {
    /// The settings for a link that belongs to no known judge.
    pub fn unknown(edition: Edition) -> Self {
        let flags = format!("--edition {edition} -O");
        let name = format!("an unknown judge (rustc {flags})");
        Site { name, flags, ..Site::default() }
    }

    /// A copy of this judge that builds with overflow checks.
    pub fn with_overflow_checks(&self) -> Self {
        let name = format!("{}, with overflow checks", self.name);
        Site { name, flags: format!("{} {OVERFLOW_CHECKS}", self.flags), ..self.clone() }
    }

    /// Whether this judge was made by [`with_overflow_checks`](Self::with_overflow_checks).
    pub fn has_added_overflow_checks(&self) -> bool {
        self.flags.ends_with(OVERFLOW_CHECKS)
    }

    /// The flags that this judge passes to rustc, for a solver of this `edition`.
    pub fn flags(&self, edition: Edition) -> String {
        match self.editions.iter().find(|it| **it == edition).or(self.editions.first()) {
            Some(edition) => format!("--edition={edition} {}", self.flags),
            None => self.flags.clone(),
        }
    }

    pub fn builds_only_in_2024(&self) -> bool {
        self.flags.contains("--edition 2024")
    }

    /// The judge's name, with the edition to select in its submission form if that is not the
    /// default.
    pub fn title(&self, edition: Edition) -> String {
        if self.editions.iter().skip(1).contains(&edition) {
            format!("{} (edition {edition})", self.name)
        } else {
            self.name.clone()
        }
    }

    /// A compiler of this judge's Rust version, if one is installed or `given`.
    pub fn own_rustc(&self, given: Option<&Path>) -> Option<PathBuf> {
        find_rustc(self.rust.as_ref()?, given)
    }

    /// What a pass leaves unchecked when there is no [`own_rustc`](Self::own_rustc).
    pub fn gap_in_rust(&self) -> String {
        match &self.rust {
            Some(version) => format!("a build with Rust {version}, which is not installed"),
            None => "the judge's Rust version, which is unknown".into(),
        }
    }

    /// The most bytes that a file may have. Where the limit is not known, any size passes.
    pub fn source_limit(&self) -> usize {
        self.source_limit_bytes.unwrap_or(usize::MAX)
    }

    /// The size that a file should keep to. An unknown limit may be the smallest of all.
    pub fn safe_source_bytes(&self) -> usize {
        let smallest = ALL.iter().filter_map(|site| site.source_limit_bytes).min();
        self.source_limit_bytes.or(smallest).unwrap_or(usize::MAX)
    }

    /// Whether a file may use the crate `name`. An unknown judge offers any crate.
    pub fn offers(&self, name: &str) -> bool {
        self.crates.contains_key(name) || !self.is_known()
    }

    /// The features that this judge turns on in the crate `name`, besides the default ones.
    pub fn features_of(&self, name: &str) -> &[String] {
        self.crate_features.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether this judge's version of the crate `name` is in the same [`series`] as `requirement`.
    pub fn has_compatible(&self, name: &str, requirement: &VersionReq) -> bool {
        let own = self.crates.get(name).map(|it| (it.major, (it.major == 0).then_some(it.minor)));
        own.is_some() && own == series(requirement)
    }

    pub fn is_known(&self) -> bool {
        self.variant || !self.hosts.is_empty()
    }
}

/// What all versions share that Cargo holds compatible with `requirement`: the major number, and
/// the minor one if the major is 0. So 0.8.2 and 0.8.3 are one series, and 0.9.0 is another.
pub fn series(requirement: &VersionReq) -> Option<(u64, Option<u64>)> {
    let lowest = requirement.comparators.first()?;
    Some((lowest.major, lowest.minor.filter(|_| lowest.major == 0)))
}

/// The judge that has this `name`, in any letter case.
pub fn named(name: &str) -> Result<&'static Site> {
    ALL.iter().find(|site| site.name.eq_ignore_ascii_case(name)).with_context(|| {
        let names = ALL.iter().map(|site| format!("{:?}", site.name)).join(", ");
        format!("there is no judge {name:?}; the judges are {names}")
    })
}

/// The judge whose site `link` is on, if that is known.
pub fn of_host(link: &str) -> Option<&'static Site> {
    ALL.iter().find(|site| site.hosts.iter().any(|host| is_on(link, host)))
}

/// The judge that builds a submission for `link`. A site may forward it to another judge, as Luogu
/// does with Codeforces problems.
pub fn of_link(link: &str) -> Option<&'static Site> {
    let site = of_host(link)?;
    let other = site.sends_on.iter().find(|(part, _)| link.contains(*part));
    other.map_or(Some(site), |(_, name)| named(name).ok())
}

/// Whether the host of `link` is `domain`, or one below it.
pub fn is_on(link: &str, domain: &str) -> bool {
    let host = host(link);
    host == domain || host.ends_with(&format!(".{domain}"))
}

pub fn host(link: &str) -> String {
    let address = link.trim().split_once("://").map_or(link, |(_, address)| address);
    address.split(['/', ':', '?', '#']).next().unwrap_or_default().to_lowercase()
}
