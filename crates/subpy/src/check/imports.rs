//! Modules, and members of modules and types, that Sub-Python does not have.

use subpy_syntax::ast::{ExprKind, Module, Name};
use subpy_syntax::{Code, Diagnostic, Diagnostics, excerpt, nearest};

use super::{each_expr, python};
use crate::resolve::{Meaning, Scopes};
use crate::{Library, Type, stdlib};

pub(crate) fn no_module(library: &Library, Name { text, span }: &Name) -> Diagnostic {
    let modules: Vec<_> = stdlib::module_names(library).collect();
    let package = text.split('.').next().unwrap_or(text);
    let help = python::instead(package)
        .map(String::from)
        .or_else(|| {
            nearest(text, modules.iter().copied()).map(|near| format!("did you mean `{near}`?"))
        })
        .unwrap_or_else(|| format!("a program is one file, and can import {}", modules.join(", ")));
    Diagnostic::unsupported(
        Code::UnsupportedModule,
        *span,
        &format!("the module `{}`", excerpt(text)),
        help,
    )
}

/// The error for `from module import name`, where `name` is not among `known`.
pub(crate) fn no_member<'a>(
    module: &str,
    name: &Name,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    left_out_member(module, name).unwrap_or_else(|| {
        // Python's modules have private names too, which nothing lists.
        let code =
            if name.text.starts_with('_') { Code::UnsupportedImport } else { Code::UndefinedName };
        let message = format!("the module `{module}` has no `{}`", excerpt(&name.text));
        Diagnostic::new(code, name.span, message, stdlib::choices(&name.text, known))
    })
}

/// Refuses `math.factorial` and `"text".title`, where the source alone shows what is before the
/// dot.
pub(super) fn left_out_members(
    module: &Module,
    scopes: &Scopes,
    library: &Library,
    diagnostics: &mut Diagnostics,
) {
    each_expr(&module.body, &mut |expr| {
        let ExprKind::Attribute { object, name } = &expr.kind else { return };
        let owner = match &object.kind {
            ExprKind::Str(_) | ExprKind::FString(_) => Some("str"),
            ExprKind::Int(_) => Some("int"),
            ExprKind::Float(_) => Some("float"),
            ExprKind::Name(owner) => match scopes.meaning(owner) {
                Meaning::Variable(id) => {
                    scopes.variables[id].imported.map(|module| stdlib::module_name(library, module))
                }
                Meaning::Builtin(value) => Type::from_value(value).map(Type::name),
                Meaning::Undefined => None,
            },
            _ => None,
        };
        diagnostics.extend(owner.and_then(|owner| left_out_member(owner, name)));
    });
}

/// The refusal of a member that Python's module or type `owner` has.
pub(super) fn left_out_member(owner: &str, Name { text, span }: &Name) -> Option<Diagnostic> {
    if owner.is_empty() || !python::has(owner, text) {
        return None;
    }
    let is_type = Type::ALL.iter().any(|ty| ty.name() == owner);
    let code = if is_type { Code::UnsupportedMethod } else { Code::UnsupportedImport };
    let help = python::instead(text)
        .map_or_else(|| format!("`arena syntax {owner}` lists what there is"), String::from);
    Some(Diagnostic::unsupported(code, *span, &format!("`{owner}.{text}`"), help))
}
