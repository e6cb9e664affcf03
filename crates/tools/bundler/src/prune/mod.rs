//! Drops the libraries' dead code.
//!
//! The solver is *live*. A piece of a library becomes live by these rules, until nothing changes:
//!
//! - A module, once live code has a path to it.
//! - An item of a live module, once live code mentions its name. A macro's rules need a call.
//! - An `impl`, wherever it stands, once its type and its trait are live.
//! - A `use module::*`, if something in that module would then be live.
//!
//! In doubt, code is kept. No compiler is asked, so the result is the same on every machine.

mod candidates;
mod expansion;
mod mentions;
mod resolve;

use crate::outline::Outline;
use crate::source::{Edits, Source};
use crate::tokens::{self, range};
use anyhow::Result;
use mentions::Mentions;
use proc_macro2::TokenStream;
use resolve::Resolver;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use syn::{Item, UseTree};

/// The byte offset at which a candidate starts, which identifies it.
#[derive(Clone, Copy, Eq, Hash, Ord, PartialEq, PartialOrd)]
struct Start(usize);

/// A fact about the live code.
#[derive(Clone, Eq, Hash, PartialEq)]
enum Fact {
    /// Live code mentions this name in a position where it could be any item.
    Name(String),
    /// Live code mentions this name in a position where it can only be a method or a field.
    Member(String),
    /// Live code contains `owner::name`. The owner is `None` if it could be any type, or if there
    /// is none.
    Associated { owner: Option<String>, name: String },
    /// Live code may call a macro of this name.
    Call(String),
    /// Live code has a `use` of this name.
    Import(String),
    /// Live code has a path that contains `parent::name`. The parent is `None` if it could be any
    /// module.
    Step { parent: Option<String>, name: String },
    /// Live code has `use module::*`. The module is `None` if it could be any module.
    Glob(Option<String>),
    /// This candidate is live.
    Live(Start),
    /// Something other than an import is live in this module.
    CodeIn(Start),
    /// Something in this module would be live, if live code had a glob import of the module.
    Wants(Start),
}

#[derive(Clone)]
enum Condition {
    Fact(Fact),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    const ALWAYS: Condition = Condition::All(Vec::new());
    const NEVER: Condition = Condition::Any(Vec::new());

    fn any_of(facts: impl IntoIterator<Item = Fact>) -> Self {
        Condition::Any(facts.into_iter().map(Condition::Fact).collect())
    }

    fn and(self, other: Condition) -> Self {
        Condition::All(vec![self, other])
    }

    fn or(self, other: Condition) -> Self {
        Condition::Any(vec![self, other])
    }

    fn holds(&self, is_known: &impl Fn(&Fact) -> bool) -> bool {
        match self {
            Condition::Fact(fact) => is_known(fact),
            Condition::All(parts) => parts.iter().all(|part| part.holds(is_known)),
            Condition::Any(parts) => parts.iter().any(|part| part.holds(is_known)),
        }
    }
}

/// A piece of code that can be dropped: a module, an item, a method, one name of a `use`, or a
/// macro's rule.
struct Candidate {
    range: Range<usize>,
    /// The enclosing candidate, which becomes live when this one does.
    parent: Option<Start>,
    /// The condition under which the candidate is live.
    reason: Condition,
    /// The candidate's code, without the code of the candidates inside it.
    code: TokenStream,
    /// The module for which the candidate counts as code. It is `None` for an import and for a
    /// module.
    module: Option<Start>,
    /// Whether the candidate is a private import or macro, which is needed only if other code in
    /// its module is live.
    is_private: bool,
    /// The text that must replace the candidate if it is dropped.
    stub: Option<&'static str>,
}

