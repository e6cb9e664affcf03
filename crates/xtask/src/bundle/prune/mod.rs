//! Drops the libraries' unused items.
//!
//! An item is kept once kept code mentions its name. That errs towards keeping, holds for
//! every `cfg`, and asks no compiler, so the result is the same everywhere.

mod cut;
mod macros;
mod mentions;
mod names;
mod optional;
mod piece;

use super::edits::Edits;
use super::tokens::range;
use anyhow::Result;
use cut::Pieces;
use mentions::ANY_GLOB;
pub use optional::{Optional, leave_out_optional};
use piece::Piece;
use std::collections::HashSet;
use std::ops::Range;
use syn::{Item, UseTree};

/// Each of `libraries`, a module's name and body, without what `solver` cannot reach.
/// One that it does not reach at all is `None`.
pub fn unused(solver: &str, libraries: &[(String, String)]) -> Result<Vec<Option<String>>> {
    let files = libraries
        .iter()
        .map(|(_, body)| syn::parse_str(body))
        .collect::<syn::Result<Vec<syn::File>>>()?;
    let names = names::Declared::in_all(&files, libraries.iter().map(|(name, _)| name.clone()));
    let pieces = |(file, (name, _)): (&syn::File, &(String, _))| Pieces::of(name, file, &names);
    let mut pieces: Vec<_> = files.iter().zip(libraries).map(pieces).collect();

    let mut live = mentions::outside_tests(&syn::parse_str(solver)?);
    loop {
        let is_vague = |word: &String| {
            word.strip_prefix(ANY_GLOB).is_some_and(|module| !names.is_module(module))
        };
        if live.iter().any(is_vague) {
            live.insert(ANY_GLOB.into());
        }
        if pieces.iter_mut().map(|library| keep_reached(library, &mut live)).sum::<usize>() == 0 {
            break;
        }
    }

    let cut = |((pieces, file), (_, body)): ((&Vec<Piece>, &syn::File), &(_, String))| {
        pieces[0].is_kept.then(|| without_dropped(body, file, pieces))
    };
    Ok(pieces.iter().zip(&files).zip(libraries).map(cut).collect())
}

/// Keeps the pieces of one library that `live` names reach, and counts the new ones.
fn keep_reached(pieces: &mut [Piece], live: &mut HashSet<String>) -> usize {
    let mut count = 0;
    for index in 0..pieces.len() {
        // A library that nothing names is not even linked.
        let is_linked = index == 0 || pieces[0].is_kept;
        if !pieces[index].is_kept && is_linked && pieces[index].is_reached(live, pieces) {
            let mut next = Some(index);
            while let Some(piece) = next.map(|index| &mut pieces[index]) {
                live.extend(piece.mentions.drain());
                (piece.is_kept, next) = (true, piece.parent);
            }
            count += 1;
        }
    }
    count
}

fn without_dropped(source: &str, file: &syn::File, pieces: &[Piece]) -> String {
    let in_kept_parent = |piece: &&Piece| piece.parent.is_some_and(|parent| pieces[parent].is_kept);
    let dropped: Vec<_> =
        pieces.iter().filter(in_kept_parent).filter(|piece| !piece.is_kept).collect();
    let mut edits = Edits::new(source);
    for piece in dropped.iter().filter(|piece| !piece.is_import) {
        edits.remove(with_comments(source, piece.range.clone()));
    }
    let leaves: Vec<_> =
        dropped.iter().filter(|piece| piece.is_import).map(|piece| piece.range.clone()).collect();
    trim_imports(&file.items, &leaves, &mut edits);
    edits.apply()
}

fn trim_imports(items: &[Item], dropped: &[Range<usize>], edits: &mut Edits) {
    for item in items {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                trim_imports(items, dropped, edits)
            }
            Item::Use(import) if dropped.iter().any(|leaf| range(import).contains(&leaf.start)) => {
                match remaining(&import.tree, dropped, edits.source) {
                    Some(tree) => edits.replace(range(&import.tree), tree),
                    None => edits.remove(with_comments(edits.source, range(import))),
                }
            }
            _ => {}
        }
    }
}

fn remaining(tree: &UseTree, dropped: &[Range<usize>], source: &str) -> Option<String> {
    match tree {
        UseTree::Path(path) => {
            Some(format!("{}::{}", path.ident, remaining(&path.tree, dropped, source)?))
        }
        UseTree::Group(group) => {
            let mut trees: Vec<_> =
                group.items.iter().filter_map(|tree| remaining(tree, dropped, source)).collect();
            let needs_braces =
                trees.len() > 1 || trees.first().is_some_and(|tree| tree.starts_with("self"));
            if needs_braces { Some(format!("{{{}}}", trees.join(", "))) } else { trees.pop() }
        }
        leaf => (!dropped.contains(&range(leaf))).then(|| source[range(leaf)].into()),
    }
}

/// `item`, and the comment lines right above it.
fn with_comments(source: &str, mut item: Range<usize>) -> Range<usize> {
    while let Some(above) = source[..item.start].trim_end_matches([' ', '\t']).strip_suffix('\n') {
        let line = above.rsplit('\n').next().unwrap_or_default().trim_start();
        // A line with a quote or the end of a comment may be the end of something longer.
        if !line.starts_with("// ") || line.contains('"') || line.contains("*/") {
            break;
        }
        item.start = above.len() - line.len();
    }
    item
}
