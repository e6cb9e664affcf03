//! Joins a solver and its libraries into one text.

use crate::inline::Reader;
use crate::outline::{Kind, Outline};
use crate::source::{Edits, Source};
use crate::syntax::LINT_LEVELS;
use crate::tokens::{self, InContext, range};
use crate::{Bundle, Crate, Dependency, Layout, ReadFile};
use crate::{io_warnings, layout, macros, paths, prune, refusals};
use anyhow::Result;
use std::collections::BTreeMap;

const IO_BEGINS: &str = "// ---- The input and output library begins here. ----\n";
const LIBRARIES_FIRST: &str = "// The libraries come first, out of reach of the solver's macros.";

/// A crate as one text, with its syntax tree and its names.
pub struct ParsedCrate<'a> {
    pub input: &'a Crate,
    pub is_solver: bool,
    pub source: Source,
    pub file: syn::File,
    pub outline: Outline,
}

impl<'a> ParsedCrate<'a> {
    fn read(input: &'a Crate, solver: &Crate, read_file: ReadFile) -> Result<Self> {
        let mut reader = Reader { member: input, solver, read_file };
        let source = reader.read(&input.root, input.root.with_file_name(""), 0)?;
        let file = syn::parse_str(&source.text)?;
        let is_solver = std::ptr::eq(input, solver);
        Ok(ParsedCrate { input, is_solver, outline: Outline::of(&file), source, file })
    }

    /// The library behind each name by which it knows one.
    pub fn bundled_dependencies(&self) -> BTreeMap<String, String> {
        let bundled = |(name, dependency): (&String, &Dependency)| match dependency {
            Dependency::Bundled(library) => Some((name.clone(), library.clone())),
            _ => None,
        };
        self.input.dependencies.iter().filter_map(bundled).collect()
    }
}

/// Joins `solver` and what it uses of `libraries`, in that order. A refusal starts with the file
/// and the line of its cause.
pub fn bundle(solver: &Crate, libraries: &[Crate], read_file: ReadFile) -> Result<Bundle> {
    let inputs = [solver].into_iter().chain(libraries);
    let crates = inputs.map(|input| ParsedCrate::read(input, solver, read_file));
    let crates = crates.collect::<Result<Vec<_>>>()?;
    let mut home = String::from("libraries");
    while crates.iter().flat_map(|it| it.outline.bindings()).any(|it| it.name == home) {
        home.push('_');
    }
    let (main, modules) = rewrite(&crates, &home)?;
    let modules = split(&prune::used_by(&main.text, &modules)?)?;
    let library = |name: &String| libraries.iter().find(|library| library.name == *name);
    let mut kept = vec![(solver, &main)];
    kept.extend(modules.iter().filter_map(|(name, code)| Some((library(name)?, code))));

    let mut text = Source::default();
    for (name, code) in &modules {
        let heading = if library(name).is_some_and(|it| it.is_io) { IO_BEGINS } else { "" };
        text.append(&lay_out(code, library(name))?.between(heading, "\n"));
    }
    if !modules.is_empty() {
        text = text.between(&format!("#[allow({})]\nmod {home} {{\n", lints(&crates[0])), "}");
    }
    let joined = join(main.text.trim(), &text.text, &crates)?;
    Ok(Bundle {
        warnings: check(&kept)?,
        text: standard_crates(joined, &crates)?,
        libraries: text,
        kept_libraries: kept[1..].iter().map(|(library, _)| library.name.clone()).collect(),
    })
}

/// The solver as it reads in the bundle, and the module `home` with all libraries in it.
fn rewrite(crates: &[ParsedCrate], home: &str) -> Result<(Source, Source)> {
    let path = format!("crate::{home}");
    let mut main = Source::default();
    let mut modules = Source::default();
    for member in crates {
        let (mut edits, dependencies) = paths::rewrite(member, &path);
        macros::rewrite(member, crates, &path, &mut edits);
        modules.text += &dependencies;
        if member.is_solver {
            ease_forbidden_lints(member, &mut edits);
            main = edits.apply(&member.source);
        } else {
            let body = layout::indent(&edits.apply(&member.source), "    ")?;
            modules.append(&body.between(&format!("pub mod {} {{\n", member.input.name), "}\n"));
        }
    }
    Ok((main, modules.between(&format!("mod {home} {{\n"), "}\n")))
}

/// The solver's crate-wide lints now cover the libraries too, which must be able to opt out.
fn ease_forbidden_lints(solver: &ParsedCrate, edits: &mut Edits) {
    for attribute in solver.file.attrs.iter().filter(|it| it.path().is_ident("forbid")) {
        edits.replace(range(attribute.path()), "deny");
    }
}

/// The lints that the libraries opt out of.
fn lints(solver: &ParsedCrate) -> String {
    let mut lints = String::from("unused");
    for list in solver.file.attrs.iter().flat_map(|attribute| attribute.meta.require_list()) {
        if LINT_LEVELS.iter().any(|level| list.path.is_ident(level)) {
            lints += &format!(", {}", list.tokens.to_string().trim_end_matches([',', ' ']));
        }
    }
    lints
}

/// The name and the text of each module inside the one that `home` is.
fn split(home: &Source) -> Result<Vec<(String, Source)>> {
    let body = tokens::parse(&home.text)?.into_iter().last();
    let body: Vec<_> = body.iter().flat_map(tokens::inside).collect();
    let module = |at: InContext| {
        let part = range(&at.before[at.before.len() - 2]).start..range(&at.after[0]).end;
        (at.token.to_string(), home.part(part))
    };
    Ok(InContext::each(&body).filter(|at| at.follows(&["pub", "mod"])).map(module).collect())
}

fn lay_out(module: &Source, library: Option<&Crate>) -> Result<Source> {
    match library.map_or(Layout::Compact, |library| library.layout) {
        Layout::Documented | Layout::Plain => layout::tidy(module),
        Layout::Compact => layout::compact(module, false),
        Layout::Packed => layout::compact(module, true),
    }
}

/// The warnings for the code that is `kept`, or else its refusal.
fn check(kept: &[(&Crate, &Source)]) -> Result<Vec<String>> {
    let users: Vec<_> = kept.iter().filter(|(member, _)| !member.is_io).collect();
    let mut warnings = Vec::new();
    for (member, code) in &users {
        warnings.extend(refusals::check(member, code)?);
    }
    if users.len() < kept.len() {
        warnings.extend(io_warnings::find(&Vec::from_iter(users.iter().map(|(_, code)| *code)))?);
    }
    Ok(warnings)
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

/// `text`, with `core` and `alloc` declared if it uses them: edition 2015 looks for `core` at the
/// root, and every edition for `alloc`.
fn standard_crates(mut text: String, crates: &[ParsedCrate]) -> Result<String> {
    let mut missing = vec!["core", "alloc"];
    missing.retain(|name| {
        let mut bindings = crates.iter().flat_map(|member| member.outline.bindings());
        bindings.all(|it| it.name != *name || matches!(it.kind, Kind::ExternCrate))
            && !crates[0].outline.root_binds(name)
    });
    tokens::walk(tokens::parse(&text)?, &mut |at| {
        let starts_path = |name: &mut &str| tokens::is(at.token, name) && at.starts_path();
        for name in missing.extract_if(.., starts_path) {
            text += &format!("\n#[allow(unused_extern_crates)]\nextern crate {name};\n");
        }
    });
    Ok(text)
}
