//! Turns a crate's files into one text.

use super::edits::Edits;
use super::hazards::{self, Weight};
use super::tokens::range;
use super::{attributes, layout};
use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemMod, TraitItem};

const DEEPEST_MODULE: usize = 32;
/// Starts a comment that marks a hazard by its number, so that it goes where its code goes.
const MARKER: &str = "/*\u{e000}";

/// What to leave out of a crate, and how to lay it out.
#[derive(Clone, Copy)]
pub struct Style {
    /// A library loses its tests. The solver stays as it is.
    pub is_library: bool,
    pub keeps_docs: bool,
    /// Without indented modules, the file is smaller.
    pub indents: bool,
    /// The I/O library is the one place for `stdin()` and its like.
    pub is_io: bool,
}

/// What was met on the way through the files.
pub struct Ledger<'a> {
    /// Paths are shown from here.
    pub root: &'a Path,
    pub sources: Vec<PathBuf>,
    hazards: Vec<(Weight, String)>,
}

impl<'a> Ledger<'a> {
    pub fn new(root: &'a Path) -> Self {
        Ledger { root, sources: Vec::new(), hazards: Vec::new() }
    }

    /// Takes the markers out of `text`, and returns the hazards that were still marked.
    pub fn unmark(&self, text: &str) -> (String, Vec<&(Weight, String)>) {
        let mut parts = text.split(MARKER);
        let (mut clean, mut hazards) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
        for part in parts {
            let marked = part.split_once("*/");
            match marked.and_then(|(number, rest)| {
                Some((self.hazards.get(number.parse::<usize>().ok()?)?, rest))
            }) {
                Some((hazard, rest)) => {
                    hazards.push(hazard);
                    clean += rest;
                }
                None => clean.extend([MARKER, part]),
            }
        }
        (clean, hazards)
    }
}

/// The source of the crate whose root file is `root`, with its modules inline.
pub fn crate_source(root: &Path, style: Style, ledger: &mut Ledger) -> Result<String> {
    file_source(root, root.with_file_name(""), style, 0, ledger)
}

struct Inliner<'a, 'b> {
    style: Style,
    depth: usize,
    /// Where `mod name;` looks for its file, and what `#[path]` is relative to.
    folder: PathBuf,
    path_base: PathBuf,
    edits: Edits<'a>,
    ledger: &'a mut Ledger<'b>,
    /// The first module that could not be read, and its line.
    failure: Option<(usize, anyhow::Error)>,
}

fn file_source(
    path: &Path,
    folder: PathBuf,
    style: Style,
    depth: usize,
    ledger: &mut Ledger,
) -> Result<String> {
    let shown = path.strip_prefix(ledger.root).unwrap_or(path).display();
    ensure!(depth <= DEEPEST_MODULE, "{shown} is a module of itself");
    let source = std::fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
    ledger.sources.push(path.into());
    // rustc also reads CRLF as LF, in strings too.
    let mut source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
    if source.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        source.drain(..source.find('\n').unwrap_or(0));
    }
    let file: syn::File = match syn::parse_str(&source) {
        Ok(file) => file,
        Err(error) => bail!("{shown}:{}: {error}", error.span().start().line),
    };
    if attributes::any_is_for_tests(&file.attrs) {
        return Ok(String::new());
    }
    let (path_base, edits) = (path.with_file_name(""), Edits::new(&source));
    let mut inliner = Inliner { style, depth, folder, path_base, edits, ledger, failure: None };
    inliner.visit_file(&file);
    let Inliner { mut edits, failure, ledger, .. } = inliner;
    if let Some((line, error)) = failure {
        bail!("{shown}:{line}: {error:#}");
    }
    for hazard in hazards::find(file.to_token_stream()) {
        let place = hazard.span.byte_range().start;
        if !edits.covers(place) && !style.is_io {
            let text = format!("{shown}:{}: {}", hazard.span.start().line, hazard.text);
            ensure!(hazard.weight != Weight::Refusal, text);
            edits.insert(place, format!("{MARKER}{}*/", ledger.hazards.len()));
            ledger.hazards.push((hazard.weight, text));
        }
    }
    Ok(edits.apply().trim_start_matches('\n').trim_end().to_owned() + "\n")
}

impl Inliner<'_, '_> {
    /// Handles `node` if it is a test, and tells whether it was. The solver's tests stay.
    fn skip_test(&mut self, node: &impl ToTokens) -> bool {
        let is_test = attributes::is_for_tests(node);
        if is_test && self.style.is_library {
            self.edits.remove(range(node));
        } else if is_test {
            self.edits.replace(range(node), &self.edits.source[range(node)]);
        }
        is_test
    }

    fn module_body(&mut self, module: &ItemMod) -> Result<String> {
        let name = module.ident.unraw().to_string();
        let folder = self.folder.join(&name);
        let (flat, nested) = (self.folder.join(name.clone() + ".rs"), folder.join("mod.rs"));
        let (file, folder) = match (attributes::path(&module.attrs), flat.exists(), nested.exists())
        {
            (Some(path), ..) => {
                let file = self.path_base.join(path);
                (file.clone(), file.with_file_name(""))
            }
            (None, true, false) => (flat, folder),
            (None, false, true) => (nested, folder),
            (None, true, true) => bail!("module {name} has two files, {flat:?} and {nested:?}"),
            (None, false, false) => bail!("module {name} has no file: add {flat:?} or {nested:?}"),
        };
        let body = file_source(&file, folder, self.style, self.depth + 1, self.ledger)?;
        if !self.style.indents {
            return Ok(format!(" {{\n{body}}}"));
        }
        let line =
            self.edits.source[..range(&module.ident).start].rsplit('\n').next().unwrap_or_default();
        let margin = &line[..line.len() - line.trim_start().len()];
        Ok(format!(" {{\n{}{margin}}}", layout::indent(&body, &format!("{margin}    "))?))
    }
}

impl<'ast> Visit<'ast> for Inliner<'_, '_> {
    fn visit_item(&mut self, item: &'ast Item) {
        if !self.skip_test(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        if !self.skip_test(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &'ast TraitItem) {
        if !self.skip_test(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let is = |name| attribute.path().is_ident(name);
        // rustc takes a macro under a tool's attribute for generated, and will not export it.
        let is_for_rustfmt = attribute.path().segments[0].ident == "rustfmt";
        let is_idle = is("no_std") || is_for_rustfmt || is("doc") && !self.style.keeps_docs;
        if is("path") || self.style.is_library && is_idle {
            self.edits.remove(range(attribute));
        }
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if module.content.is_none() {
            match self.module_body(module) {
                Ok(body) => self.edits.replace(range(&module.semi), body),
                Err(error) => {
                    self.failure.get_or_insert((module.ident.span().start().line, error));
                }
            }
            return visit::visit_item_mod(self, module);
        }
        let outer = (self.folder.clone(), self.path_base.clone());
        self.folder = match attributes::path(&module.attrs) {
            Some(path) => self.path_base.join(path),
            None => self.folder.join(module.ident.unraw().to_string()),
        };
        self.path_base = self.folder.clone();
        visit::visit_item_mod(self, module);
        (self.folder, self.path_base) = outer;
    }
}
