//! Joins a solver and its libraries into one text.

use crate::outline::Kind;
use crate::parsed_crate::ParsedCrate;
use crate::source::{Edits, Source};
use crate::tokens::{self, InContext, range};
use crate::{Bundle, Crate, Dependency, IoLibrary, ReadFile};
use crate::{absent_types, layout, lints, macros, paths, prune, refusals};
use anyhow::Result;
use std::cell::OnceCell;
use std::collections::BTreeSet;

const IO_BEGINS: &str = "// ---- The input and output library begins here. ----\n";
const LIBRARIES_FIRST: &str = "// The libraries come first, out of reach of the solver's macros.";

/// Joins `solver` and what it uses of `libraries`, in that order. A refusal starts with the file
/// and the line of its cause.
///
/// If the text would have over `most_bytes`, one library after another loses its comments, from the
/// last to the first, until the text fits or none is left.
pub fn bundle(
    solver: &Crate,
    libraries: &[Crate],
    most_bytes: usize,
    read_file: ReadFile,
) -> Result<Bundle> {
    let read = |input| ParsedCrate::read(input, solver, read_file);
    let crates = [solver].into_iter().chain(libraries).map(read).collect::<Result<Vec<_>>>()?;
    let home = free_name(&crates);
    let (main, modules) = rewrite(&crates, &home);
    let modules = split(&prune::used_by(&main.text, &modules, &unavailable(&crates))?)?;
    let library = |name: &String| libraries.iter().find(|library| library.name == *name);
    let mut kept = vec![(solver, &main)];
    kept.extend(modules.iter().filter_map(|(name, code)| Some((library(name)?, code))));

    for (member, code) in kept.iter().filter(|(member, _)| !member.is_io) {
        refusals::check(member, code)?;
    }
    let lints = lints::attributes(&Vec::from_iter(crates.iter().map(|it| it.input)), &kept[1..]);
    let io = kept.iter().map(|(member, _)| member).find(|member| member.is_io);

    let assemble = |parts: &[Source]| -> Result<Bundle> {
        let mut text = Source::default();
        for ((name, _), part) in modules.iter().zip(parts) {
            if io.is_some_and(|io| io.name == *name) {
                text.text += IO_BEGINS;
            }
            text.append(&part.between("", "\n"));
        }
        if !modules.is_empty() {
            let allowed = lints::off_in_libraries(&crates[0].file);
            text = text.between(&format!("#[allow({allowed})]\nmod {home} {{\n"), "}");
        }
        let program = standard_crates(join(&main.trimmed(), &text, &crates)?, &crates)?;
        Ok(Bundle {
            program: program.between(&format!("{lints}\n"), ""),
            io: io.map(|io| IoLibrary {
                name: io.name.clone(),
                path: format!("{home}::{}", io.name),
            }),
            libraries: text,
            kept_libraries: kept[1..].iter().map(|(library, _)| library.name.clone()).collect(),
        })
    };

    let mut parts = lay_out(&modules, &crates[1..])?;
    let mut bundle = assemble(&parts)?;
    for index in (0..parts.len()).rev().filter(|&it| library(&modules[it].0).is_some()) {
        if bundle.program.text.len() <= most_bytes {
            break;
        }
        parts[index] = layout::with_tabs(&layout::without_comments(&parts[index])?)?;
        bundle = assemble(&parts)?;
    }
    Ok(bundle)
}

/// A name for the module that holds the libraries.
fn free_name(crates: &[ParsedCrate]) -> String {
    let mut name = String::from("libraries");
    while crates.iter().flat_map(|it| it.outline.bindings()).any(|it| it.name == name) {
        name.push('_');
    }
    name
}

/// The rewritten solver, and a module called `home` with all the rewritten libraries in it.
fn rewrite(crates: &[ParsedCrate], home: &str) -> (Source, Source) {
    let path = format!("crate::{home}");
    let mut main = Source::default();
    let shadowing = OnceCell::new();
    let mut modules = Source::default();
    for member in crates {
        let (mut edits, dependencies) = paths::rewrite(member, crates, &path, &shadowing);
        macros::rewrite(member, crates, &path, &mut edits);
        if member.input.is_io {
            absent_types::remove(member, crates, &mut edits);
        }
        if member.is_solver {
            main = edits.apply(&member.source);
        } else {
            // It gets no more indentation, so that its lines keep their width.
            let body = edits.apply(&member.source);
            modules.append(&body.between(&format!("pub mod {} {{\n", member.input.name), "}\n"));
        }
        modules.text += &dependencies;
    }
    (main, modules.between(&format!("mod {home} {{\n"), "}\n"))
}

