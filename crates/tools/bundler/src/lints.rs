//! A lint does not stop a bundle that Cargo built, unless it guards the program's meaning.
//!
//! Most lints fire alike in one crate and in many, so Cargo's build has shown that they do not
//! fire. But some pass over code from another crate's macro, and in a bundle there is no other
//! crate. Of those, we allow the ones in [`HARMLESS`]. These stay denied, since the file could
//! behave otherwise:
//!
//! | Lints | What they guard against |
//! |---|---|
//! | `dangerous_implicit_autorefs`, `deref_nullptr`, `invalid_from_utf8_unchecked`, `invalid_null_arguments`, `invalid_reference_casting`, `mutable_transmutes` | undefined behaviour, which may be optimised in another way |
//! | `enum_intrinsics_non_enums` | an unspecified value |
//! | `binary_asm_labels`, `named_asm_labels` | labels that clash once code is inlined |
//! | `bindings_with_variant_name` | a pattern that has lost its import |
//! | `never_type_fallback_flowing_into_unsafe`, `dependency_on_unit_never_type_fallback` | a type that changes with the edition |

use crate::Crate;
use crate::source::{Edits, Source};
use crate::tokens::{self, is, range};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::Attribute;

/// Each lint, with a text that a macro must contain to trigger that lint. Any macro may trigger the
/// last two.
const HARMLESS: [(&str, &str); 7] = [
    ("invalid_atomic_ordering", "atomic"),
    ("let_underscore_lock", "let _"),
    ("no_mangle_const_items", "no_mangle"),
    ("undropped_manually_drops", "drop"),
    ("useless_deprecated", "deprecated"),
    ("overflowing_literals", ""),
    ("semicolon_in_expressions_from_macros", ""),
];
/// Dependencies are imported by a `*`. If another `*` brings the same name, rustc may just warn and
/// pick either. So we deny this lint.
const GUARD: &str = "ambiguous_glob_imports";
const GROUP_OF_GUARD: &str = "future_incompatible";

/// The lint attributes at the top of a bundle of `crates`. `libraries` are those that remain after
/// pruning.
pub fn attributes(crates: &[&Crate], libraries: &[(&Crate, &Source)]) -> String {
    let mut allowed: BTreeSet<&str> =
        crates.iter().flat_map(|it| &it.allowed_lints).map(String::as_str).collect();
    // The I/O library's macros trip none.
    for (library, code) in libraries {
        if !library.is_io && code.text.contains("macro_export") {
            let possible = HARMLESS.iter().filter(|(_, sign)| code.text.contains(sign));
            allowed.extend(possible.map(|(lint, _)| lint));
        }
    }
    let allowed: String = allowed.iter().map(|name| format!(", {name}")).collect();
    let guard = if libraries.is_empty() { String::new() } else { format!(" #![deny({GUARD})]") };
    format!("#![allow(unknown_lints{allowed})]{guard}\n")
}

/// Lowers any lint level in `attribute`, to `warn` in the solver and to `allow` in a library. Cargo
/// has checked them already, and a pruned library could trip one such as `dead_code`.
pub fn ease(attribute: &Attribute, is_library: bool, edits: &mut Edits) {
    tokens::walk(attribute.meta.to_token_stream(), &mut |at| {
        let is_level = ["warn", "deny", "forbid"].iter().any(|level| is(at.token, level));
        if is_level && at.is_function_call() {
            edits.replace(range(at.token), if is_library { "allow" } else { "warn" });
        } else if is(at.token, GUARD) || is(at.token, GROUP_OF_GUARD) {
            // No attribute may change the level of `GUARD`, so a harmless lint takes its place.
            edits.replace(range(at.token), "unused");
        }
    });
}

/// The lints to allow in the libraries: `unused`, and each lint that `solver` turns on for its
/// whole crate.
pub fn off_in_libraries(solver: &syn::File) -> String {
    let mut lints = String::from("unused");
    for list in solver.attrs.iter().flat_map(|attribute| attribute.meta.require_list()) {
        if list.path.is_ident("warn") {
            lints += &format!(", {}", list.tokens.to_string().trim_end_matches([',', ' ']));
        }
    }
    lints
}
