//! The online judges, which are the rows of `judges.toml`. In code, one is a [`Site`].

use anyhow::{Context, Result};
use cargo_metadata::{Edition, semver::Version};
use itertools::Itertools;
use judge::compare::Comparison;
use judge::runner::Sandbox;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

/// The file's text. Its head explains the fields.
const TEXT: &str = include_str!("../judges.toml");

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Site {
    pub name: String,
    #[serde(default)]
    hosts: Vec<String>,
    #[serde(default)]
    pub variant: bool,
    flags: String,
    #[serde(default)]
    editions: Vec<Edition>,
    pub rust: Option<String>,
    #[serde(default)]
    pub forbids_threads: bool,
    #[serde(default)]
    pub forbids_packing: bool,
    pub source_limit_bytes: usize,
    pub compile_limit_s: Option<f64>,
    pub output_limit_mib: Option<u64>,
    #[serde(default)]
    pub sandbox: Sandbox,
    #[serde(default)]
    pub wall_clock: bool,
    #[serde(default)]
    pub comparison: Comparison,
    #[serde(default)]
    pub crates: BTreeMap<String, Version>,
    #[serde(default)]
    pub old_rustc: bool,
}

impl Site {
    /// What stands in for the judge of a link that is not known. It offers any crate.
    pub fn unknown(edition: Edition) -> Self {
        let flags = format!("--edition {edition} -O");
        let name = format!("an unknown judge (rustc {flags})");
        Site { name, flags, source_limit_bytes: usize::MAX, ..Site::default() }
    }

    /// What it passes to rustc for a solver of this `edition`.
    pub fn flags(&self, edition: Edition) -> String {
        match self.editions.iter().find(|it| **it == edition).or(self.editions.first()) {
            Some(edition) => format!("--edition={edition} {}", self.flags),
            None => self.flags.clone(),
        }
    }

    /// Its name, with the edition to pick in its form if that is not the usual one.
    pub fn title(&self, edition: Edition) -> String {
        if self.editions.iter().skip(1).contains(&edition) {
            format!("{} (edition {edition})", self.name)
        } else {
            self.name.clone()
        }
    }

    /// The names that it sets with `--cfg`.
    pub fn cfgs(&self) -> BTreeSet<String> {
        let pairs = self.flags.split(' ').tuple_windows();
        pairs.filter(|(flag, _)| *flag == "--cfg").map(|(_, name)| name.into()).collect()
    }

    pub fn is_known(&self) -> bool {
        self.variant || !self.hosts.is_empty()
    }
}

/// The judge whose site `link` is on, if that is known.
pub fn of_link(link: &str) -> Result<Option<Site>> {
    Ok(all()?.into_iter().find(|site| site.hosts.iter().any(|host| is_on(link, host))))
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

pub fn all() -> Result<Vec<Site>> {
    let mut tables: BTreeMap<String, _> =
        toml_edit::de::from_str(TEXT).context("judges.toml is not valid")?;
    tables.remove("judge").context("judges.toml has no [[judge]]")
}
