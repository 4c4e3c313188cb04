//! Members of modules and types that Python has and Sub-Python does not.

use subpy_syntax::Diagnostics;
use subpy_syntax::ast::{ExprKind, Module};

use super::each_expr;
use crate::advice::left_out;
use crate::resolve::{Meaning, Scopes};
use crate::{Library, Type, stdlib};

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
        diagnostics.extend(owner.and_then(|owner| left_out::member(owner, name)));
    });
}
