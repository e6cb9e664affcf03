//! Finds calls into `std` that work on this machine but not on a judge: calls that are too new, and
//! threads on LibreOJ.

use super::clippy::{Finding, Question, Topic};
use crate::sites::Site;

const THREADS: [&str; 4] = ["spawn", "Scope::spawn", "Builder::spawn", "Builder::spawn_scoped"];

/// The questions for clippy. If the judge's own compiler is installed, clippy need not look for
/// calls that are too new.
pub fn questions(site: &Site, has_its_rustc: bool) -> Vec<Question> {
    let rust = site.rust.clone().filter(|_| !has_its_rustc).map(Question::Rust);
    let threads = THREADS.iter().filter(|_| site.forbids_threads);
    let threads =
        threads.map(|name| Question::Function(format!("std::thread::{name}"), Topic::Thread));
    threads.chain(rust).collect()
}

/// The error message for `found`, if it is a call in `text` that `site` does not support.
pub fn describe(found: &Finding, text: &str, site: &Site) -> Option<String> {
    let (call, name) = (text.get(found.places.first()?.clone())?.lines().next()?, &site.name);
    if found.topic == Topic::Thread {
        return Some(format!("`{call}` starts a thread, and {name} allows none"));
    }
    let theirs = site.rust.as_ref().filter(|_| found.topic == Topic::TooNew)?;
    Some(format!("`{call}` needs a later Rust, and {name} has {theirs}"))
}
