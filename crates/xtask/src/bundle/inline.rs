//! Turns a crate's files into one text, without the code that no judge would build.

use super::cfg::{self, Features};
use super::hazards::{self, Hazard, Severity};
use super::layout;
use super::source::{Edits, Source};
use super::tokens::{attribute, leading_attributes, range};
use anyhow::{Context, Result, anyhow, bail, ensure};
use quote::ToTokens;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemMacro, ItemMod, Stmt, TraitItem};

const DEEPEST_MODULE: usize = 32;

/// Reads the files of one crate.
pub struct Reader<'a> {
    /// Messages show paths from here.
    pub root: &'a Path,
    pub features: &'a Features,
    /// An exported macro sees the features of the crate that calls it.
    pub solver_features: &'a Features,
    pub is_library: bool,
    pub keeps_docs: bool,
    /// The I/O library is the one place for `stdin()` and its like.
    pub is_io: bool,
    /// Each file that it reads is added here.
    pub files: &'a mut Vec<PathBuf>,
}

/// The edits to one file.
struct Inliner<'a, 'b> {
    reader: &'a mut Reader<'b>,
    text: &'a str,
    depth: usize,
    /// Where `mod name;` looks for its file.
    folder: PathBuf,
    /// What `#[path]` is relative to.
    path_base: PathBuf,
    edits: Edits,
    exported_macros: Vec<Range<usize>>,
    /// The first module that could not be read, and its line.
    failure: Option<(usize, anyhow::Error)>,
}

impl Reader<'_> {
    /// The file at `path`, with the modules that it has in `folder` inline.
    pub fn read(&mut self, path: &Path, folder: PathBuf, depth: usize) -> Result<Source> {
        let shown = path.strip_prefix(self.root).unwrap_or(path).display();
        ensure!(depth <= DEEPEST_MODULE, "{shown} is a module of itself");
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
        self.files.push(path.into());
        let text = as_rustc_reads(&text);
        let file: syn::File = syn::parse_str(&text)
            .map_err(|error| anyhow!("{shown}:{}: {error}", error.span().start().line))?;
        if cfg::excludes(&file.attrs, self.features) {
            return Ok(Source::default());
        }
        let mut inliner = Inliner {
            reader: self,
            text: &text,
            depth,
            folder,
            path_base: path.with_file_name(""),
            edits: Edits::default(),
            exported_macros: Vec::new(),
            failure: None,
        };
        inliner.visit_file(&file);
        if let Some((line, error)) = inliner.failure {
            bail!("{shown}:{line}: {error:#}");
        }
        let mut hazards = inliner.settle_features(&file);
        if !inliner.reader.is_io {
            hazards.extend(hazards::find(file.to_token_stream()));
        }
        hazards.retain(|(place, _)| !inliner.edits.covers(*place));
        for (place, hazard) in &mut hazards {
            let line = 1 + text[..*place].matches('\n').count();
            hazard.message = format!("{shown}:{line}: {}", hazard.message);
            ensure!(hazard.severity != Severity::Refusal, hazard.message.clone());
        }
        Ok(inliner.edits.apply(&Source { text, hazards }))
    }
}

/// Without a byte order mark, a shebang or CRLF, and with one final newline.
fn as_rustc_reads(text: &str) -> String {
    let mut text = text.trim_start_matches('\u{feff}').trim_end().replace("\r\n", "\n") + "\n";
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text.drain(..text.find('\n').unwrap_or(0));
    }
    text
}

impl Inliner<'_, '_> {
    /// A judge sets no feature, so the test for one that is on becomes `all()`, which is true.
    fn settle_features(&mut self, file: &syn::File) -> Vec<(usize, Hazard)> {
        let mut hazards = Vec::new();
        for (test, name) in cfg::feature_tests(file.to_token_stream(), false) {
            let is_on = self.reader.features.contains(&name);
            let is_exported = self.exported_macros.iter().any(|body| body.contains(&test.start));
            if is_exported && is_on != self.reader.solver_features.contains(&name) {
                let message = format!(
                    "this macro tests its caller's feature {name:?}: \
                     set that alike in the solver and in the library"
                );
                hazards.push((test.start, Hazard { severity: Severity::RefusalIfUsed, message }));
            } else if is_on && !self.edits.covers(test.start) {
                self.edits.replace(test, "all()");
            }
        }
        hazards
    }

    /// Removes `node` if it is a test or behind a feature that is off. Tells whether it stays.
    fn keep(&mut self, node: &impl ToTokens) -> bool {
        let is_excluded = cfg::excludes(&leading_attributes(node), self.reader.features);
        if is_excluded {
            self.edits.remove(self.text, range(node));
        }
        !is_excluded
    }

    fn inline_module(&mut self, module: &ItemMod) -> Result<()> {
        let name = module.ident.unraw().to_string();
        let path = cfg::module_path(&module.attrs, self.reader.features)?;
        let path = path.map(|path| self.path_base.join(path));
        let folder = self.folder.join(&name);
        if module.content.is_some() {
            let outer = (self.folder.clone(), self.path_base.clone());
            self.folder = path.unwrap_or(folder);
            self.path_base = self.folder.clone();
            visit::visit_item_mod(self, module);
            (self.folder, self.path_base) = outer;
            return Ok(());
        }
        let flat = self.folder.join(format!("{name}.rs"));
        let nested = folder.join("mod.rs");
        let (file, folder) = match (path, flat.exists(), nested.exists()) {
            (Some(file), ..) => (file.clone(), file.with_file_name("")),
            (None, true, false) => (flat, folder),
            (None, false, true) => (nested, folder),
            (None, true, true) => bail!("module {name} has two files, {flat:?} and {nested:?}"),
            (None, false, false) => bail!("module {name} has no file: add {flat:?} or {nested:?}"),
        };
        let body = self.reader.read(&file, folder, self.depth + 1)?;
        let line = self.text[..range(&module.ident).start].rsplit('\n').next().unwrap_or_default();
        let margin = &line[..line.len() - line.trim_start().len()];
        let body = layout::indent(&body, &format!("{margin}    "))?;
        self.edits.replace(range(&module.semi), body.between(" {\n", &format!("{margin}}}")));
        visit::visit_item_mod(self, module);
        Ok(())
    }
}

impl<'ast> Visit<'ast> for Inliner<'_, '_> {
    fn visit_item(&mut self, item: &'ast Item) {
        if self.keep(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        if self.keep(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &'ast TraitItem) {
        if self.keep(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        if self.keep(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let is = |name| attribute.path().is_ident(name);
        // rustc takes a macro under a tool's attribute for generated, and will not export it.
        let is_for_rustfmt = attribute.path().segments[0].ident == "rustfmt";
        let is_needless = is("no_std") || is_for_rustfmt || is("doc") && !self.reader.keeps_docs;
        if is("path") || self.reader.is_library && is_needless {
            self.edits.remove(self.text, range(attribute));
        }
    }

    fn visit_item_macro(&mut self, item: &'ast ItemMacro) {
        if attribute(&item.attrs, "macro_export").is_some() {
            self.exported_macros.push(range(&item.mac));
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if let Err(error) = self.inline_module(module) {
            self.failure.get_or_insert((module.ident.span().start().line, error));
        }
    }
}
