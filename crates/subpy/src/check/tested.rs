//! The values whose type a script tests, with `isinstance` or `type`, there or in a helper.

use ahash::AHashSet;
use subpy_syntax::ast::{Expr, ExprKind};

use super::sources::{Source, Sources};
use crate::resolve::VariableId;

/// The last three are refused, but what they guard is no further mistake.
pub(super) const TYPE_TESTS: &[&str] = &["isinstance", "type", "hasattr", "getattr", "callable"];

#[derive(Default)]
pub(super) struct Tested<'a> {
    pub variables: AHashSet<VariableId>,
    pub attributes: AHashSet<&'a str>,
}

impl<'a> Tested<'a> {
    /// Follows the operands of the tests back to all that they may have come from.
    pub fn follow(mut pending: Vec<&'a Expr>, sources: &Sources<'a>) -> Tested<'a> {
        let mut tested = Tested::default();
        while let Some(expr) = pending.pop() {
            let id = match &expr.kind {
                ExprKind::Name(name) => sources.variable(name),
                ExprKind::Attribute { name, .. } => {
                    tested.attributes.insert(&name.text);
                    continue;
                }
                ExprKind::Item { object: whole, .. }
                | ExprKind::Slice { object: whole, .. }
                | ExprKind::Call { callee: whole, .. } => {
                    pending.push(whole);
                    continue;
                }
                _ => None,
            };
            let Some(id) = id.filter(|&id| tested.variables.insert(id)) else { continue };
            for source in &sources.bindings[id] {
                match *source {
                    Source::Value(value) | Source::Item(value) => pending.push(value),
                    Source::Param(param) => {
                        let calls = sources.calls[param.function].iter();
                        pending.extend(calls.filter_map(|call| param.argument(call).flatten()));
                    }
                    Source::Def(..) => {}
                }
            }
        }
        tested
    }
}