/// The names of the dependencies that kept code may not use.
fn unavailable(crates: &[ParsedCrate]) -> BTreeSet<String> {
    let dependencies = crates.iter().flat_map(|member| &member.input.dependencies);
    let missing = dependencies.filter(|(_, it)| matches!(it, Dependency::Unavailable(_)));
    missing.map(|(name, _)| name.clone()).collect()
}

/// `home` is the text of one module. This gives the name and the text of each module inside it.
fn split(home: &Source) -> Result<Vec<(String, Source)>> {
    let body = tokens::parse(&home.text)?.into_iter().last();
    let body: Vec<_> = body.iter().flat_map(tokens::inside).collect();
    let module = |at: InContext| {
        let part = range(&at.before[at.before.len() - 2]).start..range(&at.after[0]).end;
        (at.token.to_string(), home.part(part))
    };
    Ok(InContext::each(&body).filter(|at| at.follows(&["pub", "mod"])).map(module).collect())
}

/// Wraps the contents of `imports_module` in so many `layers` of a macro that does nothing.
///
/// A library may get one name from both a private `*` and a public one. If rustc resolves an import
/// of that name too early, it sees only the private one, and fails with "cannot determine
/// resolution". It expands a macro only once it has resolved all that it can. So each layer holds
/// the imports back by one round, and each such library needs one.
fn delayed(imports_module: &Source, layers: usize) -> Source {
    let Some((head, body)) = imports_module.text.split_once('{').filter(|_| layers > 0) else {
        return imports_module.clone();
    };
    let later = "macro_rules! later { ($($code:tt)*) => { $($code)* } }";
    format!("{head}{{\n{later}\n{}{body}{}", "later! { ".repeat(layers), " }".repeat(layers)).into()
}

/// The text of each of `modules`, which is one of the `libraries` or else a module of imports.
fn lay_out(modules: &[(String, Source)], libraries: &[ParsedCrate]) -> Result<Vec<Source>> {
    let library = |name: &String| libraries.iter().find(|it| it.input.name == *name);
    let text_of = |(index, (name, code)): (usize, &(String, Source))| {
        if let Some(library) = library(name) {
            let text = layout::tidy(code)?;
            return if library.input.is_io { layout::with_tabs(&text) } else { Ok(text) };
        }
        let later = modules[index..].iter().filter_map(|(name, _)| library(name));
        layout::tidy(&delayed(code, later.filter(|it| it.outline.has_mixed_globs()).count()))
    };
    modules.iter().enumerate().map(text_of).collect()
}

/// Puts the solver above the libraries. The libraries go first instead if one of them calls a macro
/// whose name the solver also defines, because a macro is visible in all the text below it.
fn join(solver: &Source, libraries: &Source, crates: &[ParsedCrate]) -> Result<Source> {
    if libraries.text.is_empty() {
        return Ok(solver.clone());
    }
    let mut edits = Edits::default();
    let mut called = crates[1..].iter().flat_map(|library| &library.outline.called_macros);
    if called.any(|name| crates[0].outline.defines_macro(name)) {
        let attributes = syn::parse_str::<syn::File>(&solver.text)?.attrs;
        let place = attributes.last().map_or(0, |last| range(last).end);
        edits.insert(place, libraries.between(&format!("\n{LIBRARIES_FIRST}\n"), "\n\n"));
    } else {
        edits.insert(solver.text.len(), libraries.between("\n", "\n"));
    }
    Ok(edits.apply(solver).trimmed())
}

/// Adds `extern crate` for `core` and `alloc`, if `program` uses them. Edition 2015 needs that line
/// for both, and later editions for `alloc`.
fn standard_crates(mut program: Source, crates: &[ParsedCrate]) -> Result<Source> {
    let mut missing = vec!["core", "alloc"];
    missing.retain(|name| {
        let mut bindings = crates.iter().flat_map(|member| member.outline.bindings());
        bindings.all(|it| it.name != *name || matches!(it.kind, Kind::ExternCrate))
            && !crates[0].outline.root_binds(name)
    });
    tokens::walk(tokens::parse(&program.text)?, &mut |at| {
        let starts_path = |name: &mut &str| tokens::is(at.token, name) && at.starts_path();
        for name in missing.extract_if(.., starts_path) {
            program.text += &format!("\n#[allow(unused_extern_crates)]\nextern crate {name};\n");
        }
    });
    Ok(program)
}
