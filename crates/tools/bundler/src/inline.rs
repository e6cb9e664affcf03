//! Turns a crate's files into one text, without the code that no judge would build.

use crate::cfg::{self, FeatureTests, Within};
use crate::source::{Edits, Source};
use crate::syntax::leading_attributes;
use crate::tokens::{range, word};
use crate::{Crate, ReadFile, layout, lints};
use anyhow::{Context, Result, anyhow, bail, ensure};
use quote::ToTokens;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMod};

const DEEPEST_MODULE: usize = 32;

/// Reads the files of one crate.
pub struct Reader<'a> {
    pub member: &'a Crate,
    pub solver: &'a Crate,
    pub read_file: ReadFile<'a>,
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
    /// The byte offset of the first module that could not be read, and the error.
    failure: Option<(usize, anyhow::Error)>,
}

impl Reader<'_> {
    /// Reads the file at `path`, and inlines its modules, whose files are in `folder`.
    pub fn read(&mut self, path: &Path, folder: PathBuf, depth: usize) -> Result<Source> {
        let shown = path.display();
        ensure!(depth <= DEEPEST_MODULE, "{shown} is a module of itself");
        let text = (self.read_file)(path).with_context(|| format!("cannot read {shown}"))?;
        let source = Source::of_file(&self.member.name, path, as_rustc_reads(&text));
        let file: syn::File = syn::parse_str(&source.text)
            .map_err(|error| anyhow!("{shown}:{}: {error}", error.span().start().line))?;
        if cfg::excludes(&file.attrs, &self.member.features) {
            return Ok(Source::default());
        }
        let mut edits = Edits::default();
        let tests = FeatureTests { own: &self.member.features, solver: &self.solver.features };
        tests.settle(file.to_token_stream(), Within::default(), &mut edits);
        let path_base = path.with_file_name("");
        let text = &source.text;
        let mut inliner =
            Inliner { reader: self, text, depth, folder, path_base, edits, failure: None };
        inliner.visit_file(&file);
        match inliner.failure {
            Some((place, error)) => bail!(source.message_at(place, &format!("{error:#}"))),
            None => Ok(inliner.edits.apply(&source)),
        }
    }
}

/// Returns `text` without a byte order mark, a shebang or CRLF, and with one final newline.
fn as_rustc_reads(text: &str) -> String {
    let mut text = text.trim_start_matches('\u{feff}').trim_end().replace("\r\n", "\n") + "\n";
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text.drain(..text.find('\n').unwrap_or(0));
    }
    text
}

impl Inliner<'_, '_> {
    /// Removes `node` if it is a test or behind a feature that is off. Tells whether it stays.
    fn keep(&mut self, node: &impl ToTokens) -> bool {
        let is_excluded = cfg::excludes(&leading_attributes(node), &self.reader.member.features);
        if is_excluded {
            // A field, a variant or a match arm takes its comma with it.
            let Range { start, end } = range(node);
            let rest = &self.text[end..];
            let comma = rest.trim_start().strip_prefix(',').map_or(0, |it| rest.len() - it.len());
            self.edits.remove(self.text, start..end + comma);
        }
        !is_excluded
    }

    fn inline_module(&mut self, module: &ItemMod) -> Result<()> {
        let name = word(&module.ident);
        let path = cfg::module_path(&module.attrs, &self.reader.member.features)?;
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
        let mut exists = |file| {
            !(self.reader.read_file)(file).is_err_and(|error| error.kind() == ErrorKind::NotFound)
        };
        let (file, folder) = match (path, exists(&flat), exists(&nested)) {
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

/// Visitors that remove a node if it is off, and otherwise look inside it.
macro_rules! visit_if_kept {
    ($($visit:ident: $node:ident,)*) => {$(
        fn $visit(&mut self, node: &'ast syn::$node) {
            if self.keep(node) {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Inliner<'_, '_> {
    visit_if_kept! {
        visit_item: Item,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_stmt: Stmt,
        visit_arm: Arm,
        visit_variant: Variant,
        visit_field: Field,
        visit_field_value: FieldValue,
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let Reader { member, solver, .. } = *self.reader;
        let is_library = !std::ptr::eq(member, solver);
        let is = |name| attribute.path().is_ident(name);
        // Under `#[rustfmt::skip]` a macro counts as generated, and rustc refuses a path to it.
        let is_for_rustfmt = attribute.path().segments[0].ident == "rustfmt";
        // A `#[doc = ...]` may include a file, which a judge does not have. A comment cannot.
        let is_comment = self.text[range(attribute)].starts_with('/');
        let is_needless = is("no_std")
            || is_for_rustfmt
            || cfg::always_holds(attribute, &member.features)
            || is("doc") && (member.is_io || !is_comment)
            // The module that holds the libraries allows all that the I/O library needs.
            || is("allow") && member.is_io;
        if is("path") || is_library && is_needless {
            self.edits.remove(self.text, range(attribute));
        } else {
            lints::ease(attribute, is_library, &mut self.edits);
        }
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if let Err(error) = self.inline_module(module) {
            self.failure.get_or_insert((range(&module.ident).start, error));
        }
    }
}
