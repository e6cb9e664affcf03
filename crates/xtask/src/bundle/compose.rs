//! Joins a solver and its libraries into one text.

use super::crates::{Crate, Graph};
use super::inline::Reader;
use super::names::{Names, ParsedCrate};
use super::source::{Edits, Source};
use super::tokens::{self, range};
use super::{FileKind, generated, hazards, layout, paths, prune};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::path::PathBuf;

const IO_BEGINS: &str = "// ---- The input and output library begins here. ----";
const LIBRARIES_FIRST: &str = "// The libraries come first, out of reach of the solver's macros.";

pub struct Bundle {
    pub text: String,
    /// The part of it that is libraries.
    pub libraries: String,
    pub warnings: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// The solver's file of this `kind`. A solver that does not use io-fast has no `short.rs`.
pub fn bundle(workspace: &Workspace, graph: &Graph, kind: FileKind) -> Result<Option<Bundle>> {
    if kind == FileKind::Short && graph.all().all(|member| member.twin().is_none()) {
        return Ok(None);
    }
    let mut files = Vec::new();
    let read = |member| read(workspace, graph, member, kind, &mut files);
    let crates = graph.all().map(read).collect::<Result<Vec<_>>>()?;
    let (solver, lints) = confine_lints(&rewrite(&crates[0], &crates)?)?;
    let libraries = prune::used_by(&solver.text, &as_modules(&crates, &lints)?)?;
    let has_io = libraries.text.contains(IO_BEGINS);
    if kind == FileKind::Short && !has_io {
        return Ok(None);
    }
    let hazards = solver.hazards.iter().chain(&libraries.hazards).map(|(_, hazard)| hazard);
    let warnings = hazards::warnings(&hazards.collect::<Vec<_>>(), has_io)?;

    let mut libraries = layout::tidy(&libraries.text)?.trim().to_owned();
    if kind == FileKind::Submit {
        libraries = layout::compact(&libraries)?;
    }
    let mut body = join(solver.text.trim(), &libraries, &crates)?;
    body += &standard_crates(&body, &crates)?;
    let text = generated::with_heading(&graph.solver.problem, kind, &body);
    Ok(Some(Bundle { text, libraries, warnings, files }))
}

fn read<'a>(
    workspace: &Workspace,
    graph: &Graph,
    member: &'a Crate,
    kind: FileKind,
    files: &mut Vec<PathBuf>,
) -> Result<ParsedCrate<'a>> {
    let mut reader = Reader {
        root: &workspace.root,
        features: &member.features,
        solver_features: &graph.main.features,
        is_library: !member.target.is_bin(),
        keeps_docs: member.is_algorithm() && kind == FileKind::Short,
        is_io: member.twin().is_some(),
        files,
    };
    let twin = member.twin().filter(|_| kind == FileKind::Short);
    let root = twin.unwrap_or(member.target.src_path.clone().into());
    ParsedCrate::new(member, reader.read(&root, root.with_file_name(""), 0)?)
}

fn rewrite(member: &ParsedCrate, all: &[ParsedCrate]) -> Result<Source> {
    paths::rewrite(member, &Names::of(member, all))
        .with_context(|| format!("in {}", member.of.package.name))
}

/// Each crate but the first, as a module that allows `lints`.
fn as_modules(crates: &[ParsedCrate], lints: &str) -> Result<Source> {
    let mut modules = Source::default();
    for library in &crates[1..] {
        if library.of.twin().is_some() {
            modules.text += &format!("{IO_BEGINS}\n");
        }
        let name = crates[0].module_for(&library.of.name());
        let head = format!("#[allow({lints})]\npub mod {name} {{\n");
        let body = layout::indent(&rewrite(library, crates)?, "    ")?;
        modules.append(&body.between(&head, "}\n\n"));
    }
    Ok(modules)
}

/// The solver's crate-wide lints now cover the libraries too. This returns the solver, with
/// `forbid` eased so that they can opt out, and the lints that they must allow.
fn confine_lints(solver: &Source) -> Result<(Source, String)> {
    let mut edits = Edits::default();
    let mut lints = String::from("unused");
    for attribute in &syn::parse_str::<syn::File>(&solver.text)?.attrs {
        let Ok(list) = attribute.meta.require_list() else { continue };
        if ["warn", "deny", "forbid"].iter().any(|level| list.path.is_ident(level)) {
            lints += &format!(", {}", list.tokens.to_string().trim_end_matches([',', ' ']));
        }
        if list.path.is_ident("forbid") {
            edits.replace(range(&list.path), "deny");
        }
    }
    Ok((edits.apply(solver), lints))
}

/// The solver is on top, unless one of its macros would then capture a library's call.
fn join(solver: &str, libraries: &str, crates: &[ParsedCrate]) -> Result<String> {
    if libraries.is_empty() {
        return Ok(format!("{solver}\n"));
    }
    let mut called = crates[1..].iter().flat_map(|library| &library.outline.called_macros);
    if !called.any(|name| crates[0].outline.defines_macro(name)) {
        return Ok(format!("{solver}\n\n{libraries}\n"));
    }
    let attributes = syn::parse_str::<syn::File>(solver)?.attrs;
    let (top, rest) = solver.split_at(attributes.last().map_or(0, |last| range(last).end));
    let text = format!("{top}\n{LIBRARIES_FIRST}\n{libraries}\n\n{}\n", rest.trim_start());
    Ok(text.trim_start().into())
}

/// Declares `core` and `alloc` where they are used: edition 2015 looks for `core` at the root,
/// and every edition for `alloc`.
fn standard_crates(body: &str, crates: &[ParsedCrate]) -> Result<String> {
    let mut missing = vec!["core", "alloc"];
    missing.retain(|name| {
        let mut bindings = crates.iter().flat_map(|member| member.outline.bindings());
        bindings.all(|binding| binding.name != *name)
            && crates[0].extern_crates().all(|item| item.ident != name)
    });
    let mut declarations = String::new();
    tokens::walk(tokens::parse(body)?, &mut |at| {
        let starts_path = |name: &mut &str| tokens::is(at.token, name) && at.starts_path();
        for name in missing.extract_if(.., starts_path) {
            declarations += &format!("\n#[allow(unused_extern_crates)]\nextern crate {name};\n");
        }
    });
    Ok(declarations)
}
