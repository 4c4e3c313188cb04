//! The values whose type a script tests, with `isinstance`, `match` or their like, there or in a helper.

use ahash::AHashSet;
use subpy_syntax::ast::{Expr, ExprKind};

use super::sources::{Source, Sources};
use crate::resolve::VariableId;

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
                ExprKind::Tuple(_) | ExprKind::List(_) | ExprKind::Walrus { .. } => {
                    expr.each_child(&mut |part| pending.push(part));
                    if let ExprKind::Walrus { name, .. } = &expr.kind {
                        sources.variable(name)
                    } else {
                        None
                    }
                }
                _ => None,
            };
            let Some(id) = id.filter(|&id| tested.variables.insert(id)) else { continue };
            for source in &sources.bindings[id] {
                match *source {
                    Source::Value(value) | Source::Item(value) => pending.push(value),
                    Source::Param(param) => {
                        let calls = sources.calls_of(param.function).iter();
                        pending.extend(calls.filter_map(|call| param.argument(call).flatten()));
                    }
                    Source::Def(..) | Source::Class(_) | Source::Instance(_) => {}
                }
            }
        }
        tested
    }
}
