//! Imports of modules, and of members of modules, that Sub-Python does not have.

use subpy_message::msg;
use subpy_syntax::ast::{Alias, Name};
use subpy_syntax::{Code, Diagnostic, Speller, excerpt, nearest};

use crate::advice::{self, Owner, left_out};
use crate::{Library, stdlib};

/// `wanted` are the names that are imported from it. `path` is where the program's folder would
/// have had it, if there is a folder.
pub(crate) fn no_module(
    library: &Library,
    Name { text, span }: &Name,
    wanted: &[Alias],
    path: Option<&str>,
) -> Diagnostic {
    let modules: Vec<_> = stdlib::module_names(library).collect();
    let package = text.split('.').next().unwrap_or(text);
    let misspelt = || nearest(text, modules.iter().copied()).map(advice::did_you_mean);
    let of_member = |alias: &Alias| left_out::instead(&format!("{package}.{}", alias.name.text));
    let instead = wanted.iter().find_map(of_member).or_else(|| left_out::instead(package));
    if let Some(path) = path.filter(|path| path.contains('/')) {
        let message = msg!("there is no module `{module}`", module = excerpt(text));
        let help =
            msg!("it would be `{path}.py`, from the main file's folder", path = excerpt(path));
        return Diagnostic::new(Code::MissingModule, *span, message, help);
    }
    let help = instead.or_else(misspelt).unwrap_or_else(|| {
        let modules = modules.join(", ");
        match path.map(excerpt) {
            Some(path) => msg!(
                "there is no `{path}.py` beside the main file, and the library has only {modules}"
            ),
            None => msg!("this program has no folder of its own, and can import only {modules}"),
        }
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

/// The refusal of one of the special attributes that Python gives to every module.
pub(super) fn special_member(wanted: &[Alias]) -> Option<Diagnostic> {
    const GIVEN: &str = "builtins cached class dict doc file loader package path spec";
    let is_given = |name: &&Name| {
        name.is_dunder() && GIVEN.split(' ').any(|given| given == name.text.trim_matches('_'))
    };
    let Name { text, span } = wanted.iter().map(|alias| &alias.name).find(is_given)?;
    let what = msg!("the special attribute `{name}`", name = excerpt(text));
    let help = msg!("of a module's special attributes, there is only `__name__`");
    Some(Diagnostic::unsupported(Code::UnsupportedDunder, *span, what, help))
}
