//! Imports of modules, and of members of modules, that Sub-Python does not have.

use subpy_message::msg;
use subpy_syntax::ast::{Alias, Name};
use subpy_syntax::{Code, Diagnostic, Speller, excerpt, nearest};

use crate::advice::{self, Owner, left_out};
use crate::{Library, stdlib};

/// `wanted` are the names that are imported from it.
pub(super) fn no_module(
    library: &Library,
    Name { text, span }: &Name,
    wanted: &[Alias],
) -> Diagnostic {
    let modules: Vec<_> = stdlib::module_names(library).collect();
    let package = text.split('.').next().unwrap_or(text);
    let misspelt = || nearest(text, modules.iter().copied()).map(advice::did_you_mean);
    let of_member = |alias: &Alias| left_out::instead(&format!("{package}.{}", alias.name.text));
    let instead = wanted.iter().find_map(of_member).or_else(|| left_out::instead(package));
    let help = instead.or_else(misspelt).unwrap_or_else(|| {
        msg!("a program is one file, and can import {modules}", modules = modules.join(", "))
    });
    let what = msg!("the module `{module}`", module = excerpt(text));
    Diagnostic::unsupported(Code::UnsupportedModule, *span, what, help)
}

/// The error for `from module import name`, where `name` is not among `known`.
pub(super) fn no_member<'a>(
    module: &str,
    name: &Name,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    left_out::member(module, name).unwrap_or_else(|| {
        // Python's modules have private names too, which nothing lists.
        let code =
            if name.text.starts_with('_') { Code::UnsupportedImport } else { Code::UndefinedName };
        let message = msg!("the module `{module}` has no `{name}`", name = excerpt(&name.text));
        let (owner, speller) = (Owner::Module(module), Speller::default());
        let help = advice::unknown_attribute(owner, &name.text, known.collect(), &speller);
        Diagnostic::new(code, name.span, message, help)
    })
}
