//! Derives a solver's name from the URL of its problem.

use crate::scaffold::slug;
use crate::sites;
use judge::terminal::without_controls;

/// A name such as `cf-1850A`, made of the judge and its id for the problem, if the URL has them.
fn problem_id(link: &str) -> Option<String> {
    let rest = link.split_once("://")?.1.split('#').next()?;
    let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
    let parts: Vec<_> = place.split('/').filter(|part| !part.is_empty()).collect();
    let (_host, path) = parts.split_first()?;
    let on = |domain| sites::is_on(link, domain);
    let site = sites::of_host(link).map_or("", |site| &site.name);
    Some(match *path {
        ["problemset", "problem", contest, index]
        | [.., "contest" | "gym", contest, "problem", index]
            if site == "Codeforces" =>
        {
            // The dash keeps problem 2 of contest 11 from problem 12 of contest 1.
            let dash = if index.starts_with(|c: char| c.is_ascii_digit()) { "-" } else { "" };
            format!("cf-{contest}{dash}{index}")
        }
        ["contests", _, "tasks", task] if site == "AtCoder" => task.into(),
        ["problem", id] if site == "Luogu" => format!("luogu-{id}"),
        ["problemset", "task", id] if site == "CSES" => format!("cses-{id}"),
        [.., "problems", id] if site == "Kattis" => format!("kattis-{id}"),
        ["p", id] if site == "LibreOJ" => format!("loj-{id}"),
        ["problem", id] if site == "Library Checker" => format!("yosupo-{id}"),
        ["problem", id] if on("acmicpc.net") => format!("boj-{id}"),
        _ if on("usaco.org") => {
            format!("usaco-{}", query.split('&').find_map(|pair| pair.strip_prefix("cpid="))?)
        }
        _ => return None,
    })
}

/// A name for the problem. Another problem may have it already.
pub fn name(link: &str, title: &str) -> String {
    slug(&problem_id(link).unwrap_or(title.into()))
}

/// A key that is the same each time that one problem is sent, and different for different problems.
/// Some judges show a whole contest at one URL, so a URL without a problem id is combined with the
/// title.
pub fn identity(link: &str, title: &str) -> (String, String) {
    match problem_id(link) {
        Some(id) => (id.to_lowercase(), String::new()),
        None => (without_controls(link), format!("{:?}", without_controls(title))),
    }
}
