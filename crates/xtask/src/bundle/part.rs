//! One crate of a bundle, and what its names must come to mean there.

use super::Edition;
use super::crates::Crate;
use super::inline::{self, Ledger, Style};
use super::paths::{self, Names};
use super::scopes::Scopes;
use super::survey::{self, Survey};
use anyhow::{Context, Result};

const STD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne eprint eprintln file format format_args line \
    matches panic print println stringify thread_local todo try unimplemented unreachable vec \
    write writeln";

/// A crate as one text.
pub struct Part<'a> {
    pub of: &'a Crate<'a>,
    source: String,
    file: syn::File,
    pub survey: Survey,
    scopes: Scopes,
}

impl<'a> Part<'a> {
    pub fn read(of: &'a Crate, edition: Edition, ledger: &mut Ledger) -> Result<Self> {
        let (is_library, twin) = (!of.target.is_bin(), of.twin().filter(|_| !of.target.is_bin()));
        let (keeps_docs, indents) = (of.is_algorithm(), edition == Edition::Short);
        let style = Style { is_library, keeps_docs, indents, is_io: twin.is_some() };
        let root =
            twin.filter(|_| edition == Edition::Short).unwrap_or(of.target.src_path.clone().into());
        let source = inline::crate_source(&root, style, ledger)?;
        let file = syn::parse_str(&source)?;
        Ok(Part { of, survey: Survey::of(&file), scopes: Scopes::of(&file), source, file })
    }

    /// The module that holds `library`, where this is the solver and has first pick of names.
    pub fn module_for(&self, library: &str) -> String {
        let is_taken = self.scopes.root_bindings().iter().any(|binding| binding.name == library);
        format!("{library}{}", if is_taken { "_library" } else { "" })
    }

    pub fn rewritten(&self, main: &Part, libraries: &[Part]) -> Result<String> {
        let names = self.names(main, libraries);
        let rewritten = paths::rewrite(&self.source, &self.file, &self.scopes, &names);
        rewritten.with_context(|| format!("in {}", self.of.package.name))
    }

    fn names(&self, main: &Part, libraries: &[Part]) -> Names {
        let own = &self.survey;
        let mut names = Names {
            module: (!self.of.target.is_bin()).then(|| main.module_for(&self.of.name())),
            uses_from_root: self.of.target.edition == cargo_metadata::Edition::E2015,
            called_macros: own.called_macros.clone(),
            ..Names::default()
        };
        names.libraries.extend(
            self.of.known.iter().map(|(name, library)| (name.clone(), main.module_for(library))),
        );
        for item in &own.externs {
            self.add_extern(item, libraries, &mut names);
        }
        if let Some(module) = &names.module {
            names
                .macros
                .extend(own.exported_macros.iter().map(|name| (name.clone(), module.clone())));
            // Which is meant depends on the order of the text.
            let is_doubtful =
                |name: &&String| own.local_macros.contains(*name) || is_std_macro(name);
            names.doubtful_macros.extend(own.exported_macros.iter().filter(is_doubtful).cloned());
        }
        let everyone = || libraries.iter().chain([main]).map(|part| &part.survey);
        let others = everyone().filter(|survey| !std::ptr::eq(*survey, own));
        names.foreign_macros.extend(others.flat_map(|survey| survey.local_macros.clone()));
        for name in names.libraries.keys() {
            if own.modules.contains(name)
                || everyone().any(|survey| survey.public_modules.contains(name))
            {
                names.module_names.insert(name.clone());
            } else if everyone()
                .any(|survey| survey.functions.contains(name) || survey.defines_macro(name))
            {
                names.value_names.insert(name.clone());
            }
        }
        names
    }

    /// An `extern crate` at the root gives the whole crate its alias, and its macros.
    fn add_extern(&self, item: &syn::ItemExternCrate, libraries: &[Part], names: &mut Names) {
        let name = item.ident.to_string();
        let own = names.module.as_ref().filter(|_| name == "self");
        let Some(module) = names.libraries.get(&name).or(own).cloned() else { return };
        names
            .libraries
            .extend(item.rename.as_ref().map(|(_, alias)| (alias.to_string(), module.clone())));
        let Some(attribute) = survey::find(&item.attrs, "macro_use") else { return };
        let listed = attribute.meta.require_list().ok().map(|list| list.tokens.clone());
        let library =
            libraries.iter().filter(|part| Some(&part.of.name()) == self.of.known.get(&name));
        for exported in library.flat_map(|part| &part.survey.exported_macros) {
            let is_listed = listed
                .clone()
                .is_none_or(|list| list.into_iter().any(|t| t.to_string() == *exported));
            let is_hidden =
                self.survey.defines_macro(exported) || self.survey.imports.contains(exported);
            if is_listed && (!is_hidden || is_std_macro(exported)) {
                names.macros.insert(exported.clone(), module.clone());
                names.doubtful_macros.extend(is_hidden.then(|| exported.clone()));
            }
        }
    }
}

fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}
