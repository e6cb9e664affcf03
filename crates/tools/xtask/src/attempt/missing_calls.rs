//! The calls into `std` that work here, and not on a judge.

use super::clippy::{Finding, Question, Topic};
use crate::sites::Site;

const THREADS: [&str; 4] = ["spawn", "Scope::spawn", "Builder::spawn", "Builder::spawn_scoped"];

/// What to ask clippy. If the judge's own compiler builds the file, that finds all that is too new.
pub fn questions(site: &Site, has_its_rustc: bool) -> Vec<Question> {
    let rust = site.rust.clone().filter(|_| !has_its_rustc).map(Question::Rust);
    let threads = THREADS.iter().filter(|_| site.forbids_threads);
    let threads =
        threads.map(|name| Question::Function(format!("std::thread::{name}"), Topic::Thread));
    threads.chain(rust).collect()
}

/// A line on `found`, if it is such a call in `text`.
pub fn describe(found: &Finding, text: &str, site: &Site) -> Option<String> {
    let (call, name) = (text.get(found.places.first()?.clone())?.lines().next()?, &site.name);
    if found.topic == Topic::Thread {
        return Some(format!("`{call}` starts a thread, and {name} allows none"));
    }
    let theirs = site.rust.as_ref().filter(|_| found.topic == Topic::TooNew)?;
    Some(format!("`{call}` needs a later Rust, and {name} has {theirs}"))
}