/// Returns `libraries` without the code that `solver` cannot reach. `libraries` is one module with
/// a submodule for each library. An import from an `unavailable` dependency is kept only if live
/// code names what it imports.
pub fn used_by(solver: &str, libraries: &Source, unavailable: &BTreeSet<String>) -> Result<Source> {
    let file: syn::File = syn::parse_str(&libraries.text)?;
    let outline = Outline::of(&file);
    let solver = tokens::parse(solver)?;
    let mentions = Mentions::new(&outline, solver.clone(), tokens::parse(&libraries.text)?);
    let candidates =
        candidates::find(&file, &outline, Resolver::new(&outline, unavailable), &mentions);
    let facts = propagate(&candidates, mentions.of(solver), &mentions);

    let is_live = |start: Start| facts.contains(&Fact::Live(start));
    let (mut dead, mut edits) = (Vec::new(), Edits::default());
    for (&start, candidate) in &candidates {
        match candidate.stub {
            _ if is_live(start) || !candidate.parent.is_none_or(is_live) => {}
            Some(stub) => edits.replace(candidate.range.clone(), stub),
            None => dead.push(candidate.range.clone()),
        }
    }
    trim_imports(&file.items, &mut dead, &libraries.text, &mut edits);
    for range in dead {
        edits.remove(&libraries.text, with_comments(&libraries.text, range));
    }
    Ok(edits.apply(libraries))
}

/// Makes each candidate live whose condition holds, until no new fact follows.
fn propagate(
    candidates: &BTreeMap<Start, Candidate>,
    mut facts: HashSet<Fact>,
    mentions: &Mentions,
) -> HashSet<Fact> {
    loop {
        let known = facts.len();
        for (&start, candidate) in candidates {
            if candidate.reason.holds(&|fact| facts.contains(fact)) {
                make_live(start, candidates, mentions, &mut facts);
            }
            if let Some(parent) = candidate.parent
                && !candidate.is_private
            {
                let assumed = [Fact::Live(parent), Fact::Glob(None)];
                if candidate.reason.holds(&|fact| assumed.contains(fact) || facts.contains(fact)) {
                    facts.insert(Fact::Wants(parent));
                }
            }
        }
        if facts.len() == known {
            return facts;
        }
    }
}

/// Adds the candidate at `start` to the live code, with those that it is inside of.
fn make_live(
    start: Start,
    candidates: &BTreeMap<Start, Candidate>,
    mentions: &Mentions,
    facts: &mut HashSet<Fact>,
) {
    if !facts.insert(Fact::Live(start)) {
        return;
    }
    let candidate = &candidates[&start];
    facts.extend(mentions.of(candidate.code.clone()));
    facts.extend(candidate.module.map(Fact::CodeIn));
    if let Some(parent) = candidate.parent {
        facts.insert(Fact::Wants(parent));
        make_live(parent, candidates, mentions, facts);
    }
}

/// Rewrites each `use` without its `dead` names, and takes those out of the list.
fn trim_imports(items: &[Item], dead: &mut Vec<Range<usize>>, text: &str, edits: &mut Edits) {
    for item in items {
        if let Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = item {
            trim_imports(items, dead, text, edits);
        }
        let Item::Use(import) = item else { continue };
        let tree = range(&import.tree);
        let names: Vec<_> = dead.extract_if(.., |name| tree.contains(&name.start)).collect();
        if !names.is_empty() {
            match remaining(&import.tree, &names, text) {
                Some(rest) => edits.replace(tree, rest),
                None => dead.push(range(import)),
            }
        }
    }
}

fn remaining(tree: &UseTree, dead: &[Range<usize>], text: &str) -> Option<String> {
    match tree {
        UseTree::Path(path) => {
            Some(format!("{}::{}", path.ident, remaining(&path.tree, dead, text)?))
        }
        UseTree::Group(group) => {
            let mut trees: Vec<_> =
                group.items.iter().filter_map(|tree| remaining(tree, dead, text)).collect();
            let needs_braces =
                trees.len() > 1 || trees.first().is_some_and(|tree| tree.starts_with("self"));
            if needs_braces { Some(format!("{{{}}}", trees.join(", "))) } else { trees.pop() }
        }
        leaf => (!dead.contains(&range(leaf))).then(|| text[range(leaf)].into()),
    }
}

/// Extends the byte range of `item` over the comment lines directly above it.
fn with_comments(text: &str, mut item: Range<usize>) -> Range<usize> {
    while let Some(above) = text[..item.start].trim_end_matches([' ', '\t']).strip_suffix('\n') {
        let line = above.rsplit('\n').next().unwrap_or_default().trim_start();
        // A line with a quote or the end of a comment may be the end of something longer.
        if !line.starts_with("// ") || line.contains('"') || line.contains("*/") {
            break;
        }
        item.start = above.len() - line.len();
    }
    item
}
