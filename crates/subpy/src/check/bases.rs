//! `unsupported-base`: a built-in type is the base of a class.

use subpy_message::msg;
use subpy_syntax::ast::{ExprKind, Module, StmtKind};
use subpy_syntax::{Code, Diagnostic, Diagnostics};

use super::each_stmt;
use super::imported::Imported;

/// Those of the library's types that start with a capital and are no bases.
const CAPITALISED: &[&str] = &[
    "Counter",
    "DefaultDict",
    "Deque",
    "Dict",
    "FrozenSet",
    "List",
    "OrderedDict",
    "Set",
    "Tuple",
];

pub(super) fn builtin_bases<'a>(
    module: &'a Module,
    imported: &Imported<'a>,
    found: &mut Diagnostics,
) {
    each_stmt(&module.body, &mut |stmt| {
        let StmtKind::Class(class) = &stmt.kind else { return };
        let Some(base) = &class.base else { return };
        let plain = if let ExprKind::Item { object, .. } = &base.kind { object } else { base };
        let Some(name) = imported.name(plain) else { return };
        if name != "object" && name.starts_with(char::is_lowercase) || CAPITALISED.contains(&name) {
            let what = msg!("`{name}` as the base of a class");
            let help = match name {
                "tuple" | "Tuple" => msg!("use `NamedTuple` from `typing` as the base"),
                _ => msg!("leave the base out, and keep the `{name}` in an attribute"),
            };
            found.push(Diagnostic::unsupported(Code::UnsupportedBase, base.span, what, help));
        }
    });
}
